package io.forager.scan.internal.commit;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.commit.Commits;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Keeps a write's lease until it is closed. */
final class Heartbeat implements AutoCloseable {
  private static final int BEATS_PER_LEASE = 4;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread;

  Heartbeat(Commits commits, Commits.Begun write) {
    thread = new Thread(() -> beat(commits, write), "forager-heartbeat");
    thread.setDaemon(true);
    thread.start();
  }

  private void beat(Commits commits, Commits.Begun write) {
    try {
      while (!closed.await(write.leaseMillis() / BEATS_PER_LEASE, TimeUnit.MILLISECONDS)) {
        try {
          commits.heartbeat(write.id());
        } catch (ForagerException e) {
          // If the lease is lost, the commit says so.
          LoggerFactory.getLogger(Heartbeat.class)
              .debug("Write {} missed a heartbeat", write.id(), e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
