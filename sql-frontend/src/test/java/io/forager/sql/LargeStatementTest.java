package io.forager.sql;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.forager.catalog.ErrorCode;
import io.forager.scan.Warehouse;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.testing.Fuzzing;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Generated statements cost in proportion to their size, and past a limit are refused. */
@Timeout(120)
class LargeStatementTest {
  private static Warehouse warehouse;
  private final Session session = new Session(warehouse);

  @BeforeAll
  static void open(@TempDir Path home) {
    warehouse = Warehouse.builder().threads(1).embedded(home);
    new Session(warehouse)
        .execute("CREATE TABLE t AS SELECT id, 'v' || id s FROM range(9)")
        .close();
  }

  @AfterAll
  static void close() {
    warehouse.close();
  }

  /** A statement, the part that it repeats with # for a number, their separator, a usual count. */
  static Stream<Arguments> shapes() {
    return Stream.of(
        arguments("SELECT id FROM t WHERE id IN (%s)", "#", ",", 2000),
        arguments("SELECT id FROM t WHERE (id, s) IN (%s)", "(#, 'v#')", ",", 200),
        arguments("SELECT id FROM t WHERE %s", "id = #", " OR ", 400),
        arguments("SELECT id FROM t WHERE %s", "id <> # + 5", " AND ", 200),
        arguments("SELECT count(*) FROM (%s)", "SELECT # x", " UNION ALL ", 200),
        arguments("SELECT %s FROM t", "id + #", ",", 200),
        arguments("SELECT %s FROM t", "sum(if(id = #, 1, 0))", ",", 100),
        arguments("SELECT count(*) FROM VALUES %s", "(#, 'v#')", ",", 1000),
        arguments("SELECT CASE %s END FROM t", "WHEN id = # THEN 'v#'", " ", 200),
        arguments("WITH %s TABLE w0", "w# AS (SELECT #)", ",", 200));
  }

  /** Memory stands in for time, which a test cannot measure: copying makes both quadratic. */
  @ParameterizedTest
  @MethodSource("shapes")
  void tenTimesTheSizeTakesAboutTenTimesTheMemory(
      String statement, String part, String separator, int usual) {
    assertThat(cost(statement.formatted(repeat(part, separator, 10 * usual))))
        .isLessThan(16 * cost(statement.formatted(repeat(part, separator, usual))));
  }

  @Test
  void takesALongChainOfFilters() {
    String chain =
        IntStream.range(0, 300)
            .mapToObj(i -> ", w%d AS (SELECT id + 1 id FROM w%d WHERE id >= 0)".formatted(i + 1, i))
            .collect(joining("", "WITH w0 AS (TABLE t)", " SELECT max(id) FROM w300"));
    assertThat(Rows.values(session, chain)).containsExactly(List.of(308L));
    assertThat(cost(chain)).isLessThan(500L << 20);
  }

  static Stream<Arguments> excesses() {
    return Stream.of(
        arguments("characters", "SELECT '" + "x".repeat(16 << 20) + "'"),
        arguments("words and symbols", "SELECT 1" + ",1".repeat(Parsing.MAX_TOKENS / 2)),
        arguments("Parentheses", "SELECT " + "(".repeat(201) + "1" + ")".repeat(201)),
        arguments("1000", "SELECT " + "1 + ".repeat(1001) + "1"),
        arguments(
            "deeply",
            "SELECT " + "CASE WHEN true THEN ".repeat(50_000) + "1" + " END".repeat(50_000)),
        arguments("parts", "SELECT " + "nullif(".repeat(60) + "id" + ", 1)".repeat(60) + " FROM t"),
        arguments(
            "parts",
            IntStream.range(0, 60)
                .mapToObj(i -> ", a%d + a%d AS a%d".formatted(i, i, i + 1))
                .collect(joining("", "SELECT id AS a0", " FROM t"))),
        arguments(
            "10000 times",
            IntStream.range(0, 60)
                .mapToObj(i -> ", w%d AS (SELECT a.* FROM w%d a, w%d b)".formatted(i + 1, i, i))
                .collect(joining("", "WITH w0 AS (VALUES (1, 2, 3, 4, 5))", " TABLE w60"))),
        arguments(
            "grouping sets", "SELECT 1 FROM t GROUP BY CUBE(" + repeat("id + #", ",", 40) + ")"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("excesses")
  void refusesWhatIsPastALimit(String limit, String sql) {
    assertThatThrownBy(() -> session.execute(sql))
        .hasFieldOrPropertyWithValue("code", ErrorCode.LIMIT_EXCEEDED)
        .hasMessageContaining(limit);
  }

  @Test
  void refusesVariablesThatOutgrowAStatement() {
    session.set("big", "x".repeat(1 << 20));
    assertThatThrownBy(() -> session.execute("SELECT '" + "${big}".repeat(5000) + "'"))
        .hasMessageContaining("at most 16777216 characters");
  }

  private long cost(String sql) {
    long before = Fuzzing.allocated();
    assertThat(Rows.values(session, sql)).isNotEmpty();
    return Fuzzing.allocated() - before;
  }

  private static String repeat(String part, String separator, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> part.replace("#", "" + i))
        .collect(joining(separator));
  }
}
