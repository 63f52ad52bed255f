package io.forager.scan.internal.pipeline;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a pipeline's morsels in order, while pool threads produce copies of the later ones. The
 * reader produces the morsel that it is at, without copying, unless a pool thread is at work on it.
 * A pool thread leaves when the copies fill their allowance, so a slow reader holds no thread.
 */
final class ReadAhead implements BatchStream {
  private static final long BYTES_PER_THREAD = 32L << 20;
  private static final int BUDGET_SHARE = 4;
  private static final int MORSELS_PER_THREAD = 8;

  private final Execution execution;
  private final Pipeline pipeline;
  private final List<DataType> types;
  private final long allowance;

  private final Deque<Morsel> open = new ArrayDeque<>();
  private final Deque<Operator> idle = new ArrayDeque<>();
  private final List<Operator> operators = new ArrayList<>();
  private int nextMorsel;
  private long copiedBytes;
  private int helpers;
  private int helpersAtWork;
  private boolean closed;

  private final class Morsel {
    final int number;
    @Nullable Operator operator;
    final Deque<Batch> copies = new ArrayDeque<>();

    boolean taken;
    boolean ended;
    @Nullable Throwable failure;

    Morsel(int number) {
      this.number = number;
    }

    @Nullable Batch produce() {
      if (operator == null) {
        operator = freeOperator();
        operator.start(number);
      }
      return operator.next();
    }
  }

  ReadAhead(Execution execution, Pipeline pipeline, List<DataType> types) {
    this.execution = execution;
    this.pipeline = pipeline;
    this.types = types;
    allowance =
        Math.min(
            execution.memoryLimit() / BUDGET_SHARE, BYTES_PER_THREAD * execution.parallelism());
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      execution.check();
      Morsel morsel;
      boolean isHead;
      synchronized (this) {
        Morsel head = open.isEmpty() ? openNext() : open.peek();
        if (head == null) {
          return null;
        }
        Batch copy = head.copies.poll();
        count(copy == null ? 0 : -copy.sizeInBytes());
        callHelpers();
        if (copy != null) {
          return copy;
        }
        if (head.ended) {
          leave(head);
          continue;
        }
        isHead = !head.taken;
        morsel = isHead ? head : takeLater();
        if (morsel == null) {
          await(head);
          continue;
        }
      }
      if (!isHead) {
        copyOneBatch(morsel);
        continue;
      }
      Batch batch = morsel.produce();
      if (batch != null) {
        return batch;
      }
      end(morsel, null);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    boolean interrupted = false;
    while (helpersAtWork > 0) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    operators.forEach(Operator::close);
    operators.clear();
    open.forEach(morsel -> morsel.copies.forEach(copy -> count(-copy.sizeInBytes())));
    open.forEach(morsel -> morsel.copies.clear());
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** A later morsel's failure counts only once the reader gets there: a LIMIT may end first. */
  private void leave(Morsel head) {
    if (head.failure != null) {
      execution.fail(head.failure);
    }
    open.remove();
  }

  private void callHelpers() {
    int wanted =
        Math.min(execution.parallelism() - 1, pipeline.morsels() - nextMorsel + open.size() - 1);
    for (; helpers < wanted && hasRoom(allowance / 2); helpers++) {
      execution.help(this::help);
    }
  }

  private void help() {
    for (Morsel morsel = takeAsHelper(false); morsel != null; morsel = takeAsHelper(true)) {
      copyOneBatch(morsel);
    }
  }

  private synchronized @Nullable Morsel takeAsHelper(boolean wasAtWork) {
    Morsel morsel = closed ? null : takeLater();
    helpersAtWork += (morsel == null ? 0 : 1) - (wasAtWork ? 1 : 0);
    if (morsel == null) {
      helpers--;
      notifyAll();
    }
    return morsel;
  }

  /**
   * Takes the earliest morsel after the head that needs a producer, if there is room for copies.
   */
  private @Nullable Morsel takeLater() {
    if (!hasRoom(allowance)) {
      return null;
    }
    Morsel later = null;
    for (Morsel morsel : open) {
      if (later == null && morsel != open.peek() && !morsel.taken && !morsel.ended) {
        later = morsel;
      }
    }
    if (later == null
        && !open.isEmpty()
        && open.size() < MORSELS_PER_THREAD * execution.parallelism()) {
      later = openNext();
    }
    if (later != null) {
      later.taken = true;
    }
    return later;
  }

  private @Nullable Morsel openNext() {
    if (nextMorsel == pipeline.morsels()) {
      return null;
    }
    open.add(new Morsel(nextMorsel++));
    return open.getLast();
  }

  private synchronized Operator freeOperator() {
    if (idle.isEmpty()) {
      idle.push(pipeline.operators().get());
      operators.add(idle.getFirst());
    }
    return idle.pop();
  }

  private void copyOneBatch(Morsel morsel) {
    try {
      Batch batch = morsel.produce();
      if (batch == null) {
        end(morsel, null);
      } else {
        add(morsel, batch.copy(types));
      }
    } catch (RuntimeException | Error e) {
      end(morsel, e);
    }
  }

  private synchronized void add(Morsel morsel, Batch copy) {
    morsel.copies.add(copy);
    morsel.taken = false;
    count(copy.sizeInBytes());
    notifyAll();
  }

  private void count(long bytes) {
    copiedBytes += bytes;
    execution.memory().addReadAhead(bytes);
  }

  private boolean hasRoom(long mostBytes) {
    return copiedBytes < mostBytes && execution.memory().mayReadAhead();
  }

  private synchronized void end(Morsel morsel, @Nullable Throwable failure) {
    morsel.ended = true;
    morsel.failure = failure;
    if (failure == null && morsel.operator != null) {
      idle.push(morsel.operator);
    }
    notifyAll();
  }

  private synchronized void await(Morsel head) {
    try {
      while (head.taken && !head.ended) {
        wait();
      }
    } catch (InterruptedException e) {
      throw Workers.interrupted(e);
    }
  }
}
