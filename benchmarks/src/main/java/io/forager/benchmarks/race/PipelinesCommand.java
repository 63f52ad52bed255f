package io.forager.benchmarks.race;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.pipelines.UpdateServer;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.Session;
import io.forager.sql.internal.dataset.UpdateFollower;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times what an update costs when little or nothing is new. */
@Command(
    name = "pipelines",
    description =
        "Times updates with nothing new, and with one new file among many, in a server's way.")
public final class PipelinesCommand implements Callable<Integer> {
  private static final String SOURCE_PATH = "/Shared/events.sql";
  private static final String SOURCE =
      """
      CREATE OR REFRESH STREAMING TABLE bronze AS SELECT * FROM STREAM %s;
      CREATE OR REFRESH STREAMING TABLE silver (CONSTRAINT known EXPECT (id >= 0) ON VIOLATION DROP ROW)
        AS SELECT id, kind FROM STREAM bronze;
      CREATE OR REFRESH MATERIALIZED VIEW gold AS SELECT kind, count(*) AS events FROM silver GROUP BY kind""";

  @Option(names = "--files", split = ",", description = "How many files the source starts with.")
  private int[] sizes = {10, 10_000};

  @Option(names = "--runs", description = "Timed updates of each kind, after as many untimed ones.")
  private int runs = 9;

  @Override
  @SuppressWarnings("try") // The server only has to be running.
  public Integer call() throws IOException {
    Path folder = Files.createTempDirectory("forager-pipelines");
    try (Warehouse warehouse = Warehouse.embedded(folder.resolve("home"));
        UpdateServer server = UpdateServer.start(warehouse)) {
      System.out.println("source    files  first update  nothing new  one new file  files read");
      for (int files : sizes) {
        for (String kind : List.of("folder", "table")) {
          new Trial(warehouse, kind, Files.createDirectory(folder.resolve(kind + files)))
              .run(files);
        }
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return 0;
  }

  /** A pipeline of three datasets, on a folder or on a table over it. */
  private final class Trial {
    private final Warehouse warehouse;
    private final Pipelines pipelines;
    private final String kind;
    private final Path landing;
    private final String id;
    private int landed;

    Trial(Warehouse warehouse, String kind, Path landing) {
      this.warehouse = warehouse;
      this.kind = kind;
      this.landing = landing;
      String name = landing.getFileName().toString();
      String source = "read_files('" + landing + "', format => 'json')";
      if (kind.equals("table")) {
        source = "default." + name;
        new Session(warehouse)
            .execute(
                "CREATE EXTERNAL TABLE %s (id BIGINT, kind STRING) STORED AS JSONFILE LOCATION '%s'"
                    .formatted(source, landing))
            .close();
      }
      String path = SOURCE_PATH.replace("events", name);
      ServiceSource.of(warehouse.catalog(), SourceFiles.class)
          .put(path, SOURCE.formatted(source), false);
      pipelines = Pipelines.of(warehouse.catalog());
      id =
          pipelines
              .create(
                  PipelineSpec.of(
                      name, DatabaseName.of(name), List.of(PipelineSpec.Library.file(path))),
                  Pipelines.Saving.PLAIN)
              .id();
    }

    void run(int files) throws IOException {
      land(files);
      double first = update();
      double idle = medianUpdate(0);
      double added = medianUpdate(1);
      List<Dataset> datasets = pipelines.datasets(id);
      if (Objects.requireNonNull(datasets.get(1).refresh()).rows() != landed) {
        throw new IllegalStateException("Rows were lost or repeated: " + datasets);
      }
      System.out.printf(
          "%-7s%,8d%,11.0f ms%10.1f ms%11.1f ms%12d%n",
          kind,
          files,
          first,
          idle,
          added,
          Objects.requireNonNull(datasets.get(0).refresh()).filesRead());
    }

    private double medianUpdate(int newFiles) throws IOException {
      double[] millis = new double[runs];
      for (int round = -runs; round < runs; round++) {
        land(newFiles);
        millis[Math.max(round, 0)] = update();
      }
      return Race.median(millis);
    }

    private void land(int files) throws IOException {
      for (int last = landed + files; landed < last; landed++) {
        Files.writeString(
            landing.resolve(landed + ".json"),
            "{\"id\": %d, \"kind\": \"k%d\"}\n".formatted(landed, landed % 7));
      }
    }

    /** From the request until the caller knows that the update has completed. */
    private double update() {
      long start = System.nanoTime();
      UpdateFollower.requireCompleted(
          new UpdateFollower(warehouse.catalog(), Engine.of(warehouse))
              .await(pipelines.start(id, UpdateRequest.NORMAL), () -> {}));
      return (System.nanoTime() - start) / 1e6;
    }
  }
}
