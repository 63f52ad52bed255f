package io.forager.metastore.internal.operations;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Snapshots.Later;
import io.forager.catalog.internal.commit.Snapshots.Progress;
import io.forager.catalog.internal.commit.Snapshots.Snapshot;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** What readers need in order to see each statement whole or not at all. */
public final class SnapshotOperations {
  public static final Progress QUIET = new Progress(false, List.of());

  private SnapshotOperations() {}

  public static Snapshot snapshot(Transaction transaction, TableName name) {
    // Taken first, so that whatever the reader is told from here on is at least as new.
    long version = transaction.version();
    StoredTable table = TableOperations.get(transaction, name);
    return new Snapshot(
        table.id(),
        version,
        table.definition().location(),
        table.definition().createTime(),
        transaction
            .writes()
            .open(table.id())
            .filter(write -> write.eventId() <= version)
            .map(StoredWrite::commit)
            .orElse(null),
        transaction.pendingMoves());
  }

  public static Progress since(
      Transaction transaction, TableName name, long tableId, long version) {
    if (transaction.tables().find(name).filter(table -> table.id() == tableId).isEmpty()) {
      return new Progress(true, List.of());
    }
    TableOperations.get(transaction, name);
    return new Progress(
        transaction.history().steps(tableId, version).stream().anyMatch(Operations::disrupts),
        transaction.writes().committedAfter(tableId, version).stream()
            .map(write -> later(Objects.requireNonNull(write.commit())))
            .toList());
  }

  private static Later later(CommitRecord commit) {
    return new Later(
        commit.id(),
        commit.folders().stream().map(CommitRecord.Folder::location).collect(Collectors.toSet()),
        commit.folders().stream()
            .filter(CommitRecord.Folder::replaces)
            .map(CommitRecord.Folder::location)
            .collect(Collectors.toSet()));
  }
}
