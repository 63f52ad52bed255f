package io.forager.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.scan.Warehouse;
import io.forager.testing.Fuzzing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The statements of the test scripts, once damaged, give rows or an error of our own. */
class SqlFuzzTest {
  private static final Pattern WORD =
      Pattern.compile("'[^']*'|`[^`]*`|\\d[\\w.]*|\\w+|[<>=!|:-]+|\\S");

  /** Damage to these could reach files outside the test's folder. */
  private static final Pattern NAMES_FILES =
      Pattern.compile("(?i)location|directory|path|\\$\\{|://|\\.`|^DUCKDB|^AS ");

  private static final List<String> EXTREMES =
      words(
          """
          NULL 0 -1 1 2147483647 2147483648 9223372036854775807 99999999999999999999999999999999999999
          1e308 0.5 '' 'x' '%' '(' '\\u0000' '😀' true X'FF' *""");

  @ParameterizedTest
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  @ValueSource(
      strings = {
        "select",
        "analytics",
        "dialects",
        "expressions",
        "functions",
        "intervals",
        "inserts",
        "tables",
        "partitions",
        "views",
        "constraints",
        "stored_functions",
        "statistics"
      })
  void damagedScriptsGiveOnlyClearErrors(String script, @TempDir Path home) throws IOException {
    String text = Files.readString(Path.of("src/test/resources/scripts", script + ".sql"));
    fuzz(
        home,
        SqlText.split(text.replaceAll("(?m)^[:>!].*", "")).stream().map(SqlText::text).toList(),
        Fuzzing.rounds(3));
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void damagedCallsGiveOnlyClearErrors(@TempDir Path home) throws IOException {
    fuzz(
        home,
        Files.readAllLines(Path.of("src/test/resources/function-results.txt")).stream()
            .filter(line -> line.contains("  =>  "))
            .map(line -> "SELECT " + line.substring(0, line.indexOf("  =>  ")))
            .toList(),
        Fuzzing.rounds(2));
  }

  private static void fuzz(Path home, List<String> script, int rounds) {
    List<String> statements = script.stream().filter(NAMES_FILES.asPredicate().negate()).toList();
    assertThat(statements).isNotEmpty();
    Fuzzing fuzzing = new Fuzzing(statements.get(0));
    Map<String, String> faults = new TreeMap<>();
    try (Warehouse warehouse = Warehouse.builder().threads(1).embedded(home)) {
      Session session = new Session(warehouse);
      for (String statement : statements) {
        // The whole statement first, so that later ones find what it makes.
        Faults.of(session, statement);
        for (int round = 0; round < rounds; round++) {
          List<String> donor = round % 2 == 0 ? words(fuzzing.oneOf(statements)) : EXTREMES;
          String damaged = fuzzing.damage(words(statement), donor);
          String fault = Faults.of(session, damaged);
          if (fault != null) {
            faults.putIfAbsent(fault, damaged);
          }
        }
      }
    }
    assertThat(faults).isEmpty();
  }

  private static List<String> words(String sql) {
    return WORD.matcher(sql).results().map(MatchResult::group).toList();
  }
}
