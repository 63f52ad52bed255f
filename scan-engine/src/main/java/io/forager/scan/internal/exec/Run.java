package io.forager.scan.internal.exec;

import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.OrderedStream;
import io.forager.scan.internal.vector.Batch;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A plan's result. It gives back files and memory as soon as it ends, fails or is closed. */
final class Run implements BatchStream {
  private final Execution execution;
  private @Nullable BatchStream rows;
  private boolean ended;

  Run(Execution execution) {
    this.execution = execution;
  }

  synchronized void start(Function<Execution, Flow> plan) {
    try {
      rows = new OrderedStream(execution, execution.covering(() -> plan.apply(execution)));
    } catch (RuntimeException | Error e) {
      stop(e);
    }
  }

  @Override
  public synchronized @Nullable Batch next() {
    if (ended) {
      return null;
    }
    try {
      execution.check();
      Batch batch = rows == null ? null : execution.<@Nullable Batch>covering(rows::next);
      if (batch == null) {
        ended = true;
        close();
      }
      return batch;
    } catch (RuntimeException | Error e) {
      stop(e);
      return null;
    }
  }

  void cancel() {
    execution.cancel();
  }

  @Override
  public void close() {
    // Cancelling first makes a reader on another thread let go of the lock.
    cancel();
    synchronized (this) {
      if (rows != null) {
        rows.close();
        rows = null;
      }
      execution.close();
    }
  }

  /** Always throws: the first failure of any of the query's threads. */
  private void stop(Throwable failure) {
    execution.fail(failure);
    close();
    execution.check();
  }
}
