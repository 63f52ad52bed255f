package io.forager.compat.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark with nothing changed but hive.metastore.uris. Forager's engine reads what it writes. */
class SparkTest {
  private static Forager forager;
  private static SparkSession spark;
  private static String warehouse;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    forager = Forager.serve(folder);
    warehouse = folder.resolve("home/warehouse").toString();
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.warehouse.dir", warehouse)
            .config("spark.sql.codegen.wholeStage", false)
            .config("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED")
            .config("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED")
            .config("spark.hadoop.hive.metastore.uris", forager.uri())
            .config("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
            .config("spark.hadoop.hive.exec.scratchdir", folder.resolve("scratch").toString())
            .enableHiveSupport()
            .getOrCreate();
  }

  @AfterAll
  static void stop() {
    spark.stop();
    forager.close();
  }

  @Test
  void writesPrunesAndAltersAPartitionedTable() throws Exception {
    sql("CREATE DATABASE sales COMMENT '销售'");
    sql(
        "CREATE TABLE sales.orders (id BIGINT) PARTITIONED BY (region STRING, day DATE) STORED AS PARQUET");
    sql(
        """
        INSERT INTO sales.orders VALUES (1, 'a/b', DATE '2026-12-31'), (2, 'east', DATE '2027-01-01'),
          (3, 'west', DATE '2027-01-02'), (4, NULL, DATE '2027-01-02')""");
    String ids = "SELECT id FROM sales.orders WHERE %s ORDER BY id";
    assertThat(sql(ids.formatted("region = 'a/b'"))).containsExactly("1");
    assertThat(sql(ids.formatted("region IN ('east', 'west') AND day > DATE '2027-01-01'")))
        .containsExactly("3");
    assertThat(sql(ids.formatted("region LIKE '%st'"))).containsExactly("2", "3");
    assertThat(sql(ids.formatted("region NOT IN ('east')"))).containsExactly("1", "3");
    assertThat(sql(ids.formatted("region IS NULL"))).containsExactly("4");

    sql("ALTER TABLE sales.orders ADD COLUMNS (note STRING)");
    sql("ALTER TABLE sales.orders DROP PARTITION (region = 'a/b')");
    sql(
        "ALTER TABLE sales.orders PARTITION (region = 'east', day = '2027-01-01') RENAME TO PARTITION (region = 'north', day = '2027-01-01')");
    sql(
        "INSERT OVERWRITE sales.orders PARTITION (region = 'west', day = '2027-01-02') VALUES (5, 'new')");
    sql("ALTER TABLE sales.orders RENAME TO sales.kept");
    String all = "SELECT id, note, region, day FROM sales.kept ORDER BY id";
    List<String> expected =
        List.of("2,,north,2027-01-01", "4,,,2027-01-02", "5,new,west,2027-01-02");
    assertThat(sql(all)).isEqualTo(expected);
    assertThat(forager.query(all)).isEqualTo(expected);

    assertThatThrownBy(() -> sql("DROP DATABASE sales")).hasMessageContaining("SCHEMA_NOT_EMPTY");
    sql("DROP DATABASE sales CASCADE");
    assertThat(sql("SHOW DATABASES")).doesNotContain("sales");
  }

  @Test
  void keepsDataSourceTablesWithBucketsAndStatistics() throws Exception {
    sql(
        "CREATE TABLE events USING orc CLUSTERED BY (id) INTO 4 BUCKETS AS SELECT id, id % 3 AS kind FROM range(100)");
    sql("ANALYZE TABLE events COMPUTE STATISTICS FOR ALL COLUMNS");
    assertThat(sql("DESCRIBE EXTENDED events kind")).contains("distinct_count,3");
    assertThat(forager.query("SELECT count(*), sum(kind) FROM events WHERE id IN (7, 8)"))
        .containsExactly("2,3");
    forager.query("ALTER TABLE events RENAME TO facts; INSERT INTO facts VALUES (7, 5), (200, 5)");
    assertThat(sql("SELECT count(*), sum(kind) FROM facts WHERE id IN (7, 200)"))
        .containsExactly("3,11");
    sql("TRUNCATE TABLE facts");
    assertThat(sql("SELECT count(*) FROM facts")).containsExactly("0");
  }

  @Test
  void recoversPartitionsOfAnExternalTable(@TempDir Path data) throws Exception {
    spark
        .range(10)
        .selectExpr("id", "id % 2 AS odd")
        .write()
        .mode("append")
        .partitionBy("odd")
        .parquet(data.toString());
    sql(
        "CREATE TABLE found (id BIGINT, odd INT) USING parquet PARTITIONED BY (odd) LOCATION '"
            + data
            + "'");
    sql("MSCK REPAIR TABLE found");
    assertThat(sql("SHOW PARTITIONS found")).containsExactly("odd=0", "odd=1");
    assertThat(forager.query("SELECT sum(id) FROM found WHERE odd = 1")).containsExactly("25");
    sql("DROP TABLE found");
    assertThat(data.resolve("odd=1")).isNotEmptyDirectory();
  }

  @Test
  void readsBackWhatForagerWritesInEachFormat() throws Exception {
    sql(
        """
        CREATE TABLE flat USING parquet AS
        SELECT id, n > 0 AS a, tinyint(n % 128) AS b, smallint(n % 32768) AS c, int(n % 100000) AS d,
          n AS e, float(n % 1000 / 8) AS f, if(id = 1, double('NaN'), n / 7) AS g,
          CAST(n % 100000 / 8 AS decimal(9, 3)) AS h, CAST(n AS decimal(38, 10)) * 1000 AS i,
          concat('é "', n, '", \\\\') AS j, date_add(DATE '1800-01-01', int(n % 70000)) AS k,
          timestamp_millis(n % 2000000000000) AS l, concat('p/', n % 2) AS part
        FROM (SELECT id, if(id % 10 = 7, NULL, xxhash64(id)) AS n FROM range(0, 5000, 1, 1))""");
    sql(
        """
        CREATE TABLE nested USING parquet AS
        SELECT id, binary(j) AS bytes, slice(array(d, NULL, 3), 1, int(id % 2 * 3)) AS numbers,
          if(a, map('x', h, 'y', NULL), NULL) AS prices,
          named_struct('day', k, 'words', array(j, ''), 'inner', named_struct('at', l, 'ok', a)) AS s,
          array(named_struct('k', e, 'm', map('é', array(g, 1.5)))) AS deep
        FROM flat WHERE id > 1""");
    RandomType type = RandomType.struct(30, 3, new Random(3));
    spark
        .createDataFrame(
            IntStream.range(0, 1000)
                .mapToObj(id -> RowFactory.create(id, type.values().get().spark()))
                .toList(),
            StructType.fromDDL("id int, s " + type.sql()))
        .selectExpr("id", "s.*")
        .write()
        .saveAsTable("random");

    ForagerCopies copies = new ForagerCopies(spark);
    for (String source : List.of("flat", "nested")) {
      copies.add(
          source,
          "STORED AS PARQUET",
          "STORED AS ORC",
          "STORED AS AVRO",
          "STORED AS TEXTFILE",
          ForagerCopies.HIVE_JSON,
          "USING json");
    }
    copies.add(
        "flat",
        "USING csv PARTITIONED BY (part)",
        "STORED AS SEQUENCEFILE",
        "STORED AS TEXTFILE TBLPROPERTIES ('compression' = 'gzip')",
        "USING parquet PARTITIONED BY (part)",
        "USING orc CLUSTERED BY (e) SORTED BY (id) INTO 3 BUCKETS",
        "PARTITIONED BY (part) CLUSTERED BY (j) INTO 2 BUCKETS STORED AS ORC");
    copies.add(
        "random",
        "TBLPROPERTIES ('parquet.compression' = 'zstd', 'parquet.page.row.count.limit' = '100')",
        "USING parquet",
        "STORED AS ORC",
        "USING orc");
    copies.writeAndCompare(forager, warehouse);
  }

  @Test
  void keepsViewsAndFunctions() {
    sql("CREATE FUNCTION shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'");
    sql("CREATE VIEW loud AS SELECT shout('hi') AS word");
    assertThat(sql("SELECT word FROM loud")).containsExactly("HI");
    assertThat(sql("SHOW VIEWS")).containsExactly("default,loud,false");
    assertThat(sql("SHOW USER FUNCTIONS")).containsExactly("spark_catalog.default.shout");
    sql("DROP VIEW loud");
    sql("DROP FUNCTION shout");
  }

  private static List<String> sql(String text) {
    return spark.sql(text).collectAsList().stream()
        .map(row -> row.mkString(",").replace("null", ""))
        .toList();
  }
}
