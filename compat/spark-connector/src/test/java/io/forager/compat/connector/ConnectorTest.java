package io.forager.compat.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The catalog as a Spark application uses it. Spark's own readers and writers are the oracle. */
@ParameterizedClass
@EnumSource(SparkHome.Release.class)
class ConnectorTest {
  private static final String ALL_TYPES =
      """
      SELECT id, id % 2 = 0 AS flag, CAST(id % 100 AS TINYINT) AS tiny, CAST(id AS SMALLINT) AS small,
        CAST(id / 7 AS FLOAT) AS single, if(id % 50 = 0, double('NaN'), id / 3e0) AS ratio,
        CAST(id / 8 AS DECIMAL(9, 3)) AS price, CAST(id * -1e20BD AS DECIMAL(30, 2)) AS wide,
        if(id % 5 = 0, NULL, 'é' || id % 9) AS word, CAST(CAST(id AS STRING) AS BINARY) AS bytes,
        date_add(DATE '1999-12-01', CAST(id AS INT)) AS day, timestamp_micros(id * 999999937) AS at,
        if(id % 7 = 0, NULL, array(id, NULL)) AS list, map('k' || id, array(id)) AS lookup,
        if(id % 3 = 0, NULL, named_struct('a', id, 'b', array(named_struct('c', 'x' || id, 'd', id)))) AS nest
      FROM range(0, 9000, 1, 2)""";

  @TempDir static Path root;
  private static Path folder;
  private static ConnectedSpark spark;

  @Parameter SparkHome.Release release;

  @BeforeParameterizedClassInvocation
  static void start(SparkHome.Release release) throws Exception {
    folder = Files.createDirectory(root.resolve(release.name()));
    spark = new ConnectedSpark(release, folder);
    spark.sql("CREATE TEMPORARY VIEW all_types AS " + ALL_TYPES);
  }

  @AfterParameterizedClassInvocation
  static void stop() throws IOException {
    spark.close();
  }

  @AfterEach
  void restoreSettings() throws SQLException {
    spark.sql(
        "SET TIME ZONE 'UTC'",
        "RESET spark.sql.autoBroadcastJoinThreshold",
        "RESET spark.sql.sources.partitionOverwriteMode");
  }

  @Test
  void readsAndFiltersEveryTypeAsSparkDoes() throws Exception {
    String files = writeWithSpark("types", "SELECT * FROM all_types");
    spark.sql("CREATE TEMPORARY VIEW own USING parquet OPTIONS (path '" + files + "')");
    spark.forager.query("CREATE TABLE types USING parquet LOCATION '" + files + "'");
    for (String query :
        List.of(
            "SELECT to_json(struct(*)) FROM %s",
            "SELECT nest.b.c, nest IS NULL, list[0] FROM %s WHERE nest.a > 8000 OR nest.a IS NULL",
            "SELECT id FROM %s WHERE ratio > 2900 AND NOT word IN ('é1', 'é2') AND price < 1120.5",
            "SELECT id FROM %s WHERE (word <=> 'é3' OR wide = -1e20BD) AND year(day) = 2000",
            "SELECT count(*) FROM %s WHERE word LIKE 'é%%' AND at >= TIMESTAMP '1970-03-01'")) {
      assertThat(spark.sql(query.formatted("types")).stream().sorted().toList())
          .isNotEmpty()
          .isEqualTo(spark.sql(query.formatted("own")).stream().sorted().toList());
    }
    assertThat(spark.plan("SELECT nest.a FROM types WHERE id = 4"))
        .contains("ColumnarToRow", "id = 4", "struct<id:bigint,nest:struct<a:bigint>>");
    assertThat(spark.plan("SELECT id FROM types LIMIT 3")).contains("PushedLimit: 3");
    assertThat(spark.sql("SELECT id FROM types LIMIT 3")).hasSize(3);
    assertThat(spark.sql("EXPLAIN COST SELECT id FROM types").get(0))
        .contains("sizeInBytes=70.3 KiB");
    assertThat(spark.sql("SELECT count(*) FROM parquet.`" + files + "`")).containsExactly("9000");
  }

  @Test
  void aggregatesWithinTasksAsSparkWould() throws Exception {
    // Too many rows to broadcast, so Spark leaves the filters to the scan.
    String files =
        writeWithSpark(
            "many",
            """
            SELECT CAST(id % 1000 AS INT) AS n, nullif(id % 4, 0) AS k, 'w' || id % 3 AS word,
              CAST(id % 7 - 5 AS DECIMAL(4, 1)) AS narrow, if(id < 4, 4611686018427387904, 1) AS huge,
              if(id = 8, double('NaN'), id % 2) AS ratio
            FROM range(0, 2700000, 1, 2)""");
    spark.sql(
        "CREATE TEMPORARY VIEW own_many USING parquet OPTIONS (path '" + files + "')",
        "CREATE TABLE many USING parquet LOCATION '" + files + "'",
        "CREATE TABLE none (n INT)");
    String grouped =
        """
        SELECT k, word, count(*), count(k), sum(narrow), avg(narrow), avg(n), sum(k), sum(ratio), max(ratio), min(word)
        FROM %s WHERE n < 100 GROUP BY k, word ORDER BY k, word""";
    assertThat(spark.plan(grouped.formatted("many"))).contains("PushedAggregation");
    for (String query :
        List.of(
            grouped,
            "SELECT count(*), sum(n) FROM %s WHERE n < 0",
            "SELECT try_sum(huge) FROM %s WHERE n < 9",
            "SELECT avg(huge) > 0 FROM %s WHERE n < 9",
            "SELECT id, (SELECT count(*) FROM %s WHERE k = id) FROM range(3) ORDER BY id",
            "SELECT DISTINCT word FROM %s WHERE n = 1 ORDER BY 1")) {
      assertThat(spark.sql(query.formatted("many")))
          .isEqualTo(spark.sql(query.formatted("own_many")));
    }
    assertThatThrownBy(() -> spark.sql("SELECT sum(huge) FROM many"))
        .hasMessageContaining("ARITHMETIC_OVERFLOW");
    assertThat(spark.sql("SELECT count(*), max(n) FROM none")).containsExactly("0,");
  }

  @Test
  void writesEveryTypeSoThatSparksOwnReadersAgree() throws Exception {
    String rows = "SELECT to_json(struct(*)) FROM %s ORDER BY id";
    List<String> expected = spark.sql(rows.formatted("all_types"));
    for (String format : List.of("parquet", "orc")) {
      Path files = folder.resolve("written_" + format);
      spark.sql(
          "CREATE TABLE written_%s USING %1$s LOCATION '%s' AS SELECT * FROM all_types"
              .formatted(format, files),
          "CREATE OR REPLACE TEMPORARY VIEW back USING %s OPTIONS (path '%s')"
              .formatted(format, files));
      assertThat(spark.sql(rows.formatted("back"))).isEqualTo(expected);
      assertThat(spark.sql(rows.formatted("written_" + format))).isEqualTo(expected);
    }
  }

  @Test
  void keepsInstantsApartInTheHourThatRepeats() throws Exception {
    spark.sql("SET TIME ZONE 'America/Los_Angeles'");
    // Every ten seconds for a day, which ends just after the clocks went back in 2020.
    String instants =
        "SELECT id, at, array(named_struct('t', at)) AS nested FROM (SELECT id, timestamp_seconds(1604140000 + id * 10) AS at FROM range(0, 9000, 1, 1))";
    spark.forager.query(
        "CREATE TABLE moments USING parquet LOCATION '"
            + writeWithSpark("moments", instants)
            + "'");
    spark.sql("CREATE TABLE copied AS SELECT * FROM moments");
    for (String query :
        List.of(
            "SELECT unix_micros(at), unix_micros(nested[0].t) FROM %s",
            "SELECT id FROM %s WHERE at >= timestamp_seconds(1604221100) AND at < timestamp_seconds(1604221300)",
            "SELECT id FROM %s WHERE at = timestamp_seconds(1604140010)")) {
      List<String> expected = spark.sql(query.formatted("(" + instants + ")"));
      assertThat(spark.sql(query.formatted("moments"))).isNotEmpty().isEqualTo(expected);
      assertThat(spark.sql(query.formatted("copied"))).isEqualTo(expected);
    }
    spark.forager.query(
        "CREATE TABLE wall STORED AS ORC AS SELECT TIMESTAMP '2020-11-01 01:30:00' AS at");
    assertThat(spark.sql("SELECT CAST(at AS STRING), unix_seconds(at) FROM wall"))
        .containsExactly("2020-11-01 01:30:00,1604219400");
  }

  @Test
  void opensNoPartitionThatAFilterOrAJoinRulesOut() throws Exception {
    Path broken = Files.createDirectory(folder.resolve("broken"));
    Files.writeString(broken.resolve("data"), "This is not Parquet");
    spark.forager.query(
        """
        CREATE TABLE facts PARTITIONED BY (day) AS
          SELECT id, '2027-01-0' || (1 + id %% 3) AS day FROM range(30000);
        ALTER TABLE facts ADD PARTITION (day = '2027-01-09') LOCATION '%s';
        CREATE TABLE days AS SELECT '2027-01-0' || id AS day, id AS n FROM range(1, 10);
        CREATE VIEW dated AS SELECT day, id + 1 AS next FROM facts"""
            .formatted(broken));
    assertThatThrownBy(() -> spark.sql("SELECT sum(id) FROM facts"))
        .hasMessageContaining(broken + "/data");
    assertThat(spark.sql("SELECT count(id) FROM facts WHERE day < DATE '2027-01-03'"))
        .containsExactly("20000");
    assertThat(
            spark.sql(
                "SELECT /*+ BROADCAST(days) */ count(id) FROM facts JOIN days USING (day) WHERE n = 2"))
        .containsExactly("10000");
    assertThat(spark.sql("SELECT max(next) FROM dated WHERE day = '2027-01-03'"))
        .containsExactly("30000");
  }

  @Test
  void joinsBucketedTablesWithoutAShuffle() throws Exception {
    spark.sql(
        "SET spark.sql.autoBroadcastJoinThreshold=-1",
        "CREATE TABLE lefts CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT id FROM range(0, 3000, 1, 3)",
        "INSERT INTO lefts SELECT id FROM range(3000, 4000)");
    spark.forager.query(
        "CREATE TABLE rights CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT id * 2 AS id FROM range(3000)");
    String join = "SELECT id FROM lefts JOIN rights USING (id)";
    assertThat(spark.plan(join)).doesNotContain("Exchange");
    assertThat(spark.sql(join)).hasSize(2000);

    Path unsorted = Path.of(writeWithSpark("unsorted", "SELECT id FROM range(0, 500, 1, 1)"));
    try (Stream<Path> files = Files.list(unsorted)) {
      Path only =
          files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow();
      Files.move(only, unsorted.resolve("000001_0"));
    }
    spark.forager.query(
        "CREATE TABLE liar (id BIGINT) CLUSTERED BY (id) INTO 4 BUCKETS LOCATION '"
            + unsorted
            + "'");
    assertThat(spark.sql("SELECT id FROM lefts JOIN liar USING (id)")).hasSize(500);
  }

  @Test
  void changesDatabasesTablesAndPartitions() throws Exception {
    spark.sql(
        "CREATE DATABASE shop COMMENT 'it\\'s ${ours}'",
        "CREATE TABLE shop.t (id INT COMMENT 'a \\\\ key', code CHAR(3)) PARTITIONED BY (day DATE) STORED AS ORC",
        "ALTER TABLE shop.t ADD COLUMNS (note STRING, extra ARRAY<INT>)",
        "ALTER TABLE shop.t DROP COLUMN extra",
        "ALTER TABLE shop.t ALTER COLUMN id TYPE BIGINT",
        "ALTER TABLE shop.t SET TBLPROPERTIES ('k' = 'v\\'); DROP TABLE x; --')",
        "ALTER TABLE shop.t ADD PARTITION (day = '2027-01-01') PARTITION (day = '2027-01-02')",
        "INSERT INTO shop.t VALUES (1, 'a', 'n', DATE '2027-01-01'), (2, 'b', NULL, NULL)",
        "ALTER TABLE shop.t DROP PARTITION (day = '2027-01-02')",
        "ALTER TABLE shop.t PARTITION (day = '2027-01-01') RENAME TO PARTITION (day = '2027-02-02')",
        "ALTER TABLE shop.t RENAME TO shop.kept");
    assertThat(spark.sql("SHOW PARTITIONS shop.kept"))
        .containsExactly("day=2027-02-02", "day=null");
    assertThat(spark.sql("SELECT * FROM forager.hive.shop.kept WHERE code = 'a'"))
        .containsExactly("1,a  ,n,2027-02-02");
    assertThat(String.join("\n", spark.forager.query("SHOW CREATE TABLE shop.kept")))
        .contains("`id` bigint COMMENT 'a \\\\ key'", "char(3)", "OrcSerde", "DROP TABLE x; --");
    assertThatThrownBy(() -> spark.sql("CREATE TABLE shop.kept (a INT)"))
        .hasMessageContaining("ALREADY_EXISTS");
    assertThatThrownBy(
            () -> spark.sql("CREATE TABLE shop.u (t TIMESTAMP, a INT) PARTITIONED BY (days(t))"))
        .hasMessageContaining("days(t) is not supported");
    assertThatThrownBy(() -> spark.sql("DROP DATABASE shop"))
        .hasMessageContaining("SCHEMA_NOT_EMPTY");
    assertThat(spark.sql("TRUNCATE TABLE shop.kept", "SELECT * FROM shop.kept")).isEmpty();
    assertThat(spark.sql("DROP TABLE shop.kept", "DROP DATABASE shop", "SHOW DATABASES"))
        .containsExactly("default");
  }

  @Test
  void overwritesWhatSparkMeansAndNothingOnFailure() throws Exception {
    String all = "SELECT * FROM parts ORDER BY v";
    spark.sql(
        "CREATE TABLE parts (v INT, a STRING, b INT) PARTITIONED BY (a, b)",
        "INSERT INTO parts VALUES (1, 'x', 1), (2, 'x', 2), (3, 'y', 1)",
        "INSERT OVERWRITE parts PARTITION (a = 'x', b) VALUES (4, 3)");
    assertThat(spark.sql(all)).containsExactly("3,y,1", "4,x,3");
    spark.sql(
        "SET spark.sql.sources.partitionOverwriteMode=dynamic",
        "INSERT OVERWRITE parts SELECT v + 2, a, b FROM parts WHERE a = 'y'");
    assertThat(spark.sql(all)).containsExactly("4,x,3", "5,y,1");

    String failing =
        "SELECT CAST(1 / (id - 9999) AS INT) AS v, 'x' AS a, 3 AS b FROM range(0, 10000, 1, 2)";
    for (String write :
        List.of("INSERT OVERWRITE parts ", "REPLACE TABLE parts AS ", "CREATE TABLE never AS ")) {
      assertThatThrownBy(() -> spark.sql(write + failing)).hasMessageContaining("DIVIDE_BY_ZERO");
    }
    assertThat(spark.forager.query(all)).containsExactly("4,x,3", "5,y,1");
    assertThat(spark.sql("SHOW TABLES LIKE 'never'")).isEmpty();

    spark.sql(
        "SET spark.sql.sources.partitionOverwriteMode=static",
        "INSERT OVERWRITE parts VALUES (6, 'z', 1)");
    assertThat(spark.sql(all)).containsExactly("6,z,1");
    assertThat(spark.sql("REPLACE TABLE parts AS SELECT v + 1 AS v FROM parts", all))
        .containsExactly("7");
  }

  @Test
  void holdsTheCallerToItsPrivilegesFiltersAndMasks() throws Exception {
    String home = "--home=" + folder.resolve("home");
    Forager.run(
        "sql",
        home,
        "-e",
        """
        CREATE USER ann; CREATE SCHEMA main.hr; USE main.hr;
        CREATE TABLE secret AS SELECT 1 AS n;
        CREATE TABLE shared AS SELECT 2 AS n;
        CREATE TABLE split PARTITIONED BY (region) AS SELECT 3 AS n, 'eu' AS region UNION SELECT 4, 'us';
        CREATE FUNCTION hide(n INT) RETURN 0;
        CREATE TABLE masked (n INT MASK hide);
        GRANT USE CATALOG ON CATALOG main TO ann; GRANT USE SCHEMA ON SCHEMA main.hr TO ann;
        GRANT SELECT ON TABLE shared TO ann; GRANT SELECT ON TABLE masked TO ann;
        GRANT SELECT ON TABLE split PARTITION (region = 'eu') TO ann""");
    String token = Forager.run("token", home, "--user", "ann").strip();
    spark.sql(
        "SET spark.sql.catalog.ann=io.forager.spark.ForagerCatalog",
        "SET spark.sql.catalog.ann.uri=" + spark.forager.uri(),
        "SET spark.sql.catalog.ann.catalog=main",
        "SET spark.sql.catalog.ann.forager.token=" + token);
    assertThat(spark.sql("SELECT n FROM ann.hr.shared UNION ALL SELECT n FROM ann.hr.split"))
        .containsExactly("2", "3");
    for (String refused :
        List.of(
            "SELECT * FROM ann.hr.secret",
            "SELECT * FROM forager.main.hr.shared",
            "INSERT INTO ann.hr.shared VALUES (5)",
            "DROP TABLE ann.hr.shared")) {
      assertThatThrownBy(() -> spark.sql(refused)).hasMessageContaining("PERMISSION_DENIED");
    }
    assertThatThrownBy(() -> spark.sql("SELECT * FROM ann.hr.masked"))
        .hasMessageContainingAll("mask", "gateway");
    assertThat(spark.sql("SET").toString()).contains("ann.forager.token").doesNotContain(token);
    assertThat(Files.readString(folder.resolve("spark.log"))).doesNotContain(token);
  }

  private static String writeWithSpark(String name, String query) throws SQLException {
    Path files = folder.resolve(name);
    spark.sql("INSERT OVERWRITE DIRECTORY '" + files + "' USING parquet " + query);
    return files.toString();
  }
}
