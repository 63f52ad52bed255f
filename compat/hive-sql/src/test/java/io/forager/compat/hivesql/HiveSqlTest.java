package io.forager.compat.hivesql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The driver that runs inside HiveServer2, doing DDL. It sends filters as serialized expressions.
 */
class HiveSqlTest {
  private static final String FLAT_ROWS =
      """
      SELECT id, n > 0 AS a, tinyint(n % 128) AS b, smallint(n % 32768) AS c, int(n % 2147483648) AS d,
        n AS e, float(n % 1000 / 8) AS f, n % 100000 / 7 AS g, concat(repeat('é', int(id % 3)), n % 100000, if(id % 4 = 0, 'ü', '')) AS h,
        CAST(n % 1000 AS varchar(8)) AS i, CAST(n % 1000 AS char(8)) AS j,
        date_add(DATE '1970-01-01', int(n % 40000)) AS k, CAST(n % 100000 / 8 AS decimal(12, 3)) AS l
      FROM (SELECT id, if(id % 50 = 7, NULL, xxhash64(id)) AS n FROM range(200))""";

  private static Forager forager;
  private static SessionState session;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    forager = Forager.serve(folder);
    HiveConf settings = new HiveConf();
    settings.set("hive.metastore.uris", forager.uri());
    settings.set("hive.execution.engine", "mr");
    settings.set("hive.exec.scratchdir", folder.resolve("scratch").toString());
    settings.set("hive.exec.local.scratchdir", folder.resolve("local").toString());
    settings.set("hive.downloaded.resources.dir", folder.resolve("resources").toString());
    session = SessionState.start(settings);
  }

  @AfterAll
  static void stop() throws Exception {
    try {
      session.close();
    } finally {
      forager.close();
    }
  }

  @Test
  void createsAltersAndDropsTablesAndViews() throws Exception {
    sql("CREATE DATABASE shop COMMENT '商店'");
    sql(
        """
        CREATE TABLE shop.items (id INT, name STRING, PRIMARY KEY (id) DISABLE)
        CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC""");
    sql("ALTER TABLE shop.items ADD COLUMNS (price DECIMAL(9,2))");
    sql("ALTER TABLE shop.items CHANGE name title STRING COMMENT 'shown'");
    sql("ALTER TABLE shop.items SET TBLPROPERTIES ('team' = 'web')");
    sql("ALTER TABLE shop.items RENAME TO shop.goods");
    sql("CREATE TABLE shop.copy LIKE shop.goods");
    sql("CREATE VIEW shop.titles AS SELECT title FROM shop.goods");
    sql("TRUNCATE TABLE shop.goods");

    assertThat(sql("SHOW TABLES IN shop")).containsExactly("copy", "goods", "titles");
    assertThat(sql("SHOW VIEWS IN shop")).containsExactly("titles");
    assertThat(sql("DESCRIBE shop.goods"))
        .containsExactly("id int", "title string shown", "price decimal(9,2)");
    assertThat(sql("DESCRIBE FORMATTED shop.goods"))
        .contains("Num Buckets: 2", "team web", "Column Name: id");
    assertThat(String.join(" ", sql("SHOW CREATE TABLE shop.goods"))).contains("INTO 2 BUCKETS");
    assertThatThrownBy(() -> sql("DROP DATABASE shop")).hasMessageContaining("not empty");
    sql("DROP DATABASE shop CASCADE");
    assertThat(sql("SHOW DATABASES")).doesNotContain("shop");
  }

  @Test
  void listsAndDropsPartitionsByExpression() throws Exception {
    sql("CREATE TABLE visits (id INT) PARTITIONED BY (region STRING, yr INT)");
    sql(
        """
        ALTER TABLE visits ADD PARTITION (region = 'eu', yr = 9) PARTITION (region = 'eu', yr = 2026)
          PARTITION (region = 'us', yr = 2026) PARTITION (region = 'us', yr = 2027)""");
    assertThat(sql("SHOW PARTITIONS visits PARTITION (region = 'eu')"))
        .containsExactly("region=eu/yr=2026", "region=eu/yr=9");
    assertThat(sql("SHOW PARTITIONS visits WHERE yr > 2026")).containsExactly("region=us/yr=2027");

    sql("ALTER TABLE visits DROP PARTITION (yr < 10)");
    sql(
        "ALTER TABLE visits DROP IF EXISTS PARTITION (region = 'us', yr = 2027), PARTITION (region = 'x')");
    sql(
        "ALTER TABLE visits PARTITION (region = 'eu', yr = 2026) RENAME TO PARTITION (region = 'uk', yr = 2026)");
    assertThat(sql("SHOW PARTITIONS visits"))
        .containsExactly("region=uk/yr=2026", "region=us/yr=2026");
  }

  @Test
  void repairsAndReadsAnExternalTable(@TempDir Path data) throws Exception {
    for (String day : List.of("2027-01-01", "2027-01-02", "2027-01-03")) {
      Files.writeString(
          Files.createDirectory(data.resolve("dt=" + day)).resolve("log"), "at " + day + "\n");
    }
    sql(
        "CREATE EXTERNAL TABLE logs (line STRING) PARTITIONED BY (dt DATE) LOCATION '"
            + data
            + "'");
    sql("MSCK REPAIR TABLE logs");
    assertThat(sql("SELECT line FROM logs WHERE dt > DATE '2027-01-02'"))
        .containsExactly("at 2027-01-03");
    assertThat(sql("SELECT line FROM logs WHERE day(dt) = 2")).containsExactly("at 2027-01-02");
    Files.delete(data.resolve("dt=2027-01-03/log"));
    Files.delete(data.resolve("dt=2027-01-03"));
    sql("MSCK REPAIR TABLE logs SYNC PARTITIONS");
    assertThat(sql("SHOW PARTITIONS logs")).containsExactly("dt=2027-01-01", "dt=2027-01-02");
    sql("DROP TABLE logs");
    assertThat(data.resolve("dt=2027-01-01/log")).exists();
  }

  /** Hive's two hash functions are those with which it fills buckets. */
  @Test
  void findsForagersRowsInTheBucketsOfItsOwnHash() throws Exception {
    List<String> keys = List.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "h, e, c");
    Map<String, String> hashes = new LinkedHashMap<>();
    StringBuilder script = new StringBuilder();
    for (int version = 1; version <= 2; version++) {
      for (String key :
          version == 1 ? Stream.concat(keys.stream(), Stream.of("l")).toList() : keys) {
        String table = "bucketed" + hashes.size();
        hashes.put(table, (version == 1 ? "hash(" : "murmur_hash(") + key + ")");
        script.append(
            """
            CREATE TABLE %s CLUSTERED BY (%s) INTO 7 BUCKETS STORED AS ORC
            TBLPROPERTIES ('bucketing_version' = '%d') AS %s;"""
                .formatted(table, key, version, FLAT_ROWS));
      }
    }
    write(script.toString());
    for (Map.Entry<String, String> hash : hashes.entrySet()) {
      String query =
          "SELECT INPUT__FILE__NAME, (%s & 2147483647) %% 7 FROM %s"
              .formatted(hash.getValue(), hash.getKey());
      assertThat(sql(query))
          .hasSize(200)
          .filteredOn(
              line -> {
                String file = line.substring(line.lastIndexOf('/') + 1, line.lastIndexOf(' '));
                return !line.endsWith(" " + Utilities.getBucketIdFromFile(file));
              })
          .as(query)
          .isEmpty();
    }
  }

  @Test
  void readsTheSameFromEachFormatThatForagerWrites() throws Exception {
    List<String> formats = List.of("textfile", "parquet", "orc", "avro", "jsonfile");
    String rows =
        """
        SELECT id, a, d, e, f, g, h, i, k, l, timestamp_millis(e %% 2000000000000) AS t,
          array(d, 1) AS numbers, map('k', named_struct('day', k, 'words', array(h, 'x'))) AS deep
        FROM (%s)"""
            .formatted(FLAT_ROWS);
    write(
        formats.stream()
            .map(format -> "CREATE TABLE as_%1$s STORED AS %1$s AS %2$s;".formatted(format, rows))
            .collect(Collectors.joining()));
    List<String> text = sql("SELECT * FROM as_textfile");
    assertThat(text).hasSize(200);
    for (String format : formats) {
      assertThat(sql("SELECT * FROM as_" + format)).as(format).isEqualTo(text);
    }
  }

  private static void write(String script) throws Exception {
    Forager.run(Map.of("TZ", "UTC"), "sql", "--metastore", forager.uri(), "-e", script);
  }

  private static List<String> sql(String text) throws Exception {
    try (IDriver driver = DriverFactory.newDriver(session.getConf())) {
      driver.run(text);
      List<String> lines = new ArrayList<>();
      driver.setMaxRows(1000);
      driver.getResults(lines);
      return lines.stream()
          .map(line -> line.replace("NULL", "").strip().replaceAll("\\s+", " "))
          .toList();
    }
  }
}
