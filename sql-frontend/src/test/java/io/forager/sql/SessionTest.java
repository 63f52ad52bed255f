package io.forager.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
  @TempDir static Path folder;
  private static Warehouse warehouse;
  private final Session session = new Session(warehouse);

  @BeforeAll
  static void open() {
    warehouse = Warehouse.embedded(folder.resolve("home"));
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  @Test
  void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
    String script = "\uFEFF-- it's; first\r\nSELECT ';', `a;b` /* ; */ ;;\r\n  SELECT 2 -- ;\r\n";
    assertThat(SqlText.split(script))
        .containsExactly(new SqlText("SELECT ';', `a;b`", 2, 1), new SqlText("SELECT 2", 3, 3));
  }

  @Test
  void knowsWhenAScriptIsComplete() {
    assertThat(SqlText.isComplete("SELECT 1; -- done")).isTrue();
    assertThat(List.of("SELECT 1", "SELECT 'a;", "SELECT 1 /* ;", "SELECT 1 -- ;", ""))
        .noneMatch(SqlText::isComplete);
  }

  @Test
  void errorsPointIntoTheScript() {
    SqlText second = SqlText.split("SELECT 1;\n\nSELECT 1,\n  nme FROM VALUES (1) t(name);").get(1);
    assertThatThrownBy(() -> session.execute(second, List.of()))
        .hasMessage(
            """
            Column nme does not exist. Did you mean name?
            At line 4, column 3:
                nme FROM VALUES (1) t(name)
                ^^^""");
  }

  @Test
  void parametersAreValuesAndNeverText() {
    SqlText sql = SqlText.of("WITH w AS (SELECT ? AS a, '?' AS b) SELECT *, ? + 1 FROM w LIMIT ?");
    assertThat(sql.parameterCount()).isEqualTo(3);
    try (Result result = session.execute(sql, List.of("' OR ''='", 41L, 1))) {
      assertThat(Rows.values(result)).containsExactly(List.of("' OR ''='", "?", 42L));
    }
    assertThatThrownBy(() -> session.execute(sql, List.of(1))).hasMessageContaining("3 parameters");
  }

  @Test
  void describingRunsNothing() {
    List<Object> unset = Arrays.asList(new Object[] {null});
    assertThat(
            session.describe(
                SqlText.of("SELECT (SELECT 1 / col1 FROM VALUES 0) AS x LIMIT ?"), unset))
        .containsExactly(new Field("x", DataType.DOUBLE));
    assertThat(session.describe(SqlText.of("CREATE DATABASE never"), List.of())).isEmpty();
    assertThat(warehouse.catalog().databaseNames("hive")).doesNotContain("never");
  }

  @Test
  void cancelStopsOpenResultsButNotLaterStatements() {
    String digits = "(VALUES 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)";
    String endless = "SELECT 1 FROM " + String.join(", ", Collections.nCopies(12, digits));
    try (Result result = session.execute(endless)) {
      assertThat(result.next()).isNotNull();
      CompletableFuture.runAsync(session::cancel).join();
      assertThatThrownBy(() -> Rows.values(result))
          .isInstanceOfSatisfying(
              ForagerException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
    }
    assertThat(Rows.values(session, "SELECT 1")).containsExactly(List.of(1));
  }

  @Test
  void takesLongGeneratedStatements() {
    String or = IntStream.range(0, 2000).mapToObj(i -> "x = " + 2 * i).collect(joining(" OR "));
    String in = IntStream.range(0, 20_000).mapToObj(i -> "" + 4 * i).collect(joining(", "));
    assertThat(
            Rows.values(
                session,
                "SELECT x FROM VALUES 1, 2, 4 t(x) WHERE (%s) AND x IN (%s)".formatted(or, in)))
        .containsExactly(List.of(4));
  }

  @Test
  void explainAnalyzeCountsEachStepsRows() {
    List<String> lines =
        Rows.lines(
            Rows.values(session, "EXPLAIN ANALYZE SELECT count(*) FROM range(100) WHERE id < 7"));
    assertThat(lines.stream().map(line -> line.replaceAll("[0-9.]+ ms", "T")))
        .containsExactly(
            "Aggregate $1 = count(*)  (1 rows, T)",
            "  Filter id < 7  (7 rows, T)",
            "    Range of 100 rows  (100 rows, T)",
            "1 rows; planned in T, ran in T");
  }

  @Test
  void aTextSourceHasOneColumnOfLines(@TempDir Path files) throws IOException {
    Files.writeString(
        Files.createDirectories(files.resolve("lines/day=1")).resolve("part"), "a,b\n\nc\n");
    try (Warehouse own = Warehouse.embedded(files.resolve("home"))) {
      Session reader = new Session(own);
      reader
          .execute("CREATE TABLE lines USING text LOCATION '" + files.resolve("lines") + "'")
          .close();
      assertThat(Rows.lines(Rows.values(reader, "SELECT value, day FROM lines")))
          .containsExactly("a,b | 1", " | 1", "c | 1");
    }
  }
}
