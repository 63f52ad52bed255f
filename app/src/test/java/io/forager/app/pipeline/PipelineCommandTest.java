package io.forager.app.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.app.Run;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A pipeline's life on a home that no server runs on. */
class PipelineCommandTest {
  private static final String SOURCE =
      """
      \uFEFF-- Saved on Windows\r
      CREATE OR REFRESH STREAMING TABLE raw (CONSTRAINT positive EXPECT (n > 0) ON VIOLATION DROP ROW)\r
      AS SELECT * FROM STREAM read_files('${landing}', format => 'csv')\r
      -- COMMAND ----------\r
      CREATE OR REFRESH MATERIALIZED VIEW total AS SELECT sum(n) AS n, :unit AS unit FROM raw;\r
      """;

  @TempDir private Path folder;

  @Test
  void isCreatedRunSharedAndDeleted() throws IOException {
    Path landing = Files.createDirectory(folder.resolve("landing"));
    Files.writeString(landing.resolve("a.csv"), "n\n1\n2\n-5\n");
    String source = Files.writeString(folder.resolve("sales.sql"), SOURCE).toString();
    // An open warehouse keeps the home's database open between the commands.
    try (Warehouse warehouse = Warehouse.embedded(folder.resolve("home"))) {
      succeed("sql", "-e", "CREATE USER bob");
      String id =
          succeed(
                  "pipeline",
                  "create",
                  "sales",
                  source,
                  "--target=shop",
                  "--set=landing=" + landing,
                  "--set=unit=kg")
              .output()
              .strip();

      assertThat(succeed("pipeline", "run", "sales").errors())
          .contains("1 row dropped by positive", "is COMPLETED");
      assertThat(succeed("pipeline", "run", id, "--refresh=total", "--parameter=unit=g").errors())
          .doesNotContain("shop.raw");
      assertThat(succeed("sql", "-e", "TABLE shop.total", "--format=csv").output())
          .isEqualTo("n,unit\n3,g\n");
      assertThat(succeed("pipeline", "show", "sales", "--format=csv").output())
          .contains(
              "shop.raw,streaming table," + landing + ",2,",
              "shop.total,materialized view,shop.raw,1,");
      assertThat(succeed("pipeline", "updates", "sales", "--format=jsonl").output())
          .hasLineCount(2);
      assertThat(succeed("pipeline", "events", "sales").output())
          .contains("admin created the pipeline");
      assertThat(succeed("pipeline", "logs", "sales").output()).contains("Runs as admin");

      succeed("pipeline", "share", "sales", "bob", "can_view");
      assertThat(succeed("pipeline", "list", "--as=bob").output()).contains(id);
      fail("CAN_RUN", "pipeline", "run", "sales", "--as=bob");
      fail("operator", "pipeline", "set-owner", "sales", "bob", "--force=mine", "--as=bob");
      succeed("pipeline", "unshare", "sales", "bob");
      fail("no pipeline named sales", "pipeline", "show", "sales", "--as=bob");
      succeed("pipeline", "set-owner", "sales", "bob", "--force=The owner has left");
      assertThat(succeed("pipeline", "permissions", "sales", "--format=csv").output())
          .contains("bob,user,IS_OWNER");

      succeed("pipeline", "edit", "sales", "--every=2h");
      assertThat(Pipelines.of(warehouse.catalog()).get(id).dueMillis()).isPositive();
      fail("needs a server", "pipeline", "run", "sales", "--no-wait");
      Files.writeString(landing.resolve("a.csv"), "n\n1\n");
      fail("full refresh", "pipeline", "run", "sales");
      succeed("pipeline", "run", "sales", "--full-refresh");
      succeed("pipeline", "delete", "sales");
      assertThat(warehouse.catalog().tableNames(DatabaseName.of("shop"))).isEmpty();
    }
  }

  private Run run(String... arguments) {
    return Run.of(
        Stream.concat(Stream.of(arguments), Stream.of("--home=" + folder.resolve("home")))
            .toArray(String[]::new));
  }

  private Run succeed(String... arguments) {
    Run run = run(arguments);
    assertThat(run.status()).as(run.errors()).isZero();
    return run;
  }

  private void fail(String words, String... arguments) {
    Run run = run(arguments);
    assertThat(run.status()).as(run.errors()).isOne();
    assertThat(run.errors()).contains(words);
  }
}
