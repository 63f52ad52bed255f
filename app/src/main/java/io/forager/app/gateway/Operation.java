package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.sql.Control;
import io.forager.sql.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A statement or a catalog call: queued, running, and then finished with a result, or stopped. */
final class Operation {
  private static final Logger LOG = LoggerFactory.getLogger(Operation.class);

  static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);

  interface Work {
    Result start(Control control);
  }

  /** How an operation stands at one moment. A time of zero has not come yet. */
  record Status(
      TOperationState state,
      @Nullable ForagerException failure,
      @Nullable List<Field> columns,
      long startedMillis,
      long endedMillis) {
    boolean hasRows() {
      return columns != null && !columns.isEmpty();
    }

    boolean isOver() {
      return state != TOperationState.PENDING_STATE && state != TOperationState.RUNNING_STATE;
    }
  }

  private record Stop(TOperationState state, ForagerException reason) {}

  private final Handle handle = Handle.random();
  private final ClientSession session;
  private final Duration timeout;
  private final List<String> log = new ArrayList<>();
  private int logPosition;
  private Status status = new Status(TOperationState.PENDING_STATE, null, null, 0, 0);
  private final Control control = new Control();
  private @Nullable Cursor cursor;
  private @Nullable Stop stop;
  private volatile long usedNanos = System.nanoTime();
  private final AtomicInteger fetches = new AtomicInteger();

  Operation(ClientSession session, Duration timeout) {
    this.session = session;
    this.timeout = timeout;
    note("Statement " + handle + " is queued");
  }

  Handle handle() {
    return handle;
  }

  ClientSession session() {
    return session;
  }

  /** Bounds the wait for the first rows, and then each fetch. Zero is none. */
  Duration timeout() {
    return timeout;
  }

  /** Does the work on this thread, unless the operation was stopped first. */
  void run(Work work, Consumer<Cursor> admission) {
    if (!begin()) {
      return;
    }
    Cursor rows = null;
    try {
      rows = new Cursor(work.start(control));
      admission.accept(rows);
      finish(rows);
    } catch (RuntimeException | Error e) {
      if (rows != null) {
        rows.close();
      }
      fail(e);
    }
  }

  private synchronized boolean begin() {
    if (status.isOver()) {
      return false;
    }
    status = new Status(TOperationState.RUNNING_STATE, null, null, System.currentTimeMillis(), 0);
    note("Running");
    return true;
  }

  /** A change that was made is reported as made, even if a cancel was on its way. */
  private synchronized void finish(Cursor rows) {
    if (stop != null && rows.isStreaming()) {
      throw stop.reason;
    }
    stop = null;
    cursor = rows;
    end(TOperationState.FINISHED_STATE, null);
    note(
        "Finished in "
            + (status.endedMillis - status.startedMillis)
            + " ms"
            + (rows.isStreaming() ? "; further rows are computed as they are fetched" : ""));
  }

  private synchronized ForagerException fail(Throwable thrown) {
    Stop outcome = stop != null ? stop : new Stop(TOperationState.ERROR_STATE, explain(thrown));
    end(outcome.state, outcome.reason);
    note(outcome.reason.getMessage());
    return outcome.reason;
  }

  private void end(TOperationState state, @Nullable ForagerException failure) {
    List<Field> columns = cursor == null ? null : cursor.columns();
    status = new Status(state, failure, columns, status.startedMillis, System.currentTimeMillis());

    touch();
    notifyAll();
  }

  static ForagerException explain(Throwable thrown) {
    if (thrown instanceof ForagerException known) {
      return known;
    }
    LOG.error("A call to the gateway failed", thrown);
    return thrown instanceof OutOfMemoryError
        ? new ForagerException(ErrorCode.OUT_OF_MEMORY, "The server ran out of memory", thrown)
        : new ForagerException(ErrorCode.INTERNAL, "Internal error: " + thrown, thrown);
  }

  void cancel() {
    stop(TOperationState.CANCELED_STATE, "The statement was cancelled");
  }

  void timeOut() {
    stop(
        TOperationState.TIMEDOUT_STATE,
        "The statement timed out after " + timeout.toMillis() + " ms");
  }

  /** Ends whatever work is left. A result that has been computed to its end stays as it is. */
  void stop(TOperationState state, String reason) {
    Cursor rows;
    synchronized (this) {
      if (stop != null || (status.isOver() && !isStreaming())) {
        return;
      }
      stop = new Stop(state, new ForagerException(ErrorCode.CANCELLED, reason));
      rows = cursor;
      control.cancel();
      if (status.state != TOperationState.RUNNING_STATE) {
        fail(stop.reason);
      }
    }
    if (rows != null) {
      rows.close();
    }
  }

  /** Waits until the operation is over, but no longer than {@code patience}. */
  synchronized Status await(Duration patience) {
    long deadline = System.nanoTime() + patience.toNanos();
    try {
      for (long left = patience.toNanos();
          !status.isOver() && left > 0;
          left = deadline - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return status;
  }

  /** Waits for the result, or throws why there is none. */
  Cursor result() {
    // While a client waits, it is not idle.
    fetches.incrementAndGet();
    try {
      synchronized (this) {
        await(FOR_EVER);
        if (status.failure != null) {
          throw status.failure;
        }
        if (cursor == null) {
          throw new ForagerException(ErrorCode.CANCELLED, "The server is stopping");
        }
        return cursor;
      }
    } finally {
      fetches.decrementAndGet();
    }
  }

  Page fetch(boolean fromStart, long maxRows) {
    Cursor rows = result();
    if (fromStart) {
      rows.rewind();
    }
    fetches.incrementAndGet();
    try {
      Page page = rows.next(maxRows);
      // A cursor that was closed meanwhile must not pass for one that has ended.
      result();
      return page;
    } catch (RuntimeException | Error e) {
      rows.close();
      throw fail(e);
    } finally {
      touch();
      fetches.decrementAndGet();
    }
  }

  /** The lines that the client has not seen yet. */
  synchronized List<String> log(boolean fromStart) {
    List<String> lines = List.copyOf(log.subList(fromStart ? 0 : logPosition, log.size()));
    logPosition = log.size();
    return lines;
  }

  /** From 0 to 1. */
  synchronized double progress() {
    return status.isOver() ? 1 : (double) control.bytesDone() / Math.max(1, control.bytesFound());
  }

  synchronized boolean isStreaming() {
    return cursor != null && cursor.isStreaming();
  }

  void touch() {
    usedNanos = System.nanoTime();
  }

  /** How long the client has asked nothing of it. Zero while it works. */
  synchronized Duration idleTime() {
    return fetches.get() > 0 || !status.isOver()
        ? Duration.ZERO
        : Duration.ofNanos(System.nanoTime() - usedNanos);
  }

  private synchronized void note(String line) {
    log.add("INFO  : " + line);
  }
}
