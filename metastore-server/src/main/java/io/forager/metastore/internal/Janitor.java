package io.forager.metastore.internal;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.Retained;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.model.StoredWrite.State;
import io.forager.metastore.internal.operations.HistoryOperations;
import io.forager.metastore.internal.operations.Periods;
import io.forager.metastore.internal.operations.Retention;
import io.forager.metastore.internal.operations.WriteOperations;
import io.forager.metastore.internal.store.Store;
import io.forager.metastore.internal.store.Transaction;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Completes the commits of writers that have died, and deletes what has expired. Each step may be
 * repeated, so every server on a database runs one.
 */
final class Janitor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Janitor.class);
  private static final long SHORTEST_PAUSE_MILLIS = 100;
  private static final int BATCH = 200;

  /** Staged files are in nobody's way, so a writer that only paused gets longer to come back. */
  private static final int LEASES_UNTIL_ABANDONED = 20;

  private interface Chore<T> {
    void run(T item) throws IOException;
  }

  private final Store store;
  private final WarehouseFiles files;
  private final Caller caller;
  private final long lease;
  private final long retention;
  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "forager-janitor");

  Janitor(Store store, WarehouseFiles files, Settings settings, Caller caller) {
    this.store = store;
    this.files = files;
    this.caller = caller;
    lease = Periods.leaseMillis(settings);
    retention = Periods.retentionMillis(settings);
    thread.setDaemon(true);
  }

  /** If no other process serves the database, the writes under way were the last owner's. */
  void start(boolean isSoleOwner) {
    if (isSoleOwner && store.read(caller, transaction -> transaction.writes().anyUnderWay())) {
      store.change(caller, transaction -> transaction.writes().voidLeases());
    }
    thread.start();
  }

  private void run() {
    long pause =
        Math.max(SHORTEST_PAUSE_MILLIS, retention == 0 ? lease : Math.min(lease, retention));
    try {
      do {
        sweep();
      } while (!closed.await(pause, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void sweep() {
    long now = System.currentTimeMillis();
    long abandoned = now - LEASES_UNTIL_ABANDONED * lease;
    try {
      each(silent(State.COMMITTED, now - lease), this::complete);
      each(silent(State.STAGING, abandoned), this::abandon);
      each(silent(State.IN_TURN, abandoned), this::abandon);
      each(silent(State.FINISHED, now - retention), this::expire);
      each(transaction -> transaction.retained().oldest(BATCH, now - retention), this::expire);
      for (boolean first = true;
          (first || isOpen()) && store.read(caller, HistoryOperations::isExpiryDue);
          first = false) {
        store.change(caller, HistoryOperations::expire);
      }
    } catch (RuntimeException e) {
      LOG.warn("Cannot clean up now", e);
    }
  }

  private static Function<Transaction, List<StoredWrite>> silent(State state, long before) {
    return transaction -> transaction.writes().silent(state, before, BATCH);
  }

  /** Goes on while batches are full and some of their chores succeed. */
  private <T> void each(Function<Transaction, List<T>> due, Chore<T> chore) {
    boolean more = true;
    while (more) {
      List<T> items = store.read(caller, due);
      int done = 0;
      for (T item : items) {
        try {
          chore.run(item);
          done++;
        } catch (IOException | ForagerException e) {
          LOG.warn("Cannot clean up now: {}", e.toString());
        }
      }
      more = items.size() == BATCH && done > 0 && isOpen();
    }
  }

  private boolean isOpen() {
    return closed.getCount() > 0;
  }

  private void complete(StoredWrite write) {
    files.complete(Objects.requireNonNull(write.commit()));
    store.change(
        caller,
        transaction -> transaction.writes().setState(write.id(), write.tableId(), State.FINISHED));
  }

  private void abandon(StoredWrite write) {
    store.change(
        caller,
        transaction -> {
          if (transaction.writes().find(write.id()).filter(write::equals).isPresent()) {
            transaction.writes().delete(write.id());
            tableFolders(transaction, write)
                .forEach(
                    folder ->
                        transaction.folders().discard(WriteFolders.staging(folder, write.id())));
            WriteOperations.removeUnusedFolder(transaction, write);
          }
        });
  }

  private void expire(StoredWrite write) throws IOException {
    CommitRecord commit = Objects.requireNonNull(write.commit());
    if (commit.removesFiles()) {
      Set<Location> anchors = commit.anchors();
      anchors.addAll(store.read(caller, transaction -> tableFolders(transaction, write)));
      for (Location anchor : anchors) {
        commit.deleteReplaced(files.stores(), anchor, true);
      }
    }
    store.change(caller, transaction -> transaction.writes().delete(write.id()));
  }

  private void expire(Retained retained) throws IOException {
    for (KeptFolders kept : retained.folders()) {
      kept.delete(files);
    }
    store.change(caller, transaction -> Retention.forget(transaction, retained));
  }

  /** A rename takes a write's hidden folders along. */
  private static Set<Location> tableFolders(Transaction transaction, StoredWrite write) {
    return Stream.concat(
            Stream.of(write.target().folder()),
            transaction
                .tables()
                .find(write.tableId())
                .map(table -> table.definition().location())
                .stream())
        .map(Location::parse)
        .collect(Collectors.toSet());
  }

  /** Waits for the sweep under way, so that short-lived commands clean up too. */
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
