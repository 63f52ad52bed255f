package io.forager.compat.manual;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.Forager;
import io.forager.testing.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each page's examples in order, on a new home. Every one must succeed. */
class ManualTest {
  private static final Path CHECKOUT =
      Path.of(Forager.command().get(0)).normalize().getParent().getParent();

  /** The examples that need more than a home, by a text in them, and what tries them instead. */
  private static final Map<String, String> ELSEWHERE =
      Map.ofEntries(
          entry("mvn verify", ".ci/run"),
          entry("mvn -Prelease", "distribution/check"),
          entry("demo --serve", "ConsoleTest"),
          entry("beeline", "compat/hive2-jdbc"),
          entry("hive-metastore:9083", "MigrationTest"),
          entry("WorkspaceClient", "SdkPipelinesTest"),
          entry("spark://master", "compat/spark-connector"),
          entry("spark-sql", "compat/spark-connector"),
          entry("kinit", "compat/kerberos"),
          entry("s3a://", "compat/s3"),
          entry("systemctl", "nothing: it changes the machine"),
          entry("hdfs dfs", "nothing: these are Hadoop's commands"),
          entry("privilege, …", "nothing: it is syntax"),
          entry("[IF NOT EXISTS]", "nothing: it is syntax"));

  private static LocalPostgres postgres;

  @BeforeAll
  static void start() throws IOException {
    postgres = new LocalPostgres();
  }

  @AfterAll
  static void stop() throws IOException {
    postgres.close();
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> manual = Files.list(CHECKOUT.resolve("docs"))) {
      return Stream.concat(Stream.of(CHECKOUT.resolve("README.md")), manual.sorted())
          .filter(Files::isRegularFile)
          .toList();
    }
  }

  static List<Named<Path>> pagesToRun() throws IOException {
    List<Named<Path>> pages = new ArrayList<>();
    for (Path page : pages()) {
      if (!runnable(page).isEmpty()) {
        pages.add(Named.of(page.getFileName().toString(), page));
      }
    }
    return pages;
  }

  private static List<Example> runnable(Path page) throws IOException {
    return Example.in(page).stream()
        .filter(example -> ELSEWHERE.keySet().stream().noneMatch(example.text()::contains))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pagesToRun")
  void theExamplesRun(Path page, @TempDir Path folder) throws Exception {
    try (Reader reader = new Reader(CHECKOUT, folder, postgres)) {
      reader.prepareFor(page);
      for (Example example : runnable(page)) {
        reader.follow(example);
      }
    }
  }

  @Test
  void eachLinkLeadsSomewhere() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      broken.addAll(Links.brokenIn(page));
    }
    assertThat(broken).isEmpty();
  }
}
