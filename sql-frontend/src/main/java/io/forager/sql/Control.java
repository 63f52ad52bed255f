package io.forager.sql;

import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.exec.Query;
import org.jspecify.annotations.Nullable;

/**
 * Lets other threads watch and stop one statement, from before it starts until its result closes.
 */
public final class Control {
  private volatile boolean cancelled;
  private volatile @Nullable Query query;

  /** Makes the statement fail with {@code CANCELLED}, also if it has not started yet. */
  public void cancel() {
    cancelled = true;
    Query running = query;
    if (running != null) {
      running.cancel();
    }
  }

  /** The size of the files that the statement reads. It grows as each of its scans starts. */
  public long bytesFound() {
    Query running = query;
    return running == null ? 0 : running.progress().found().get();
  }

  /** How much of {@link #bytesFound} has been read or skipped. */
  public long bytesDone() {
    Query running = query;
    return running == null ? 0 : running.progress().done().get();
  }

  void watch(Query started) {
    query = started;
    if (cancelled) {
      throw Cancellation.failure();
    }
  }
}
