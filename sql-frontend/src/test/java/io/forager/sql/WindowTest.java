package io.forager.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every window function and kind of frame must agree with DuckDB, in memory and spilled. */
class WindowTest {
  private static final List<String> WINDOWS =
      List.of("PARTITION BY few", "PARTITION BY many, few", "");

  @TempDir static Path folder;
  private static Warehouse warehouse;
  private static Warehouse cramped;
  private static Connection duckdb;

  @BeforeAll
  static void open() throws SQLException {
    warehouse = Warehouse.embedded(folder.resolve("home"));
    cramped =
        Warehouse.builder()
            .memory(256 << 10)
            .setting("forager.spill.folder", folder.toString())
            .embedded(folder.resolve("home"));
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
    try (Statement statement = duckdb.createStatement()) {
      statement.execute(
          """
          CREATE TABLE t AS SELECT i AS id, nullif(hash(i) % 3, 0)::INT AS few,
            'k' || hash(i + 1) % 700 AS many, nullif(hash(i + 2) % 900, 7)::INT AS tie,
            CASE WHEN hash(i + 3) % 4 > 0 THEN (hash(i + 4) % 1000)::INT - 500 END AS n,
            n::DECIMAL(9,2) AS money, n::DECIMAL(30,2) AS wide, n / 4 AS real, 's' || n AS text,
            DATE '2024-01-01' + tie AS day
          FROM range(20000) r(i)""");
      statement.execute("COPY t TO '" + folder.resolve("t.parquet") + "'");
    }
  }

  @AfterAll
  static void close() throws SQLException {
    warehouse.close();
    cramped.close();
    duckdb.close();
  }

  @Test
  void ranks() throws SQLException {
    check(
        "ORDER BY tie DESC NULLS FIRST", "rank()", "dense_rank()", "percent_rank()", "cume_dist()");
    check("ORDER BY id", "row_number()", "ntile(7)");
  }

  @Test
  void picksOtherRows() throws SQLException {
    check(
        "ORDER BY id DESC", "lag(text)", "lead(n, 3, few)", "lag(n, 0)", "lag(n, 2 IGNORE NULLS)");
    check(
        "ORDER BY id",
        "lead(text, 5000 IGNORE NULLS)",
        "lag(n, 9000)",
        "first_value(n IGNORE NULLS)");
    check(
        "ORDER BY id ROWS BETWEEN 4 PRECEDING AND 1 PRECEDING",
        "first_value(text)",
        "last_value(n IGNORE NULLS)",
        "nth_value(wide, 3)");
  }

  @Test
  void aggregatesFrames() throws SQLException {
    for (String frame :
        List.of(
            "",
            "ORDER BY tie NULLS LAST",
            "ORDER BY few NULLS LAST RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
            "ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 37 FOLLOWING",
            "ORDER BY tie DESC NULLS LAST RANGE BETWEEN 30 PRECEDING AND 2 PRECEDING",
            "ORDER BY day NULLS FIRST RANGE INTERVAL 1 MONTH PRECEDING")) {
      check(
          frame,
          "count(*) FILTER (WHERE n > 0)",
          "sum(money)",
          "sum(wide)",
          "sum(real)",
          "avg(n)",
          "min(text)",
          "max(n)");
    }
  }

  private static void check(String frame, String... functions) throws SQLException {

    String query =
        Stream.of(functions)
            .map(function -> function + " OVER w")
            .collect(joining(", ", "SELECT ", " FROM %s WINDOW w AS (%s %s) ORDER BY id"));
    for (String window : WINDOWS) {
      String ours = query.formatted("parquet.`" + folder.resolve("t.parquet") + "`", window, frame);
      List<String> expected = Rows.lines(Rows.values(duckdb, query.formatted("t", window, frame)));
      for (Warehouse each : List.of(warehouse, cramped)) {
        List<String> actual = Rows.lines(Rows.values(new Session(each), ours));
        assertThat(actual).hasSameSizeAs(expected);
        int row = Arrays.mismatch(actual.toArray(), expected.toArray());
        if (row >= 0) {
          assertThat(actual.get(row)).as("row %d of %s", row, ours).isEqualTo(expected.get(row));
        }
      }
    }
  }
}
