package io.forager.compat.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.forager.compat.Forager;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Statements and pipelines that Forager hands to Spark 4, in local mode. */
@Timeout(600)
class EngineTest {
  @TempDir static Path folder;
  private static String home;
  private static Path spark;
  private static Forager server;

  @BeforeAll
  static void start() throws Exception {
    home = "--home=" + folder.resolve("home");
    spark = SparkHome.install(SparkHome.Release.SPARK_4, folder.resolve("spark")).folder();
    server =
        Forager.serve(
            folder, "--conf=forager.spark.master=local[2]", "--conf=forager.spark.home=" + spark);
    sql(
        """
        CREATE USER ann; CREATE SCHEMA main.hr; USE main.hr;
        CREATE TABLE numbers AS SELECT id FROM range(10);
        CREATE TABLE seen (who STRING, total BIGINT);
        CREATE FUNCTION hide(n INT) RETURN 0;
        CREATE FUNCTION reflect(type STRING, method STRING) RETURN '';
        CREATE TABLE masked (n INT MASK hide); INSERT INTO masked VALUES (1234567);
        GRANT USE CATALOG ON CATALOG main TO ann; GRANT USE SCHEMA, SELECT ON SCHEMA main.hr TO ann;
        GRANT MODIFY ON TABLE seen TO ann""");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void runsAScriptAsItsCallerUntilAMaskedTable() throws Exception {
    String script =
        """
        USE main.hr; CREATE TEMPORARY VIEW odd AS SELECT id FROM numbers WHERE id % 2 = 1;
        INSERT INTO seen SELECT current_user(), sum(id) FROM odd;
        SELECT * FROM masked""";
    assertThatIOException()
        .isThrownBy(
            () ->
                Forager.run(
                    Map.of("SPARK_HOME", spark.toString()),
                    "sql",
                    home,
                    "--as=ann",
                    "--engine=spark",
                    "--master=local[2]",
                    "-e",
                    script))
        .withMessageContainingAll("Starting Spark", "row filter or", "gateway")
        .withMessageNotContaining("1234567");
    assertThat(sql("SELECT * FROM main.hr.seen")).endsWith("ann,25\n");
  }

  @Test
  void computesAPipelinesViewsUntilItIsStopped() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("views.sql"),
            """
            CREATE PRIVATE MATERIALIZED VIEW squares AS SELECT id * id AS n FROM numbers;
            CREATE MATERIALIZED VIEW large (CONSTRAINT big EXPECT (n > 50) ON VIOLATION DROP ROW)
              AS SELECT n FROM LIVE.squares;
            CREATE MATERIALIZED VIEW reflected AS SELECT reflect('java.util.UUID', 'randomUUID') AS id;
            CREATE MATERIALIZED VIEW endless AS SELECT max(hash(id)) AS n FROM range(1000000000000000)""");
    pipeline("create", source.toString(), "--target=main.hr", "--set=pipelines.engine=spark");
    pipeline("run", "--no-wait");
    while (!pipeline("events").contains("endless is computed")) {
      assertThat(pipeline("updates")).as(pipeline("logs")).doesNotContain("FAILED");
    }
    pipeline("stop");

    assertThat(pipeline("updates")).contains("CANCELED");
    assertThat(pipeline("logs")).contains("Starting Spark on local[2]", "tasks done");
    assertThat(pipeline("events")).contains("8 rows dropped by big", "cannot use reflect");
    assertThat(sql("SELECT sum(n) FROM main.hr.large")).endsWith("145\n");
  }

  private static String pipeline(String action, String... options)
      throws IOException, InterruptedException {
    return Forager.run(
        Stream.concat(Stream.of("pipeline", action, "on_spark", home), Stream.of(options))
            .toArray(String[]::new));
  }

  private static String sql(String script) throws IOException, InterruptedException {
    return Forager.run("sql", home, "--format=csv", "-e", script);
  }
}
