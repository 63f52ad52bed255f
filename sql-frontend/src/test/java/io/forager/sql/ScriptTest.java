package io.forager.sql;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Catalogs;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each file in {@code src/test/resources/scripts} in a database of its own. A statement ends
 * with a semicolon at the end of a line, and is followed by what it must give:
 *
 * <pre>
 * : name type, name type    its columns, if they matter
 * > value | value           its rows, in order
 * ! CODE                    or its error, and on further such lines, parts of the message
 * </pre>
 *
 * A statement that starts with {@code DUCKDB} is run there, to write files under {@code ${data}}.
 * {@code AS name;} starts a new session as that principal.
 */
class ScriptTest {
  private static final Pattern STEP = Pattern.compile("(?ms)(.*?);$\\n?((?:^[:>!][^\\n]*\\n)*)");

  @TempDir static Path folder;
  private static Warehouse warehouse;
  private static Connection duckdb;

  @BeforeAll
  static void open() throws SQLException {
    warehouse = Warehouse.embedded(home());
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterAll
  static void close() throws SQLException {
    warehouse.close();
    duckdb.close();
  }

  @TestFactory
  List<DynamicTest> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/scripts"))) {
      return files
          .sorted()
          .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> run(file)))
          .toList();
    }
  }

  private static void run(Path file) throws IOException, SQLException {
    String name = file.getFileName().toString().replace(".sql", "");
    String data = Files.createDirectory(folder.resolve(name)).toString();
    List<Warehouse> others = new ArrayList<>();
    Session session = new Session(warehouse);
    session.execute("CREATE DATABASE t_" + name).close();
    session.use(DatabaseName.of("t_" + name));
    SoftAssertions checks = new SoftAssertions();
    Matcher step =
        STEP.matcher(
            Files.readString(file).replace("${data}", data).replace("${home}", home().toString()));
    while (step.find()) {
      String sql = step.group(1).replaceFirst("\\A(\\s|--.*)*", "");
      if (sql.startsWith("DUCKDB")) {
        try (Statement statement = duckdb.createStatement()) {
          statement.execute(sql.substring("DUCKDB".length()));
        }
      } else if (sql.startsWith("AS ")) {
        others.add(
            warehouse.sharedWith(
                Catalogs.embedded(
                    home(), Map.of(HomeSignIn.ACT_AS, sql.substring("AS ".length())))));
        session = new Session(others.get(others.size() - 1));
        session.use(DatabaseName.of("t_" + name));
      } else {
        List<String> expected = step.group(2).lines().map(String::strip).toList();
        checks.assertThat(outcome(session, sql, expected)).as(sql).isEqualTo(expected);
      }
    }
    others.forEach(Warehouse::close);
    checks.assertAll();
  }

  private static Path home() {
    return folder.resolve("home");
  }

  private static List<String> outcome(Session session, String sql, List<String> expected) {
    List<String> lines = new ArrayList<>();
    try (Result result = session.execute(sql)) {
      if (!expected.isEmpty() && expected.get(0).startsWith(":")) {
        lines.add(
            result.columns().stream()
                .map(column -> column.name() + " " + column.type())
                .collect(joining(", ", ": ", "")));
      }
      Rows.lines(Rows.values(result)).stream()
          .flatMap(String::lines)
          .forEach(row -> lines.add(("> " + row).strip()));
      return lines;
    } catch (ForagerException e) {
      lines.add("! " + e.code());
      expected.stream().skip(1).filter(part -> mentions(e, part)).forEach(lines::add);
      return lines.equals(expected) ? lines : List.of("! " + e.code(), e.getMessage());
    }
  }

  private static boolean mentions(ForagerException e, String line) {
    return line.startsWith("! ") && e.getMessage().contains(line.substring(2));
  }
}
