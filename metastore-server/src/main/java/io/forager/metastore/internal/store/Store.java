package io.forager.metastore.internal.store;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.files.FolderChanges;
import io.forager.metastore.internal.files.FolderMoves;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.Caller;
import io.forager.schema.Dialect;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs transactions; nothing else commits or rolls back. Writers take turns, by a lock on the
 * counter row, so each sees a catalog that cannot change under it. Readers never wait for them.
 */
public final class Store implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Store.class);
  private static final Duration RECONNECTION_TIME = Duration.ofSeconds(30);
  private static final Duration RECONNECTION_PAUSE = Duration.ofMillis(100);
  private static final String COUNTERS =
      "last_event, last_id, (SELECT COUNT(*) FROM forager_moves)";

  private record Counters(long head, long lastId, boolean hasMoves) {}

  private final DatabasePool pool;
  private final WarehouseFiles files;
  private final Settings settings;
  private final Entities entities = new Entities();
  private final CatalogCache cache;
  private final CacheFollower follower;
  private final MoveJournal journal;
  private final AuditLog auditLog;

  /** Spares the pool a connection for each waiting writer. */
  private final ReentrantLock writer = new ReentrantLock(true);

  public Store(DatabasePool pool, WarehouseFiles files, Settings settings, long cacheBytes) {
    this.pool = pool;
    this.files = files;
    this.settings = settings;
    this.cache = new CatalogCache(cacheBytes);
    this.follower = new CacheFollower(cache);
    this.journal = new MoveJournal(pool, files);
    this.auditLog = new AuditLog(pool, settings);
  }

  /**
   * Sees every change that was acknowledged before the call. The work may be run more than once.
   */
  public <T> T read(Caller caller, Function<Transaction, T> work) {
    return reconnecting(
        () -> {
          try (Sql sql = new Sql(pool)) {
            if (!pool.address().exclusive()) {
              follower.awaitCurrent(sql);
            }
            return work.apply(new Transaction(this, sql, caller, null, 0, 0));
          }
        });
  }

  /** Commits all of the work's changes or none. The work may be run more than once. */
  public <T> T write(Caller caller, Function<Transaction, T> work) {
    FolderChanges folders = new FolderChanges(files, false);
    while (true) {
      try {
        T result = reconnecting(() -> writeInTurn(caller, work, folders));
        folders.applyRemovals(false);
        return result;
      } catch (FolderChanges.PreparationNeeded needed) {
        needed.prepare();
      }
    }
  }

  /** Runs work as {@link #write} does, and then discards all of its changes. */
  public <T> T rehearse(Caller caller, Function<Transaction, T> work) {
    return reconnecting(
        () -> {
          writer.lock();
          try (Sql sql = new Sql(pool)) {
            Counters counters = lock(sql);
            follower.levelWith(sql, counters.head);
            return work.apply(
                new Transaction(
                    this,
                    sql,
                    caller,
                    new FolderChanges(files, true),
                    counters.head,
                    counters.lastId));
          } finally {
            writer.unlock();
          }
        });
  }

  /** Fails unless the database answers; nothing is cached, and nothing is tried again. */
  public void ping() {
    try (Sql sql = new Sql(pool)) {
      sql.number("SELECT last_event FROM forager_counters");
    } catch (DatabaseFailure e) {
      throw failure("failed", e);
    }
  }

  public void change(Caller caller, Consumer<Transaction> work) {
    write(
        caller,
        transaction -> {
          work.accept(transaction);
          return true;
        });
  }

  /**
   * Runs {@code firstContents} if the metastore is new, and repairs what a crash has left. Returns
   * its id.
   */
  public String initialize(Caller caller, Consumer<Transaction> firstContents) {
    Function<Transaction, String> id =
        transaction ->
            transaction
                .sql()
                .query("SELECT metastore_id FROM forager_counters", row -> row.getString(1))
                .get(0);
    String known =
        read(
            caller,
            transaction ->
                transaction.sql().number("SELECT COUNT(*) FROM forager_moves") == 0
                    ? id.apply(transaction)
                    : "");
    return !known.isEmpty()
        ? known
        : write(
            caller,
            transaction -> {
              if (id.apply(transaction).isEmpty()) {
                firstContents.accept(transaction);
                transaction
                    .changing()
                    .update(
                        "UPDATE forager_counters SET metastore_id = ?",
                        UUID.randomUUID().toString());
              }
              return id.apply(transaction);
            });
  }

  private <T> T writeInTurn(Caller caller, Function<Transaction, T> work, FolderChanges folders) {
    writer.lock();
    try {
      T result = attempt(caller, work, folders, null);
      folders.applyRemovals(true);
      return result;
    } finally {
      writer.unlock();
    }
  }

  private <T> T attempt(
      Caller caller,
      Function<Transaction, T> work,
      FolderChanges folders,
      MoveJournal.@Nullable Entry recorded) {
    MoveJournal.Entry entry = recorded;
    boolean mayHaveCommitted = false;
    try (Sql sql = new Sql(pool)) {
      Counters counters = lock(sql);
      if (counters.hasMoves) {
        journal.undoAbandoned(sql, entry);
      }
      follower.levelWith(sql, counters.head);
      Transaction transaction =
          new Transaction(this, sql, caller, folders, counters.head, counters.lastId);
      T result = work.apply(transaction);
      FolderMoves moves = folders.moves();
      boolean unrecorded = !moves.isEmpty() && (entry == null || !entry.all().equals(moves));
      if (unrecorded && pool.dialect() == Dialect.SQLITE) {
        // SQLite has one writer, so the record can be committed only between two attempts.
        sql.close();
        folders.abandon();
        mayHaveCommitted = true;
        return attempt(caller, work, folders, journal.record(moves));
      }
      long head = transaction.hasChanges() ? transaction.flush() : counters.head;
      entry = unrecorded ? journal.record(moves) : entry;
      if (entry != null && !moves.isEmpty()) {
        journal.perform(sql, entry);
      }
      mayHaveCommitted = true;
      follower.publish(head, () -> commit(sql), transaction::updateCache);
      return result;
    } catch (RuntimeException e) {
      if (entry != null) {
        undoMoves();
      }
      if (!mayHaveCommitted) {
        folders.abandon();
      }
      throw e;
    }
  }

  private static Counters lock(Sql sql) {
    sql.begin();
    String statement =
        sql.dialect() == Dialect.SQLITE
            ? "UPDATE forager_counters SET last_id = last_id RETURNING " + COUNTERS
            : "SELECT " + COUNTERS + " FROM forager_counters WHERE id = 1 FOR UPDATE";
    return sql.query(
            statement, row -> new Counters(row.getLong(1), row.getLong(2), row.getLong(3) > 0))
        .get(0);
  }

  /** A failed commit is never repeated, since it may have taken effect. */
  private void commit(Sql sql) {
    try {
      sql.commit();
    } catch (DatabaseFailure e) {
      throw failure("failed while committing, so the change may or may not have been made", e);
    }
  }

  private void undoMoves() {
    try (Sql sql = new Sql(pool)) {
      lock(sql);
      journal.undoAbandoned(sql, null);
      sql.commit();
    } catch (DatabaseFailure e) {
      LOG.warn("The next change will move back the folders of one that failed", e);
    }
  }

  private <T> T reconnecting(Supplier<T> work) {
    long start = System.nanoTime();
    while (true) {
      try {
        return work.get();
      } catch (DatabaseFailure e) {
        if (!e.isConnectionLoss()
            || System.nanoTime() - start > RECONNECTION_TIME.toNanos()
            || Thread.currentThread().isInterrupted()) {
          throw failure("failed", e);
        }
        LOG.warn("Lost database {}; trying again: {}", pool.address(), e.getMessage());
        LockSupport.parkNanos(RECONNECTION_PAUSE.toNanos());
      }
    }
  }

  private ForagerException failure(String what, DatabaseFailure cause) {
    return new ForagerException(
        ErrorCode.METASTORE_ERROR,
        "The metastore's database " + what + ": " + cause.getMessage(),
        cause);
  }

  long version(Sql sql) {
    return follower.applied(sql);
  }

  public AuditLog auditLog() {
    return auditLog;
  }

  Entities entities() {
    return entities;
  }

  CatalogCache cache() {
    return cache;
  }

  WarehouseFiles files() {
    return files;
  }

  Settings settings() {
    return settings;
  }

  @Override
  public void close() {
    try (files;
        pool;
        auditLog) {
      entities.close();
    }
  }
}
