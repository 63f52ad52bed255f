package io.forager.metastore.internal.operations;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Snapshots.Later;
import io.forager.catalog.internal.commit.Snapshots.Progress;
import io.forager.catalog.internal.commit.Snapshots.Snapshot;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.store.Transaction;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** What readers need in order to see each statement whole or not at all. */
public final class SnapshotOperations {

  private SnapshotOperations() {}

  public static Snapshot snapshot(Transaction transaction, TableName name) {
    // Taken first, so that whatever the reader is told from here on is at least as new.
    long version = transaction.version();
    StoredTable table = TableOperations.get(transaction, name);
    TableAccess access = new TableAccess(transaction, table);
    access.partitions();
    return new Snapshot(
        transaction.hasMade(table.id()) ? 0 : table.id(),
        version,
        table.definition().location(),
        table.definition().createTime(),
        transaction
            .writes()
            .open(table.id())
            .filter(write -> write.eventId() <= version)
            .map(write -> readable(access, write))
            .orElse(null),
        transaction.pendingMoves());
  }

  public static Progress since(
      Transaction transaction, TableName name, long tableId, long version) {
    if (transaction.tables().find(name).filter(table -> table.id() == tableId).isEmpty()) {
      return new Progress(true, List.of());
    }
    StoredTable table = TableOperations.get(transaction, name);
    TableAccess access = new TableAccess(transaction, table);
    access.partitions();
    return new Progress(
        transaction.history().steps(tableId, version).stream().anyMatch(Operations::disrupts)
            || transaction.history().hasForgotten(version),
        transaction.writes().committedAfter(tableId, version).stream()
            .map(write -> later(readable(access, write)))
            .toList());
  }

  /** A write's commit, less the folders of partitions that are hidden from the caller. */
  private static CommitRecord readable(TableAccess access, StoredWrite write) {
    CommitRecord commit = Objects.requireNonNull(write.commit());
    if (access.readsAll()) {
      return commit;
    }
    Set<String> shown =
        new HashSet<>(
            access
                .partitions()
                .select(Filter.all(), -1, partition -> String.valueOf(partition.location())));
    return new CommitRecord(
        commit.id(),
        write.target().folder(),
        commit.folders().stream().filter(folder -> shown.contains(folder.location())).toList());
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
