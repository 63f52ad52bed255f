package io.forager.app.gateway;

import io.forager.shaded.hiveserver.TOperationState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Gives statements their turns, and ends those that outlast their time. */
final class Scheduler implements AutoCloseable {
  /** A result that was fetched from this recently is never closed to make room. */
  private static final Duration IN_USE = Duration.ofMinutes(1);

  private static final Duration GRACE = Duration.ofSeconds(30);

  private record Turn(Operation operation, Operation.Work work, Future<?> alarm) {}

  private final GatewayLimits limits;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> new Thread(task, "forager-gateway-statement"));
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "forager-gateway-timer"));
  private final List<Turn> queue = new ArrayList<>();

  /** A session runs one statement at a time, in the order that they came. */
  private final Set<ClientSession> busy = new HashSet<>();

  private final Map<Operation, Cursor> streams = new HashMap<>();

  Scheduler(GatewayLimits limits) {
    this.limits = limits;
    timer.setRemoveOnCancelPolicy(true);
  }

  synchronized void submit(Operation operation, Operation.Work work) {
    if (queue.size() >= limits.queued()) {
      queue.removeIf(turn -> turn.operation.await(Duration.ZERO).isOver());
    }
    if (queue.size() >= limits.queued()) {
      throw GatewayLimits.exceeded("statements in its queue", limits.queued(), "queued");
    }
    queue.add(new Turn(operation, work, alarm(operation)));
    dispatch();
  }

  /** Times the operation out, unless the returned future is cancelled first. */
  Future<?> alarm(Operation operation) {
    return operation.timeout().isZero()
        ? CompletableFuture.completedFuture(null)
        : timer.schedule(
            () -> threads.execute(operation::timeOut),
            operation.timeout().toMillis(),
            TimeUnit.MILLISECONDS);
  }

  void repeat(Duration period, Runnable task) {
    Future<?> unused =
        timer.scheduleWithFixedDelay(
            () -> threads.execute(task),
            period.toMillis(),
            period.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  synchronized int running() {
    return busy.size();
  }

  synchronized int queued() {
    return queue.size();
  }

  private void dispatch() {
    Iterator<Turn> waiting = queue.iterator();
    while (busy.size() < limits.running() && waiting.hasNext()) {
      Turn turn = waiting.next();
      if (busy.add(turn.operation.session())) {
        waiting.remove();
        threads.execute(() -> run(turn));
      }
    }
  }

  private void run(Turn turn) {
    Operation operation = turn.operation;
    try {
      operation.run(turn.work, rows -> admit(turn, rows));
    } finally {
      synchronized (this) {
        turn.alarm.cancel(false);
        busy.remove(operation.session());
        dispatch();
      }
    }
  }

  /** An open stream holds memory, so at the limit the one that was left longest makes room. */
  private void admit(Turn turn, Cursor rows) {
    turn.alarm.cancel(false);
    if (!rows.isStreaming()) {
      return;
    }
    Operation abandoned = null;
    synchronized (this) {
      streams.values().removeIf(stream -> !stream.isStreaming());
      if (streams.size() >= limits.streams()) {
        abandoned = Collections.max(streams.keySet(), Comparator.comparing(Operation::idleTime));
        if (abandoned.idleTime().compareTo(IN_USE) < 0) {
          throw GatewayLimits.exceeded("large results open", limits.streams(), "streams");
        }
        streams.remove(abandoned);
      }
      streams.put(turn.operation, rows);
    }
    if (abandoned != null) {
      abandoned.stop(
          TOperationState.CANCELED_STATE,
          "The result was not being fetched, and was closed to make room for another");
    }
  }

  @Override
  public void close() {
    timer.shutdownNow();
    threads.shutdown();
    try {
      threads.awaitTermination(GRACE.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
