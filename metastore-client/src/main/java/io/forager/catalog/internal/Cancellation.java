package io.forager.catalog.internal;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The wish that one statement stop. A thread carries it while it works for the statement, so that a
 * long loop or a wait can heed it without being handed it.
 */
public final class Cancellation {
  /** Work that may fail in its own way. */
  public interface Wait<T, E extends Exception> {
    T run() throws E;
  }

  private static final ThreadLocal<@Nullable Cancellation> CURRENT = new ThreadLocal<>();

  private final Set<Runnable> waits = new HashSet<>();
  private volatile boolean cancelled;

  /** Throws if this thread's statement is cancelled. */
  public static void check() {
    Cancellation current = CURRENT.get();
    if (current != null && current.cancelled) {
      throw failure();
    }
  }

  public static ForagerException failure() {
    return new ForagerException(ErrorCode.CANCELLED, "The query was cancelled");
  }

  /**
   * Waits for something that {@code abandon} ends. A wait that begins after the cancel is left
   * alone, since it is part of cleaning up.
   */
  public static <T, E extends Exception> T abandoning(Runnable abandon, Wait<T, E> wait) throws E {
    Cancellation current = CURRENT.get();
    if (current == null) {
      return wait.run();
    }
    synchronized (current) {
      current.waits.add(abandon);
    }
    try {
      return wait.run();
    } finally {
      synchronized (current) {
        current.waits.remove(abandon);
      }
    }
  }

  /** Does some of the statement's work on this thread. */
  public <T extends @Nullable Object> T covering(Supplier<T> work) {
    Cancellation outer = CURRENT.get();
    CURRENT.set(this);
    try {
      return work.get();
    } finally {
      CURRENT.set(outer);
    }
  }

  public synchronized void cancel() {
    if (!cancelled) {
      cancelled = true;
      waits.forEach(Runnable::run);
    }
  }
}
