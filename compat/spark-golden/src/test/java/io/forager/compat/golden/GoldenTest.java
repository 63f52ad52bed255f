package io.forager.compat.golden;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.EmbeddedDriver;
import io.forager.compat.golden.Outcome.Verdict;
import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Spark's golden SQL tests must give no wrong answer, and the counts that the manual states. The
 * statements of each verdict are written to a file in the working folder.
 */
class GoldenTest {
  private static final Path MANUAL = Path.of("../../../docs/sql.md");

  @Test
  void givesSparksAnswers(@TempDir Path folder) throws Exception {
    Map<Verdict, List<Outcome>> outcomes =
        replayAll(folder).stream().collect(groupingBy(Outcome::verdict));
    for (Map.Entry<Verdict, List<Outcome>> each : outcomes.entrySet()) {
      System.out.println(each.getKey() + " " + each.getValue().size());
      Files.write(
          Path.of(each.getKey() + ".txt"),
          each.getValue().stream().map(Outcome::toString).toList());
    }

    List<Pattern> deliberate =
        Files.readAllLines(Path.of(GoldenTest.class.getResource("/differences.txt").toURI()))
            .stream()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Pattern::compile)
            .toList();
    assertThat(outcomes.getOrDefault(Verdict.DIFFERENT, List.of()))
        .map(Outcome::toString)
        .filteredOn(line -> deliberate.stream().noneMatch(known -> known.matcher(line).find()))
        .isEmpty();
    assertThat(outcomes.get(Verdict.RIGHT)).size().isGreaterThanOrEqualTo(stated("Spark's answer"));
    assertThat(outcomes.get(Verdict.UNSUPPORTED)).size().isLessThanOrEqualTo(stated("Unsupported"));
  }

  private static int stated(String heading) throws IOException {
    Matcher row =
        Pattern.compile("(?m)^\\| " + heading + ".*\\| ([\\d,]+) \\|$")
            .matcher(Files.readString(MANUAL));
    assertThat(row.find()).as(heading).isTrue();
    return Integer.parseInt(row.group(1).replace(",", ""));
  }

  private static List<Outcome> replayAll(Path folder) throws Exception {
    JarURLConnection entry =
        (JarURLConnection) GoldenTest.class.getResource("/sql-tests").openConnection();
    List<Outcome> outcomes = new ArrayList<>();
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()));
        EmbeddedDriver driver = new EmbeddedDriver(folder.resolve("home"));
        Connection keeper = driver.connect();
        Statement setup = keeper.createStatement()) {
      for (String definition : SharedTables.definitions(jar, folder)) {
        setup.execute(definition);
      }
      List<String> shared = names(setup, "TABLES", 2);
      for (GoldenFile file : GoldenFile.readAll(jar)) {
        if (file.name().matches(System.getProperty("files", ".*"))) {
          try (Connection connection = driver.connect();
              Statement statement = connection.createStatement()) {
            statement.execute("SET TIME ZONE 'America/Los_Angeles'");
            outcomes.addAll(Replay.of(file, statement));
          }
          dropAllBut(shared, setup);
        }
      }
    }
    return outcomes;
  }

  private static void dropAllBut(List<String> shared, Statement statement) throws SQLException {
    for (String kind : List.of("VIEW", "TABLE")) {
      for (String name : names(statement, kind + "S", 2)) {
        if (!shared.contains(name)) {
          statement.execute("DROP " + kind + " `" + name + "`");
        }
      }
    }
    for (String name : names(statement, "DATABASES", 1)) {
      if (!name.equals("default")) {
        statement.execute("DROP DATABASE `" + name + "` CASCADE");
      }
    }
  }

  private static List<String> names(Statement statement, String kind, int column)
      throws SQLException {
    List<String> names = new ArrayList<>();
    try (ResultSet rows = statement.executeQuery("SHOW " + kind)) {
      while (rows.next()) {
        names.add(rows.getString(column));
      }
    }
    return names;
  }
}
