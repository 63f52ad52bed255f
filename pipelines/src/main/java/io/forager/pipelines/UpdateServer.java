package io.forager.pipelines;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.pipelines.internal.run.UpdateRun;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs every update of a metastore's pipelines, and starts those that schedules and continuous mode
 * ask for. Where several servers share a database, each update goes to one.
 */
public final class UpdateServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(UpdateServer.class);

  /** How soon the work of another server, or of the clock, is noticed. */
  private static final long POLL_MILLIS = 500;

  private static final int MAX_UPDATES = 100;

  private final Engine engine;
  private final UpdateQueue queue;
  private final Map<UpdateRun, Thread> running = new ConcurrentHashMap<>();
  private final Semaphore wakes = new Semaphore(0);
  private final Thread dispatcher = new Thread(this::dispatch, "forager-pipelines");
  private volatile boolean closed;

  private UpdateServer(Engine engine, UpdateQueue queue) {
    this.engine = engine;
    this.queue = queue;
  }

  /**
   * Uses the threads and memory of a warehouse on a home that this process holds, and does not own
   * it.
   */
  public static UpdateServer start(Warehouse warehouse) {
    if (!(warehouse.catalog() instanceof UpdateQueue.Source source)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Updates run only in the process that holds the metastore's home");
    }
    UpdateServer server = new UpdateServer(Engine.of(warehouse), source.updateQueue());
    server.queue.tidy();
    server.queue.setResident(server.wakes::release);
    server.dispatcher.start();
    return server;
  }

  private void dispatch() {
    try {
      while (!closed) {
        try {
          queue.tidy();
          while (!closed
              && running.size() < MAX_UPDATES
              && queue.claim(null).map(this::launch).isPresent()) {
            LOG.debug("{} updates are running", running.size());
          }
        } catch (RuntimeException e) {
          LOG.warn("Cannot look for pipelines' updates: {}", e.toString());
        }
        if (wakes.tryAcquire(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
          wakes.drainPermits();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Thread launch(UpdateLease lease) {
    UpdateRun run = new UpdateRun(lease, engine);
    Thread thread =
        new Thread(
            () -> {
              try {
                run.run();
              } finally {
                running.remove(run);
                wakes.release();
              }
            },
            "forager-update");
    running.put(run, thread);
    thread.start();
    return thread;
  }

  /** Stops the updates under way, which fail. A continuous pipeline goes on in the next server. */
  @Override
  public void close() {
    closed = true;
    queue.setResident(null);
    wakes.release();
    try {
      dispatcher.join();
      running.keySet().forEach(UpdateRun::stop);
      for (Thread thread : running.values()) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
