package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Many batches on several threads, in memory and spilled, must give DuckDB's answers. */
class OperatorTest {
  private static final long SMALL_BUDGET = 2 << 20;

  private static Path folder;
  private static Connection duckDb;
  private static Warehouse roomy;
  private static Warehouse cramped;

  @BeforeAll
  static void writeFacts(@TempDir Path temporary) throws SQLException, IOException {
    folder = temporary;
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    Path facts = Files.createDirectory(folder.resolve("facts"));
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          """
          CREATE TABLE facts AS SELECT i AS id,
            CASE WHEN i % 13 > 0 THEN (hash(i) % 50000)::INT END AS dense,
            CASE WHEN i % 17 > 0 THEN ((hash(i, 1) % 70000)::BIGINT - 35000) * 262144000000001 END AS sparse,
            CASE WHEN i % 7 > 0 THEN (hash(i, 2) % 10)::SMALLINT END AS small,
            CASE WHEN i % 19 > 0 THEN ((hash(i, 3) % 100000) / 100)::DECIMAL(7,2) END AS price,
            CASE WHEN i % 23 > 0 THEN (((hash(i, 4) % 50000)::HUGEINT - 25000) * 99999999999999999999)::DECIMAL(27,0) END AS huge,
            CASE WHEN i % 101 = 0 THEN 'nan'::DOUBLE WHEN i % 29 > 0 THEN (hash(i, 5) % 800) / 8 END AS ratio,
            CASE WHEN i % 31 > 0 THEN repeat('é', (i % 3)::INT * 4) || hash(i, 6) % 30000 END AS name,
            ['red', 'green', 'blue', '', NULL][1 + (hash(i, 7) % 5)::INT] AS colour,
            CASE WHEN i % 5 > 0 THEN hash(i, 8) % 2 = 0 END AS flag,
            DATE '1960-01-01' + (hash(i, 9) % 30000)::INT AS day
          FROM range(60000) t(i)
          """);
      for (int file = 0; file < 4; file++) {
        statement.execute(
            "COPY (FROM facts WHERE id // 15000 = %d) TO '%s' (ROW_GROUP_SIZE 8192)"
                .formatted(file, facts.resolve(file + ".parquet")));
      }
    }
    roomy = Warehouse.builder().threads(3).memory(1L << 30).embedded(folder.resolve("home"));
    cramped = cramped(Files.createDirectory(folder.resolve("spill")));
  }

  @AfterAll
  static void close() throws SQLException {
    roomy.close();
    cramped.close();
    duckDb.close();
  }

  static Stream<String> queries() throws Exception {
    String script =
        Files.readString(Path.of(OperatorTest.class.getResource("/operators.sql").toURI()));
    return SqlText.split(script).stream().map(SqlText::text);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void agreesWithDuckDb(String sql) throws SQLException {
    List<String> expected = lines(sql, Rows.values(duckDb, sql));
    for (Warehouse warehouse : List.of(roomy, cramped)) {
      List<String> actual = lines(sql, Rows.values(session(warehouse), sql));
      int row = Math.max(0, Arrays.mismatch(actual.toArray(), expected.toArray()));
      assertThat(actual.stream().skip(row).findFirst())
          .as(sql)
          .isEqualTo(expected.stream().skip(row).findFirst());
    }
    assertThat(folder.resolve("spill")).isEmptyDirectory();
  }

  @Test
  void namesTheFolderThatCannotTakeASpill() {
    Path missing = folder.resolve("missing");
    try (Warehouse warehouse = cramped(missing)) {
      for (String sql :
          List.of(
              "SELECT * FROM facts ORDER BY name",
              "SELECT DISTINCT name, id FROM facts",
              "SELECT g.* FROM facts f JOIN facts g ON f.id = g.id")) {
        assertThatThrownBy(() -> Rows.values(session(warehouse), sql), sql)
            .hasMessageContaining("cannot spill to " + missing);
      }
    }
  }

  @Test
  void planningAJoinOpensNoPrunedPartition() throws IOException {
    Path table = folder.resolve("partitioned");
    Files.copy(
        folder.resolve("facts/0.parquet"),
        Files.createDirectories(table.resolve("p=1")).resolve("rows"));
    Files.writeString(Files.createDirectories(table.resolve("p=2")).resolve("rows"), "not Parquet");
    Session session = session(roomy);
    session
        .execute(
            "CREATE EXTERNAL TABLE t (id BIGINT) PARTITIONED BY (p INT) LOCATION '" + table + "'")
        .close();
    session.execute("ALTER TABLE t ADD PARTITION (p = 1) PARTITION (p = 2)").close();
    String sql =
        "SELECT count(*) FROM t JOIN facts f ON t.id = f.id JOIN facts g ON g.id = t.id WHERE p = 1";
    assertThat(Rows.lines(Rows.values(session, sql))).containsExactly("15000");
  }

  private static Warehouse cramped(Path spillFolder) {
    return Warehouse.builder()
        .threads(2)
        .memory(SMALL_BUDGET)
        .setting("forager.spill.folder", spillFolder.toString())
        .embedded(folder.resolve("home"));
  }

  private static Session session(Warehouse warehouse) {
    Session session = new Session(warehouse);
    session
        .execute(
            "CREATE TEMPORARY VIEW facts AS SELECT * FROM parquet.`"
                + folder.resolve("facts")
                + "`")
        .close();
    return session;
  }

  private static List<String> lines(String sql, List<List<Object>> rows) {
    return sql.contains("ORDER BY")
        ? Rows.lines(rows)
        : Rows.lines(rows).stream().sorted().toList();
  }
}
