package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertFails;
import static io.forager.pipelines.TestHome.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.pipeline.Update.State;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.admin.Backups;
import io.forager.metastore.internal.admin.HomeDatabase;
import io.forager.metastore.internal.operations.Periods;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Updates that a server runs, alone or beside another. */
@SuppressWarnings("try") // A server only has to be running.
class ServerTest extends InSchemas {
  private static final String STREAM = "CREATE STREAMING TABLE s AS SELECT * FROM STREAM t";
  private static final String ENDLESS =
      "CREATE MATERIALIZED VIEW v AS SELECT max(hash(id, n)) AS h FROM range(100000000000), t";

  private boolean holds(String table, int count) {
    return admin.sql("SHOW TABLES LIKE '" + table + "'").size() == 1 && rows(table).size() == count;
  }

  @Test
  void aStopEndsTheUpdateAndOnlyOneIsActive() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    String id = pipeline(ENDLESS);
    try (UpdateServer server = UpdateServer.start(admin.warehouse)) {
      String update = admin.pipelines.start(id, UpdateRequest.NORMAL);
      await(() -> admin.events(id, update).contains("is computed from"));
      assertFails(() -> admin.run(id), ErrorCode.CONFLICT, update);
      admin.pipelines.stop(id);
      assertThat(admin.follow(update).state()).isEqualTo(State.CANCELED);
      assertThat(admin.pipelines.get(id).state()).isEqualTo(Pipeline.State.IDLE);
      assertThat(admin.sql("SHOW TABLES LIKE 'v'")).isEmpty();
    }
  }

  @Test
  void aScheduleStartsUpdates() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    try (UpdateServer server = UpdateServer.start(admin.warehouse)) {
      admin.sql(
          "CREATE MATERIALIZED VIEW v SCHEDULE CRON '* * * * * ?' AS TABLE t; INSERT INTO t VALUES (2)");
      await(() -> holds("v", 2));
      admin.sql("REFRESH MATERIALIZED VIEW v; DROP MATERIALIZED VIEW v");
    }
  }

  @Test
  void aContinuousPipelineOutlivesEditsAndServersUntilItIsStopped() {
    admin.sql("CREATE TABLE t AS SELECT 1 AS n");
    PipelineSpec spec =
        admin
            .spec(schema, STREAM)
            .withTrigger(true, null)
            .withConfiguration(Map.of("pipelines.trigger.interval", "20 ms"));
    String id = admin.pipelines.create(spec, Saving.PLAIN).id();
    try (UpdateServer server = UpdateServer.start(admin.warehouse)) {
      await(() -> holds("s", 1));
      admin.sql("INSERT INTO t VALUES (2)");
      await(() -> holds("s", 2));
      assertThat(admin.pipelines.updates(id, null, 10)).hasSize(1);
      admin.rewrite(id, STREAM + "; CREATE MATERIALIZED VIEW v AS TABLE s");
      await(() -> holds("v", 2));
    }
    admin.sql("INSERT INTO t VALUES (3)");
    try (UpdateServer server = UpdateServer.start(admin.warehouse)) {
      await(() -> holds("v", 3));
      admin.pipelines.stop(id);
      await(() -> admin.pipelines.get(id).state() == Pipeline.State.IDLE);
      assertThat(admin.pipelines.get(id).dueMillis()).isZero();
    }
    assertThat(rows("s")).containsExactly("1", "2", "3");
  }

  @Test
  void ofTwoServersOneRunsEachUpdate(@TempDir Path folder) {
    Map<String, String> shared = sharing(folder, "15s");
    try (TestHome first = new TestHome(folder.resolve("a"), shared);
        TestHome second = new TestHome(folder.resolve("b"), shared);
        UpdateServer one = UpdateServer.start(first.admin.warehouse);
        UpdateServer other = UpdateServer.start(second.admin.warehouse)) {
      first.admin.sql("CREATE TABLE t (n INT)");
      String id = first.admin.create("hive.default", STREAM);
      for (int n = 0; n < 6; n++) {
        first.admin.sql("INSERT INTO t VALUES (" + n + ")");
        assertThat((n % 2 == 0 ? first : second).admin.run(id))
            .containsOnlyOnce("INITIALIZING")
            .containsOnlyOnce("1 row written");
      }
      assertThat(second.admin.sql("SELECT count(*), sum(n) FROM s")).containsExactly("6 15");
    }
  }

  @Test
  void aRunnerThatHasLostItsLeaseCannotCommit(@TempDir Path folder) {
    Map<String, String> shared = sharing(folder, "1s");
    try (TestHome first = new TestHome(folder.resolve("a"), shared);
        TestHome second = new TestHome(folder.resolve("b"), sharing(folder, "15s"))) {
      second.admin.sql("CREATE TABLE t AS SELECT 1 AS n");
      String id = second.admin.create("hive.default", STREAM);
      second.admin.run(id);
      String stalled = second.admin.pipelines.start(id, UpdateRequest.NORMAL);
      UpdateLease lease = queue(second).claim(stalled).orElseThrow();
      assertThat(queue(first).claim(stalled)).isEmpty();
      Commits commits = ServiceSource.of(lease.catalog(), Commits.class);
      String write = commits.begin(TableName.of("default", "s")).id();
      long version = commits.takeTurn(write, List.of()).turn().version();
      await(
          () -> {
            queue(first).tidy();
            return !lease.isWanted();
          });
      assertThat(first.admin.pipelines.update(id, stalled).state()).isEqualTo(State.FAILED);
      assertFails(
          () -> commits.commit(write, version, new Commits.Changes("INSERT", List.of(), Map.of())),
          ErrorCode.CANCELLED,
          "lease");
    }
  }

  @Test
  void aBackupCarriesPipelinesAndCheckpoints(@TempDir Path folder) throws IOException {
    Map<String, String> settings =
        Map.of(Metastore.WAREHOUSE, "file:" + folder.resolve("warehouse"));
    String id;
    try (TestHome old = new TestHome(folder.resolve("old"), settings)) {
      old.admin.sql("CREATE TABLE t AS SELECT 1 AS n");
      id = old.admin.create("hive.default", STREAM);
      old.admin.run(id);
      Backups.write(HomeDatabase.of(old.folder, settings), folder.resolve("backup"));
    }
    Backups.restore(
        HomeDatabase.of(folder.resolve("new"), settings), folder.resolve("backup"), false);
    try (TestHome restored = new TestHome(folder.resolve("new"), settings)) {
      restored.admin.sql("INSERT INTO t VALUES (2)");
      assertThat(restored.admin.run(id)).contains("takes 1 new file");
      assertThat(restored.admin.pipelines.updates(id, null, 10)).hasSize(2);
      assertThat(restored.admin.files.list("/Users/admin")).hasSize(1);
    }
  }

  private static UpdateQueue queue(TestHome server) {
    return ((UpdateQueue.Source) server.admin.warehouse.catalog()).updateQueue();
  }

  private static Map<String, String> sharing(Path folder, String lease) {
    return Map.of(
        Metastore.DATABASE_URL, "jdbc:sqlite:" + folder.resolve("shared.db"),
        Metastore.WAREHOUSE, "file:" + folder.resolve("warehouse"),
        Periods.LEASE, lease);
  }
}
