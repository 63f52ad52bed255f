package io.forager.metastore.internal.store;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps the cache level with the event log, whichever server wrote to it. */
final class CacheFollower {
  private static final int MAX_REPLAYED_EVENTS = 10_000;

  private final CatalogCache cache;
  private final ReentrantLock applying = new ReentrantLock();
  private volatile long applied;

  private final ReentrantLock polling = new ReentrantLock();
  private @Nullable CompletableFuture<Long> nextPoll;

  CacheFollower(CatalogCache cache) {
    this.cache = cache;
  }

  /**
   * Returns once the cache reflects every change that was committed before this call. Callers that
   * arrive during one read of the log's head share the next.
   */
  void awaitCurrent(Sql sql) {
    CompletableFuture<Long> poll;
    boolean leads;
    synchronized (this) {
      leads = nextPoll == null;
      poll = nextPoll == null ? new CompletableFuture<>() : nextPoll;
      nextPoll = poll;
    }
    if (leads) {
      poll(sql, poll);
    }
    try {
      catchUp(sql, poll.join());
    } catch (CompletionException e) {
      throw new DatabaseFailure(e);
    }
  }

  private void poll(Sql sql, CompletableFuture<Long> poll) {
    polling.lock();
    try {
      synchronized (this) {
        nextPoll = null;
      }
      long known = applied;
      long head = new EventLog(sql).head();
      if (head < known) {
        rewind(head);
      }
      poll.complete(head);
    } catch (RuntimeException | Error e) {
      poll.completeExceptionally(e);
    } finally {
      sql.close();
      polling.unlock();
    }
  }

  /** The last event that the cache reflects. */
  long applied(Sql sql) {
    if (applied == 0) {
      catchUp(sql, new EventLog(sql).head());
    }
    return applied;
  }

  /** For the holder of the write lock, whose head is the log's true one. */
  void levelWith(Sql sql, long head) {
    if (head < applied) {
      rewind(head);
    }
    catchUp(sql, head);
  }

  /** The database has lost events: it was restored, or a replica that lagged has taken over. */
  private void rewind(long head) {
    applying.lock();
    try {
      cache.forgetAll();
      applied = head;
    } finally {
      applying.unlock();
    }
  }

  private void catchUp(Sql sql, long head) {
    if (head <= applied) {
      return;
    }
    // Taken before the lock, so that the lock's holder never waits for the pool.
    sql.connection();
    applying.lock();
    try {
      if (head > applied) {
        replay(sql, head);
        applied = head;
      }
    } finally {
      applying.unlock();
    }
  }

  private void replay(Sql sql, long head) {
    List<EventLog.Header> events =
        applied == 0 || head - applied > MAX_REPLAYED_EVENTS
            ? List.of()
            : new EventLog(sql).headers(applied, head);
    if (events.size() != head - applied) {
      cache.forgetAll();
    }
    for (EventLog.Header event : events) {
      cache.forget(event.kind(), event.subject());
      cache.partitions().invalidate(event.tableId());
    }
  }

  /** Commits a change of this server and applies it, before any later change can be replayed. */
  void publish(long head, Runnable commit, Consumer<CatalogCache> updates) {
    applying.lock();
    try {
      commit.run();
      updates.accept(cache);
      applied = head;
    } catch (RuntimeException | Error outcomeUnknown) {
      cache.forgetAll();
      throw outcomeUnknown;
    } finally {
      applying.unlock();
    }
  }
}
