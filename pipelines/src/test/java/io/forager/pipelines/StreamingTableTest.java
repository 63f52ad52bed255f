package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static io.forager.pipelines.TestHome.land;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.pipeline.UpdateRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each new file is taken exactly once. */
class StreamingTableTest extends InSchemas {
  @Test
  void takesOnlyATablesNewFiles() {
    admin.sql(
        "CREATE TABLE t (n INT) PARTITIONED BY (p STRING); INSERT INTO t VALUES (1, 'a'); CREATE TABLE names AS SELECT 'a' AS p, 'one' AS name");
    String id =
        pipeline(
            "CREATE STREAMING TABLE s AS SELECT n, name FROM STREAM t LEFT JOIN names USING (p) WHERE n < 100");
    admin.run(id);
    admin.sql(
        "INSERT OVERWRITE names VALUES ('a', 'two'); INSERT INTO t VALUES (2, 'a'), (3, 'b')");
    assertThat(admin.run(id)).contains("takes 2 new files");
    admin.sql("INSERT INTO t VALUES (100, 'a')");
    admin.run(id);
    assertThat(admin.run(id)).contains("up to date");
    assertThat(rows("s")).containsExactly("1 one", "2 two", "3 null");
    assertThat(admin.refresh(id, "s").rows()).isEqualTo(3);
  }

  @Test
  void aRewrittenTableNeedsAFullRefresh() {
    admin.sql(
        "CREATE TABLE t AS SELECT 1 AS n; CREATE STREAMING TABLE s AS SELECT * FROM STREAM t; INSERT OVERWRITE t VALUES (2)");
    assertFails(
        () -> admin.sql("REFRESH STREAMING TABLE s"),
        ErrorCode.INVALID_OPERATION,
        "rewritten",
        "full refresh");
    assertThat(rows("s")).containsExactly("1");
    admin.sql("REFRESH STREAMING TABLE s FULL; INSERT INTO t VALUES (3); REFRESH TABLE s");
    assertThat(rows("s")).containsExactly("2", "3");
  }

  @Test
  void neverOpensAFileThatItHasRead(@TempDir Path landing) throws IOException {
    Path first = landing.resolve("day=1/a.json");
    land(first, "{\"n\": 1}");
    String id =
        pipeline(
            "CREATE STREAMING TABLE s AS SELECT * FROM STREAM read_files('"
                + landing
                + "', format => 'json')");
    admin.run(id);
    FileTime time = Files.getLastModifiedTime(first);
    Files.setLastModifiedTime(Files.writeString(first, "not json"), time);
    land(landing.resolve("day=2/b.json"), "{\"n\": 2, \"extra\": \"x\"}");
    // A new warehouse has no memory of the first file.
    try (TestHome again = new TestHome(home.folder)) {
      again.admin.run(id);
    }
    assertThat(admin.refresh(id, "s").filesRead()).isEqualTo(1);
    assertThat(admin.sql("SELECT n, day, extra FROM s ORDER BY n"))
        .containsExactly("1 1 null", "2 2 x");
  }

  @Test
  void aFolderMayBeClearedButNotRewritten(@TempDir Path landing) throws IOException {
    String source =
        "read_files('"
            + landing
            + "', format => 'csv', schema => 'n INT, s STRING', header => true, sep => ';')";
    String id = pipeline("CREATE STREAMING TABLE s AS SELECT * FROM STREAM " + source);
    admin.run(id);
    land(landing.resolve("a.csv"), "n;s\n1;x\n");
    admin.run(id);
    Files.delete(landing.resolve("a.csv"));
    land(landing.resolve("b.csv"), "n;s\n2;y\n");
    assertThat(admin.run(id)).contains("has lost 1 file");
    land(landing.resolve("b.csv"), "n;s\n2;y\n3;z\n");
    assertFails(
        () -> admin.run(id), ErrorCode.INVALID_OPERATION, "b.csv has changed", "full refresh");
    assertThat(rows("s")).containsExactly("1 x", "2 y");
    assertThat(rows(source)).containsExactly("2 y", "3 z");
  }

  @Test
  void aFailedBatchIsTakenAgain(@TempDir Path landing) throws IOException {
    land(landing.resolve("a.csv"), "n\n1\n");
    String id =
        pipeline(
            "CREATE STREAMING TABLE s AS SELECT * FROM STREAM read_files('"
                + landing
                + "', schema => 'n INT')");
    admin.run(id);
    land(landing.resolve("b.csv"), "n\n2\n");
    land(landing.resolve("c.csv"), "n\nthree\n");
    assertFails(() -> admin.run(id), ErrorCode.INVALID_CAST, "c.csv");
    land(landing.resolve("c.csv"), "n\n3\n");
    admin.run(id);
    assertThat(rows("s")).containsExactly("1", "2", "3");
  }

  @Test
  void aResetKeepsTheRowsAndAPropertyBlocksAFullRefresh() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    String id =
        pipeline(
            "CREATE STREAMING TABLE s TBLPROPERTIES (pipelines.reset.allowed = false) AS SELECT * FROM STREAM t");
    admin.run(id);
    admin.run(id, new UpdateRequest(false, List.of(), List.of(), List.of("s"), false, Map.of()));
    assertThat(admin.run(id, UpdateRequest.all(true))).contains("allows no full refresh");
    assertFails(
        () -> admin.sql("REFRESH TABLE s FULL"),
        ErrorCode.INVALID_OPERATION,
        "pipelines.reset.allowed");
    assertThat(rows("s")).containsExactly("1", "1");
  }

  @Test
  void aChangedTypeNeedsAFullRefresh() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    String id = pipeline("CREATE STREAMING TABLE s AS SELECT n FROM STREAM t");
    admin.run(id);
    admin.rewrite(id, "CREATE STREAMING TABLE s AS SELECT n || '!' AS n FROM STREAM t");
    assertFails(
        () -> admin.run(id), ErrorCode.INVALID_OPERATION, "Column n has changed", "full refresh");
    admin.run(id, UpdateRequest.all(true));
    assertThat(rows("s")).containsExactly("1!");
  }

  @Test
  void refusesWhatAppendingWouldGetWrong() {
    admin.sql(
        "CREATE TABLE t AS SELECT 1 AS n; CREATE TABLE u AS SELECT 1 AS n; CREATE VIEW w AS TABLE t; CREATE MATERIALIZED VIEW v AS TABLE t");
    for (String query :
        List.of(
            "SELECT count(*) AS c FROM STREAM t",
            "SELECT DISTINCT n FROM STREAM t",
            "SELECT n FROM STREAM t LIMIT 1",
            "SELECT row_number() OVER (ORDER BY n) AS r FROM STREAM t",
            "SELECT n FROM STREAM t JOIN STREAM u USING (n)",
            "SELECT n FROM u LEFT JOIN STREAM t USING (n)",
            "SELECT n FROM STREAM t FULL JOIN u USING (n)",
            "SELECT n FROM STREAM t UNION ALL SELECT n FROM u",
            "SELECT n FROM u WHERE n IN (SELECT n FROM STREAM t)",
            "SELECT (SELECT max(n) FROM STREAM u) AS m FROM STREAM t",
            "SELECT n FROM STREAM w")) {
      assertFails(
          () -> admin.sql("CREATE STREAMING TABLE s AS " + query), ErrorCode.UNSUPPORTED, "");
    }
    assertFails(
        () -> admin.sql("CREATE STREAMING TABLE s AS SELECT n FROM STREAM v"),
        ErrorCode.INVALID_QUERY,
        "materialized view");
    assertFails(
        () -> admin.sql("CREATE STREAMING TABLE s AS SELECT n FROM t"),
        ErrorCode.INVALID_QUERY,
        "FROM STREAM");
    assertFails(
        () -> admin.sql("CREATE MATERIALIZED VIEW s AS SELECT n FROM STREAM t"),
        ErrorCode.INVALID_QUERY,
        "no STREAM");
    assertFails(
        () -> admin.sql("CREATE STREAMING TABLE s AS SELECT * FROM STREAM read_files('here')"),
        ErrorCode.INVALID_ARGUMENT,
        "absolute");
    admin.sql(
        "CREATE STREAMING TABLE s AS SELECT n FROM STREAM t WHERE n IN (SELECT n FROM u) UNION ALL SELECT explode(array(n, 2)) FROM STREAM u");
    assertThat(rows("s")).containsExactly("1", "1", "2");
  }
}
