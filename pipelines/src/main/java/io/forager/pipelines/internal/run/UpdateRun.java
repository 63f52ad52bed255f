package io.forager.pipelines.internal.run;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.Update.State;
import io.forager.catalog.pipeline.Update.Status;
import io.forager.pipelines.internal.flow.Workplace;
import io.forager.scan.internal.exec.Engine;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One update: a round over the pipeline's datasets or, in continuous mode, one after another. */
public final class UpdateRun {
  private static final Logger LOG = LoggerFactory.getLogger(UpdateRun.class);
  private static final long WATCH_MILLIS = 100;
  private static final int REPORTS_PER_LEASE = 5;

  private final UpdateLease lease;
  private final Engine engine;
  private final Journal journal;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile @Nullable Workplace workplace;

  public UpdateRun(UpdateLease lease, Engine engine) {
    this.lease = lease;
    this.engine = engine;
    this.journal = new Journal(lease);
  }

  /** Returns once the metastore has been told how the update ended. */
  public void run() {
    Thread watcher = new Thread(this::watch, "forager-update-lease");
    watcher.setDaemon(true);
    watcher.start();
    Status status;
    try {
      status = rounds();
    } catch (RuntimeException | VirtualMachineError e) {
      status = new Status(State.FAILED, journal.failure("", e));
    } catch (InterruptedException e) {
      stop();
      status = Status.of(State.CANCELED);
    } finally {
      ended.countDown();
    }
    // The metastore makes this CANCELED if the stop came from there.
    if (stopped.getCount() == 0 && status.state() != State.COMPLETED) {
      status = Status.failed(ErrorCode.CANCELLED, "The server was stopped during the update");
    }
    try {
      journal.flush(status);
      watcher.join();
    } catch (ForagerException e) {
      LOG.warn("Cannot record the end of update {}: {}", lease.update().id(), e.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Safe from any thread. */
  public void stop() {
    stopped.countDown();
    Workplace current = workplace;
    if (current != null) {
      current.cancel();
    }
  }

  private Status rounds() throws InterruptedException {
    Update update = lease.update();
    Catalog catalog = lease.catalog();
    journal.log(
        "Runs as " + catalog.permissions().identity().name() + ", with " + update.request());
    boolean repeats = update.spec().continuous() && !update.request().validateOnly();
    for (boolean first = true; ; first = false) {
      Configuration configuration = Configuration.resolve(update, catalog, journal.redaction());
      try (Workplace place =
          new Workplace(engine, catalog, update, configuration.values(), journal::log)) {
        workplace = place;
        place.session().redactWith(journal.redaction());
        if (stopped.getCount() == 0) {
          place.cancel();
        }
        Update.Failure failure = new Round(lease, place, journal, first).run();
        if (failure != null || !repeats) {
          return new Status(failure == null ? State.COMPLETED : State.FAILED, failure);
        }
      }
      if (stopped.await(configuration.triggerInterval().toMillis(), TimeUnit.MILLISECONDS)) {
        return Status.of(State.CANCELED);
      }
    }
  }

  /** Keeps the lease, and stops the update when the metastore no longer wants it. */
  private void watch() {
    long reported = System.nanoTime();
    try {
      while (!ended.await(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
        try {
          if (!lease.isWanted()) {
            stop();
          }
          if (TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - reported)
              > lease.leaseMillis() / REPORTS_PER_LEASE) {
            journal.flush(null);
            reported = System.nanoTime();
          } else {
            journal.flushIfAny();
          }
        } catch (ForagerException e) {
          // If the lease is lost, the next commit says so.
          LOG.debug("Update {} missed a heartbeat", lease.update().id(), e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
