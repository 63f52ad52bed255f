package io.forager.metastore.internal.service;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.Snapshots;
import io.forager.metastore.internal.operations.SnapshotOperations;
import io.forager.metastore.internal.store.Transaction;
import java.util.function.Function;

/** Answers readers. */
record SnapshotService(Requester requester) implements Snapshots {
  @Override
  public Snapshot snapshot(TableName table) {
    return requester.read(transaction -> SnapshotOperations.snapshot(transaction, table));
  }

  @Override
  public Progress since(TableName table, long tableId, long version) {
    if (requester.read(transaction -> transaction.history().isQuiet(tableId, version))) {
      return Progress.NONE;
    }
    Function<Transaction, Progress> progress =
        transaction -> SnapshotOperations.since(transaction, table, tableId, version);
    if (!requester.read(transaction -> transaction.history().isMovingFolders())) {
      return requester.read(progress);
    }
    // Folders move just before their change commits, and the write lock waits for that.
    return requester.write(progress);
  }
}
