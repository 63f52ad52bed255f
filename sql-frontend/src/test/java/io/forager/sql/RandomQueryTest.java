package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import io.forager.testing.sql.RandomQueries;
import io.forager.testing.sql.RandomTables;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random queries on rows with NULLs and boundary values must agree with DuckDB. {@code -Dtimes}
 * multiplies their number, and {@code -Dseed} chooses others.
 */
class RandomQueryTest {
  private static final int FIRST_SEED = Integer.getInteger("seed", 0);

  /** Small tables try the meaning of queries, and large ones the operators' batches and filters. */
  @ParameterizedTest
  @CsvSource({"14, 400", "9000, 40"})
  void agreesWithDuckDb(int rows, int usualCount, @TempDir Path folder) throws SQLException {
    int count = usualCount * Integer.getInteger("times", 1);
    try (Warehouse warehouse = Warehouse.embedded(folder.resolve("home"));
        Connection duckdb = DriverManager.getConnection("jdbc:duckdb:")) {
      Session session = new Session(warehouse);
      createTables(rows, folder, session, duckdb);
      List<String> disagreements = new ArrayList<>();
      int withRows = 0;
      for (int seed = FIRST_SEED; seed < FIRST_SEED + count; seed++) {
        String sql = new RandomQueries(seed, rows, rows < 100).query();
        List<String> expected;
        try {
          expected = RandomTables.lines(Rows.values(duckdb, sql));
        } catch (SQLException refused) {
          continue;
        }
        withRows += expected.isEmpty() ? 0 : 1;
        try {
          List<String> actual = RandomTables.lines(Rows.values(session, sql));
          if (!actual.equals(expected)) {
            disagreements.add(
                "%s%n  gives %.300s%n  not   %.300s".formatted(sql, actual, expected));
          }
        } catch (RuntimeException e) {
          disagreements.add(sql + "\n  fails: " + e + " at " + e.getStackTrace()[0]);
        }
      }
      disagreements.sort(Comparator.comparingInt(String::length));
      assertThat(disagreements.stream().limit(4)).as("%d differ", disagreements.size()).isEmpty();
      assertThat(withRows).isGreaterThan(count / 2);
    }
  }

  private static void createTables(int rows, Path folder, Session session, Connection duckdb)
      throws SQLException {
    try (Statement statement = duckdb.createStatement()) {
      for (Map.Entry<String, String> table : RandomTables.queries(rows).entrySet()) {
        String name = table.getKey();
        Path file = folder.resolve(name + ".parquet");
        statement.execute("CREATE TABLE " + name + " AS " + table.getValue());
        statement.execute("COPY " + name + " TO '" + file + "' (ROW_GROUP_SIZE 6000)");
        session
            .execute("CREATE TEMPORARY VIEW %s AS SELECT * FROM parquet.`%s`".formatted(name, file))
            .close();
      }
      // The reference should not share our rewrites, nor our bugs.
      statement.execute("PRAGMA disable_optimizer");
    }
  }
}
