package io.forager.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A process that updates without pause is killed, again and again. */
class CrashTest {
  private static final int KILLS = Integer.getInteger("forager.test.kills", 4);
  private static final int ROWS_PER_FILE = 40;

  /** Adds a file and runs an update, forever. It prints a line as each update begins. */
  public static void main(String[] arguments) throws IOException {
    TestHome home = new TestHome(Path.of(arguments[0]));
    Path landing = Path.of(arguments[1]);
    for (long file = count(landing); ; file++) {
      TestHome.land(
          landing.resolve(file + ".csv"),
          LongStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)
              .mapToObj(Long::toString)
              .collect(Collectors.joining("\n", "id\n", "\n")));
      System.out.println(file);
      home.admin.run(arguments[2]);
    }
  }

  @Test
  void noRowIsLostOrRepeated(@TempDir Path folder) throws Exception {
    Path home = folder.resolve("home");
    Path landing = Files.createDirectory(folder.resolve("landing"));
    String id;
    try (TestHome first = new TestHome(home)) {
      id =
          first.admin.create(
              "hive.default",
              """
          CREATE STREAMING TABLE bronze PARTITIONED BY (part)
            AS SELECT id, id %% 4 AS part FROM STREAM read_files('%s', format => 'csv', schema => 'id BIGINT');
          CREATE STREAMING TABLE silver AS SELECT * FROM STREAM bronze;
          CREATE MATERIALIZED VIEW gold PARTITIONED BY (part) AS SELECT part, count(*) AS n FROM bronze GROUP BY part"""
                  .formatted(landing));
    }
    Random random = new Random(9);
    for (int kill = 0; kill < KILLS; kill++) {
      killDuringAnUpdate(List.of(home.toString(), landing.toString(), id), random);
      try (TestHome survivor = new TestHome(home)) {
        for (String table : List.of("bronze", "silver")) {
          assertThat(
                  survivor.admin.sql(
                      "SELECT count(*) = count(DISTINCT id), count(*) = max(id) + 1, count(*) %% %d FROM %s"
                          .formatted(ROWS_PER_FILE, table)))
              .as("%s after kill %d", table, kill)
              .containsExactly("true true 0");
        }
      }
    }
    try (TestHome last = new TestHome(home)) {
      last.admin.run(id);
      long rows = count(landing) * ROWS_PER_FILE;
      assertThat(
              last.admin.sql(
                  "SELECT count(*), count(DISTINCT id), (SELECT sum(n) FROM gold) FROM silver"))
          .containsExactly(rows + " " + rows + " " + rows);
      assertThat(last.admin.events(id, null)).as("some kill hit an update").contains("has died");
    }
  }

  /**
   * The second update tells how long one takes, and the kill falls within that time of the third's
   * start.
   */
  private static void killDuringAnUpdate(List<String> arguments, Random random)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                CrashTest.class.getName()));
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (BufferedReader lines = process.inputReader()) {
      long[] starts = new long[3];
      for (int update = 0; update < starts.length; update++) {
        assertThat(lines.readLine()).isNotNull();
        starts[update] = System.nanoTime();
      }
      TimeUnit.NANOSECONDS.sleep(
          (long) ((0.1 + 0.7 * random.nextDouble()) * (starts[2] - starts[1])));
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  private static long count(Path landing) throws IOException {
    try (Stream<Path> files = Files.list(landing)) {
      return files.filter(file -> !file.getFileName().toString().startsWith(".")).count();
    }
  }
}
