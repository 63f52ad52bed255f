package io.forager.pipelines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.scan.ColumnBatch;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import io.forager.sql.internal.dataset.UpdateFollower;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A home, and the principals who act in it. */
final class TestHome implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  final Path folder;
  final User admin;
  private final Map<String, String> settings;
  private final Map<String, User> users = new HashMap<>();

  TestHome(Path folder) {
    this(folder, Map.of());
  }

  TestHome(Path folder, Map<String, String> settings) {
    this.folder = folder;
    this.settings = settings;
    admin = as(Principal.ADMIN);
  }

  User as(String name) {
    return users.computeIfAbsent(
        name,
        key ->
            new User(
                name,
                Warehouse.builder()
                    .settings(settings)
                    .setting(HomeSignIn.ACT_AS, name)
                    .embedded(folder)));
  }

  @Override
  public void close() {
    users.values().forEach(user -> user.warehouse.close());
  }

  static void assertFails(ThrowingCallable action, ErrorCode code, String... words) {
    assertThatThrownBy(action)
        .isInstanceOfSatisfying(
            ForagerException.class,
            error -> {
              assertThat(error.code()).as(error.getMessage()).isEqualTo(code);
              assertThat(error.getMessage()).contains(words);
            });
  }

  static void assertDenied(ThrowingCallable action, String words) {
    assertFails(action, ErrorCode.PERMISSION_DENIED, "PERMISSION_DENIED", words);
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(System.nanoTime() - deadline).as("the time waited").isNegative();
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
  }

  /** Makes a file appear whole, as a landing folder needs. */
  static void land(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Path draft = Files.writeString(file.resolveSibling("." + file.getFileName()), text);
    Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
  }

  /** One principal's session. */
  static final class User {
    final String name;
    final Warehouse warehouse;
    final Pipelines pipelines;
    final SourceFiles files;
    private final Session session;

    User(String name, Warehouse warehouse) {
      this.name = name;
      this.warehouse = warehouse;
      session = new Session(warehouse);
      pipelines = Pipelines.of(warehouse.catalog());
      files = ServiceSource.of(warehouse.catalog(), SourceFiles.class);
    }

    /** Runs statements, and returns the last one's rows with spaces between their values. */
    List<String> sql(String script) {
      List<String> rows = new ArrayList<>();
      for (SqlText statement : SqlText.split(script)) {
        rows.clear();
        try (Result result = session.execute(statement, List.of())) {
          for (ColumnBatch shown : result) {
            Batch batch = VectorBatch.unwrap(shown);
            for (int i = 0; i < batch.size(); i++) {
              int row = i;
              rows.add(
                  IntStream.range(0, result.columns().size())
                      .mapToObj(
                          column ->
                              String.valueOf(
                                  Values.get(
                                      result.columns().get(column).type(),
                                      batch.column(column),
                                      row)))
                      .collect(Collectors.joining(" ")));
            }
          }
        }
      }
      return rows;
    }

    PipelineSpec spec(String target, String source) {
      String path = "/Users/" + name + "/" + UUID.randomUUID() + ".sql";
      files.put(path, source, false);
      String[] parts = target.split("\\.", -1);
      return PipelineSpec.of(
          path, new DatabaseName(parts[0], parts[1]), List.of(PipelineSpec.Library.file(path)));
    }

    String create(String target, String source) {
      return pipelines.create(spec(target, source), Saving.PLAIN).id();
    }

    void rewrite(String pipeline, String source) {
      files.put(pipelines.get(pipeline).spec().libraries().get(0).path(), source, true);
    }

    /** Runs an update, and fails as it does. Returns the messages of its events. */
    String run(String pipeline, UpdateRequest request) {
      String update = pipelines.start(pipeline, request);
      UpdateFollower.requireCompleted(follow(update));
      return events(pipeline, update);
    }

    String run(String pipeline) {
      return run(pipeline, UpdateRequest.NORMAL);
    }

    Update.Status follow(String update) {
      return new UpdateFollower(warehouse.catalog(), Engine.of(warehouse)).await(update, () -> {});
    }

    String events(String pipeline, String update) {
      return pipelines.events(pipeline, PipelineEvent.Filter.after(update, 0)).stream()
          .map(PipelineEvent::message)
          .collect(Collectors.joining("\n"));
    }

    /** What the last update did to a pipeline's dataset. */
    Dataset.Refresh refresh(String pipeline, String dataset) {
      return pipelines.datasets(pipeline).stream()
          .filter(each -> each.name().name().equals(dataset))
          .findFirst()
          .orElseThrow()
          .refresh();
    }
  }
}
