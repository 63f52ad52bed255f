package io.forager.sql.internal.dataset;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Update;
import io.forager.scan.internal.exec.Engine;
import java.util.Objects;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Waits for updates. On a home that no server runs on, it runs them too. */
public final class UpdateFollower {
  private static final long LONGEST_PAUSE_MILLIS = 100;

  private final DatasetStatements statements;
  private final Engine engine;
  private final @Nullable UpdateQueue queue;
  private final @Nullable UpdateRunner runner;

  /** Fails, before anything is queued, if nothing would run an update. */
  public UpdateFollower(Catalog catalog, Engine engine) {
    this.statements = ServiceSource.of(catalog, DatasetStatements.class);
    this.engine = engine;
    queue =
        catalog instanceof UpdateQueue.Source source && !source.updateQueue().hasResident()
            ? source.updateQueue()
            : null;
    runner =
        queue == null
            ? null
            : ServiceLoader.load(UpdateRunner.class, UpdateRunner.class.getClassLoader())
                .findFirst()
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.UNSUPPORTED,
                            "A refresh needs a running server, or forager-pipelines on the class path"));
  }

  /** Whether an update goes on if no one waits for it. */
  public boolean hasServer() {
    return queue == null;
  }

  /**
   * Returns how an update ended.
   *
   * @param meanwhile called every so often; if it fails, the update is stopped
   */
  public Update.Status await(String updateId, Runnable meanwhile) {
    Thread local = runHere(updateId);
    boolean ended = false;
    try {
      for (long pause = 2; ; pause = Math.min(pause + 1 + pause / 8, LONGEST_PAUSE_MILLIS)) {
        pause(local, pause);
        Update.Status status = statements.status(updateId);
        ended = !status.state().isActive();
        if (ended) {
          return status;
        }
        meanwhile.run();
      }
    } finally {
      if (!ended) {
        statements.cancel(updateId);
      }
      join(local);
    }
  }

  /** Gives an update of someone else's time to end, and runs it if no one else does. */
  public void yieldTo(String updateId) {
    join(runHere(updateId));
    pause(null, LONGEST_PAUSE_MILLIS);
  }

  private @Nullable Thread runHere(String updateId) {
    UpdateLease lease = queue == null ? null : queue.claim(updateId).orElse(null);
    if (lease == null) {
      return null;
    }
    Thread thread =
        new Thread(() -> Objects.requireNonNull(runner).run(lease, engine), "forager-update");
    thread.start();
    return thread;
  }

  private void pause(@Nullable Thread local, long millis) {
    try {
      if (local != null && local.isAlive()) {
        local.join(LONGEST_PAUSE_MILLIS);
        return;
      }
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.failure();
    }
    if (queue != null) {
      queue.tidy();
    }
  }

  private static void join(@Nullable Thread local) {
    boolean interrupted = false;
    while (local != null && local.isAlive()) {
      try {
        local.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Turns the end of an update that has not completed into its error. */
  public static void requireCompleted(Update.Status status) {
    if (status.failure() != null) {
      throw new ForagerException(status.failure().code(), status.failure().message());
    }
    if (status.state() != Update.State.COMPLETED) {
      throw new ForagerException(ErrorCode.CANCELLED, "The update was stopped");
    }
  }
}
