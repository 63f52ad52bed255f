package io.forager.scan.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.vector.Batch;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a plan: its threads, its memory, and the first failure, which stops all of it. */
public final class Execution implements AutoCloseable {
  private final Cancellation cancellation;
  private final Workers workers;
  private final MemoryBudget memory;
  private final ZoneId zone;
  private final Queue<Flow.Resource> resources;
  private final AtomicReference<@Nullable Throwable> failure;
  private final UnaryOperator<RuntimeException> translation;

  public Execution(Workers workers, MemoryBudget memory, ZoneId zone) {
    this.workers = workers;
    this.memory = memory;
    this.zone = zone;
    cancellation = new Cancellation();
    resources = new ConcurrentLinkedQueue<>();
    failure = new AtomicReference<>();
    translation = UnaryOperator.identity();
  }

  private Execution(Execution whole, UnaryOperator<RuntimeException> translation) {
    workers = whole.workers;
    memory = whole.memory;
    zone = whole.zone;
    cancellation = whole.cancellation;
    resources = whole.resources;
    failure = whole.failure;
    this.translation = thrown -> whole.translation.apply(translation.apply(thrown));
  }

  /** The same run, for a part of the plan whose failures are to be told in other words. */
  public Execution translating(UnaryOperator<RuntimeException> words) {
    return new Execution(this, words);
  }

  public ZoneId zone() {
    return zone;
  }

  public int parallelism() {
    return workers.parallelism();
  }

  public Path spillFolder() {
    return memory.spillFolder();
  }

  public long memoryLimit() {
    return memory.limit();
  }

  /** Memory that is given back, at the latest, when this closes. */
  public Reservation reserve(String purpose) {
    return own(memory.reserve(purpose));
  }

  /** Has {@code resource} released, at the latest, when this closes. */
  public <R extends Flow.Resource> R own(R resource) {
    resources.add(resource);
    return resource;
  }

  public void cancel() {
    if (failure.get() == null) {
      fail(Cancellation.failure());
    }
  }

  /** Does work on this thread that {@link Cancellation#check} ends once the query has stopped. */
  public <T extends @Nullable Object> T covering(Supplier<T> work) {
    return cancellation.covering(work);
  }

  /** Throws if the query has failed or was cancelled. Long loops call this between batches. */
  public void check() {
    Throwable thrown = failure.get();
    if (thrown instanceof OutOfMemoryError || thrown instanceof StackOverflowError) {
      throw exhausted(thrown);
    }
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }

  /** The failure of a statement that has used up the heap or its thread's stack. */
  public static ForagerException exhausted(Throwable error) {
    return error instanceof StackOverflowError
        ? new ForagerException(
            ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", error)
        : new ForagerException(
            ErrorCode.OUT_OF_MEMORY, "The query ran out of Java heap; raise it with -Xmx", error);
  }

  /** Feeds all of a flow, in no set order, to one sink for each thread. Returns the sinks. */
  public <S extends Consumer<Batch>> List<S> drain(Flow flow, Supplier<S> newSink) {
    int most = flow.pipelines().stream().mapToInt(Pipeline::morsels).max().orElse(0);
    List<S> sinks =
        Stream.generate(newSink).limit(Math.max(1, Math.min(most, parallelism()))).toList();
    for (Pipeline pipeline : flow.pipelines()) {
      AtomicInteger next = new AtomicInteger();
      onThreads(
          pipeline.morsels(),
          thread -> {
            try (Operator operator = pipeline.operators().get()) {
              for (int morsel = next.getAndIncrement();
                  morsel < pipeline.morsels();
                  morsel = next.getAndIncrement()) {
                operator.produce(morsel, sinks.get(thread).andThen(batch -> check()));
              }
            }
          });
    }
    flow.release();
    return sinks;
  }

  /**
   * Computes {@code task} for 0 to {@code count - 1} in parallel, and lists the results in order.
   */
  public <T> List<T> map(int count, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(count, null));
    forEach(count, index -> results.set(index, task.apply(index)));
    return results;
  }

  public void forEach(int count, IntConsumer task) {
    AtomicInteger next = new AtomicInteger();
    onThreads(
        count,
        thread -> {
          for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            check();
            task.accept(index);
          }
        });
  }

  @Override
  public void close() {
    resources.forEach(Flow.Resource::release);
    resources.clear();
  }

  MemoryBudget memory() {
    return memory;
  }

  void help(Runnable task) {
    workers.help(
        () ->
            covering(
                () -> {
                  task.run();
                  return task;
                }));
  }

  /** Stops the query with a runtime exception or an error, unless it has been stopped. */
  public void fail(Throwable thrown) {
    failure.compareAndSet(
        null, thrown instanceof RuntimeException known ? translation.apply(known) : thrown);
    cancellation.cancel();
  }

  /** Runs {@code work} here, and on those pool threads that become free before it ends here. */
  private void onThreads(int wanted, IntConsumer work) {
    List<Helper> helpers = new ArrayList<>();
    for (int thread = 1; thread < Math.min(wanted, parallelism()); thread++) {
      Helper helper = new Helper(thread, work);
      helpers.add(helper);
      help(helper);
    }
    attempt(work, 0);
    helpers.forEach(Helper::dismiss);
    check();
  }

  private void attempt(IntConsumer work, int thread) {
    try {
      work.accept(thread);
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private final class Helper implements Runnable {
    private final Lock working = new ReentrantLock();
    private final int thread;
    private @Nullable IntConsumer work;

    Helper(int thread, IntConsumer work) {
      this.thread = thread;
      this.work = work;
    }

    @Override
    public void run() {
      working.lock();
      try {
        if (work != null) {
          attempt(work, thread);
        }
      } finally {
        working.unlock();
      }
    }

    /** Waits for the work if it has begun, and prevents it if not. */
    void dismiss() {
      working.lock();
      try {
        work = null;
      } finally {
        working.unlock();
      }
    }
  }
}
