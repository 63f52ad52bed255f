package io.forager.jdbc.internal;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Cancels a connection's work that takes too long. Its thread starts with the first time limit. */
final class Timeouts implements AutoCloseable {

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1,
          task -> {
            Thread thread = new Thread(task, "forager-jdbc-timeout");
            thread.setDaemon(true);
            return thread;
          });

  Timeouts() {
    timer.setRemoveOnCancelPolicy(true);
  }

  /**
   * Runs {@code work}, and calls {@code cancel} if it outlasts {@code seconds}, unless that is 0.
   */
  <T extends @Nullable Object> T call(int seconds, Runnable cancel, Supplier<T> work)
      throws SQLException {
    if (seconds == 0) {
      return SqlErrors.call(work);
    }
    AtomicBoolean expired = new AtomicBoolean();
    Runnable expire =
        () -> {
          expired.set(true);
          cancel.run();
        };
    Future<?> alarm = timer.schedule(expire, seconds, TimeUnit.SECONDS);
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw expired.get()
          ? new SQLTimeoutException("The statement timed out after " + seconds + " s", "57014", e)
          : SqlErrors.translate(e);
    } finally {
      alarm.cancel(false);
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
