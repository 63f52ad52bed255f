package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Standalone materialized views and streaming tables. */
class StatementsTest extends InSchemas {
  @Test
  void aViewHoldsItsResultUntilItIsRefreshed() {
    admin.sql(
        """
        CREATE TABLE t AS SELECT * FROM VALUES ('a', 1), ('a', 2) v(k, n);
        CREATE MATERIALIZED VIEW totals COMMENT 'by key' AS SELECT k, sum(n) AS total FROM t GROUP BY k;
        INSERT INTO t VALUES ('b', 5)""");
    assertThat(rows("totals")).containsExactly("a 3");
    admin.sql("REFRESH MATERIALIZED VIEW totals");
    assertThat(rows("totals")).containsExactly("a 3", "b 5");
    admin.sql("INSERT INTO t VALUES ('c', 1); REFRESH TABLE totals FULL ASYNC");
    assertThat(rows("totals")).hasSize(3);
    assertThat(admin.sql("DESCRIBE EXTENDED totals").toString())
        .contains("MATERIALIZED_VIEW", "by key");
    assertThat(admin.sql("SHOW CREATE TABLE totals"))
        .singleElement()
        .asString()
        .startsWith("CREATE MATERIALIZED VIEW totals")
        .endsWith("GROUP BY k");
    assertThat(
            admin.sql(
                "SELECT table_type FROM information_schema.tables WHERE table_name = 'totals'"))
        .containsExactly("MATERIALIZED_VIEW");
  }

  @Test
  void aDefinitionHoldsOnlyIfItsUpdateCompletes() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    assertFails(
        () -> admin.sql("CREATE MATERIALIZED VIEW v AS SELECT missing FROM t"),
        ErrorCode.COLUMN_NOT_FOUND,
        "missing");
    assertThat(admin.pipelines.list())
        .noneMatch(
            pipeline -> String.valueOf(pipeline.standalone()).endsWith(schema.substring(4) + ".v"));
    admin.sql(
        "CREATE MATERIALIZED VIEW v AS SELECT n FROM t; CREATE MATERIALIZED VIEW IF NOT EXISTS v AS SELECT 7 AS n");
    assertFails(
        () -> admin.sql("CREATE MATERIALIZED VIEW v AS SELECT 7 AS n"),
        ErrorCode.ALREADY_EXISTS,
        "v");
    assertFails(
        () -> admin.sql("CREATE OR REPLACE MATERIALIZED VIEW t AS SELECT 7 AS n"),
        ErrorCode.ALREADY_EXISTS,
        "t");
    assertFails(
        () -> admin.sql("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT n / (n - 1) AS m FROM t"),
        ErrorCode.DIVISION_BY_ZERO,
        "Cannot refresh");
    admin.sql("INSERT INTO t VALUES (2); REFRESH MATERIALIZED VIEW v");
    assertThat(rows("v")).containsExactly("1", "2");
    admin.sql(
        "CREATE OR REPLACE MATERIALIZED VIEW v (a, b STRING) AS SELECT n, n * 2 FROM t; INSERT INTO t VALUES (3); REFRESH TABLE v");
    assertThat(admin.sql("SELECT a, b || '!' FROM v ORDER BY a"))
        .containsExactly("1 2!", "2 4!", "3 6!");
  }

  @Test
  void ordinaryWritesAreRefused() {
    admin.sql("CREATE MATERIALIZED VIEW v PARTITIONED BY (p) AS SELECT 1 AS n, 'x' AS p");
    for (String statement :
        List.of(
            "INSERT INTO v VALUES (2, 'x')",
            "INSERT OVERWRITE v VALUES (2, 'x')",
            "TRUNCATE TABLE v",
            "CREATE OR REPLACE TABLE v AS SELECT 1 AS n",
            "ALTER TABLE v ADD PARTITION (p = 'y')",
            "ALTER TABLE v DROP PARTITION (p = 'x')",
            "ALTER TABLE v ADD COLUMNS (m INT)",
            "ALTER TABLE v RENAME TO w",
            "ALTER MATERIALIZED VIEW v SET LOCATION '/tmp/elsewhere'")) {
      assertFails(() -> admin.sql(statement), ErrorCode.INVALID_OPERATION, "materialized view");
    }
    admin.sql(
        "ALTER MATERIALIZED VIEW v SET TBLPROPERTIES ('team' = 'sales'); ANALYZE TABLE v COMPUTE STATISTICS FOR ALL COLUMNS");
    assertThat(rows("v")).containsExactly("1 x");
  }

  @Test
  void aDropTakesThePipelineAlong() {
    admin.sql(
        "CREATE TABLE t (n INT); CREATE STREAMING TABLE s SCHEDULE EVERY 1 HOUR AS SELECT * FROM STREAM(t)");
    String id =
        admin
            .pipelines
            .lineage(new DatabaseName("hive", schema.substring(5)).table("s"))
            .pipelineId();
    assertThat(admin.pipelines.get(id).spec().schedule().everySeconds()).isEqualTo(3600);
    admin.sql(
        "ALTER STREAMING TABLE s ALTER SCHEDULE CRON '0 30 6 * * ?' AT TIME ZONE 'Asia/Tokyo'");
    assertThat(Instant.ofEpochMilli(admin.pipelines.get(id).dueMillis()).toString())
        .endsWith("T21:30:00Z");
    assertFails(
        () -> admin.sql("ALTER STREAMING TABLE s ADD SCHEDULE CRON 'often'"),
        ErrorCode.INVALID_ARGUMENT,
        "often");
    admin.sql("ALTER STREAMING TABLE s DROP SCHEDULE");
    assertThat(admin.pipelines.get(id).dueMillis()).isZero();
    assertFails(
        () -> admin.sql("DROP MATERIALIZED VIEW s"),
        ErrorCode.INVALID_OPERATION,
        "not a materialized view");
    admin.sql("DROP STREAMING TABLE s; DROP MATERIALIZED VIEW IF EXISTS s");
    assertFails(() -> admin.pipelines.get(id), ErrorCode.OBJECT_NOT_FOUND, id);
  }

  @Test
  void streamIsANameEverywhereElse() {
    admin.sql("CREATE TABLE stream AS SELECT 1 AS stream");
    assertThat(admin.sql("SELECT s.stream FROM stream s")).containsExactly("1");
    assertFails(
        () -> admin.sql("CREATE PRIVATE MATERIALIZED VIEW v AS SELECT 1 AS n"),
        ErrorCode.INVALID_QUERY,
        "PRIVATE");
    assertFails(() -> admin.sql("SELECT :n"), ErrorCode.INVALID_ARGUMENT, ":n");
    assertFails(
        () -> admin.sql("BEGIN; CREATE MATERIALIZED VIEW v AS SELECT 1 AS n"),
        ErrorCode.UNSUPPORTED,
        "transaction");
    admin.sql("ROLLBACK");
  }
}
