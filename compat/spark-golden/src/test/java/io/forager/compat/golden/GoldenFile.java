package io.forager.compat.golden;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One of Spark's test files.
 *
 * @param settings the SET statements that it runs under
 */
record GoldenFile(String name, List<String> settings, List<Case> cases) {
  /** These run outside ANSI mode, in a legacy mode, on another Java, or with Scala's functions. */
  private static final Pattern OTHER_SETUP =
      Pattern.compile("(nonansi|udf|udaf|udtf|timestampNTZ)/.*|.*(\\.java21|legacy|old-behavior)");

  private static final Pattern ERROR = Pattern.compile("(?s)(org\\.apache|java)\\.[\\w.$]+(\n.*)?");

  /** A statement, with the columns and the output that Spark gives. */
  record Case(String sql, String schema, String output) {
    boolean fails() {
      return schema.equals("struct<>") && ERROR.matcher(output).matches();
    }

    /** Whether Spark fails before it reads a row. */
    boolean isRefused() {
      return fails()
          && output.lines().findFirst().orElseThrow().matches(".*(Analysis|Parse|Unsupported).*");
    }
  }

  static List<GoldenFile> readAll(FileSystem jar) throws IOException {
    Path results = jar.getPath("/sql-tests/results");
    List<GoldenFile> files = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(results)) {
      for (Path path : paths.filter(Files::isRegularFile).sorted().toList()) {
        String name = results.relativize(path).toString().replace(".sql.out", "");
        if (!OTHER_SETUP.matcher(name).matches()) {
          Path input = jar.getPath("/sql-tests/inputs", name + ".sql");
          files.add(new GoldenFile(name, settings(input), cases(Files.readString(path))));
        }
      }
    }
    return files;
  }

  private static List<String> settings(Path input) throws IOException {
    return Files.readAllLines(input).stream()
        .filter(line -> line.startsWith("--SET "))
        .map(line -> line.substring("--".length()))
        .toList();
  }

  private static List<Case> cases(String text) {
    String[] parts = text.split("(?m)^-- !query.*\n", -1);
    List<Case> cases = new ArrayList<>();
    for (int i = 1; i + 2 < parts.length; i += 3) {
      cases.add(new Case(parts[i].strip(), parts[i + 1].strip(), parts[i + 2].stripTrailing()));
    }
    return cases;
  }
}
