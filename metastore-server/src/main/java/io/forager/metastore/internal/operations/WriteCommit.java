package io.forager.metastore.internal.operations;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Commits.Changes;
import io.forager.catalog.internal.commit.Commits.Creation;
import io.forager.catalog.internal.commit.FolderDelta;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.store.StatisticsRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A write's commit: its partitions, statistics, events and record, as one change. The folders in
 * the record are the catalog's own, so a writer cannot have files moved anywhere else.
 */
public final class WriteCommit {
  private static final int MAX_CHECKPOINT_NAME = 256;

  private final Transaction transaction;
  private final StoredWrite write;
  private final List<FolderDelta> deltas;
  private final List<CommitRecord.Folder> folders = new ArrayList<>();

  private WriteCommit(Transaction transaction, StoredWrite write, List<FolderDelta> deltas) {
    this.transaction = transaction;
    this.write = write;
    this.deltas = deltas;
  }

  public static @Nullable CommitRecord commit(
      Transaction transaction, String id, long version, Changes changes) {
    StoredWrite write = WriteOperations.own(transaction, id);
    if (write.commit() != null) {
      return write.commit();
    }
    StoredTable present = WriteOperations.present(transaction, write).orElse(null);
    if (write.state() != StoredWrite.State.IN_TURN
        || write.tableId() != (present == null ? 0 : present.id())
        || (present != null && transaction.history().hasChanged(present.id(), version))) {
      return null;
    }
    changes.folders().forEach(delta -> delta.check(id));
    return new WriteCommit(transaction, write, changes.folders()).apply(present, changes);
  }

  private CommitRecord apply(@Nullable StoredTable present, Changes changes) {
    Creation creation = write.target().creation();
    StoredTable table;
    if (creation == null) {
      String operation =
          Operations.WRITES.contains(changes.operation()) ? changes.operation() : "WRITE";
      new TableAccess(transaction, Objects.requireNonNull(present))
          .requireWrite(
              operation.replace(' ', '_'), deltas.stream().map(FolderDelta::values).toList());
      transaction.describe(operation);
      table = update(present);
    } else {
      transaction.describe(present == null ? "CREATE TABLE AS" : Operations.REPLACE);
      table = create(creation, present);
    }
    OverwriteGuard guard = new OverwriteGuard(transaction, table);
    for (FolderDelta delta : deltas) {
      if (delta.values().isEmpty()) {
        writeTableFolder(table, delta, guard);
      }
    }
    writePartitions(table, guard);
    changes.checkpoints().forEach((name, position) -> checkpoint(table, name, position));
    CommitRecord commit = new CommitRecord(write.id(), write.target().folder(), folders);
    transaction.writes().commit(table.id(), commit);
    return commit;
  }

  private StoredTable update(StoredTable table) {
    Table written = Written.table(table.definition(), deltas);
    if (written.equals(table.definition())) {
      return table;
    }
    Map<String, String> parameters = Rules.stamped(transaction, written.parameters());
    TableAlteration.setParameters(transaction, table, parameters);
    return table.with(written.withParameters(parameters));
  }

  private StoredTable create(Creation creation, @Nullable StoredTable old) {
    String folder = write.target().folder();
    Table requested = Written.table(creation.table().withLocation(folder), deltas);
    StoredTable table;
    if (old != null && WriteOperations.isReplacedInPlace(transaction, old, creation, folder)) {
      table = replace(old, TableOperations.preview(transaction, requested, old.id()));
    } else {
      if (old != null) {
        TableOperations.drop(transaction, old.name(), Disposal.TRASH);
      }
      table = TableOperations.create(transaction, requested);
      if (write.target().madeFolder() && !table.ownsFolder()) {
        table = new StoredTable(table.id(), table.definition(), true);
        transaction.tables().update(table.name(), table);
      }
    }
    ConstraintOperations.add(transaction, creation.constraints());
    return old == null ? table : PolicyOperations.inherit(transaction, old.definition(), table);
  }

  /** The table keeps its id, and so its history and grants. */
  private StoredTable replace(StoredTable old, Table requested) {
    Location folder = Location.parse(write.target().folder());
    Map<Boolean, List<StoredPartition>> byInside =
        transaction.partitions(old).select(Filter.all(), -1).stream()
            .collect(
                Collectors.partitioningBy(
                    partition ->
                        folder.contains(
                            Location.parse(Objects.requireNonNull(partition.location())))));
    byInside.forEach(
        (inside, partitions) ->
            PartitionOperations.drop(
                transaction, old, partitions, inside ? Disposal.KEEP : Disposal.TRASH));
    transaction.constraints().concerning(old).forEach(transaction.constraints()::delete);
    transaction.statistics(old).deletePartitions(List.of(StatisticsRows.TABLE));
    transaction.writes().deleteCheckpoints(old.id());
    Table before = old.definition();
    StoredTable table =
        old.with(
            new Table(
                before.name(),
                requested.kind(),
                requested.layout(),
                before.location(),
                requested.partitionKeys(),
                requested.parameters(),
                before.owner(),
                // Readers tell by this that the definition they hold is not the table's any more.
                Math.max(requested.createTime(), before.createTime() + 1),
                null));
    transaction.tables().update(old.name(), table);
    transaction.log(
        Event.onTable(
            Event.Kind.ALTER_TABLE,
            table,
            Event.State.of(before),
            Event.State.of(table.definition())));
    return table;
  }

  private void writeTableFolder(StoredTable table, FolderDelta delta, OverwriteGuard guard) {
    boolean isPartitioned = !table.definition().partitionKeys().isEmpty();
    if (isPartitioned && (write.target().creation() == null || !delta.added().isEmpty())) {
      throw Rules.forbidden("Table " + table.name() + " keeps its files in partitions");
    }
    if (!delta.removed().isEmpty()) {
      guard.checkTableFolder();
    }
    CommitRecord.Folder folder = CommitRecord.Folder.of(write.target().folder(), delta);
    folders.add(folder);
    if (write.target().creation() == null) {
      transaction.statistics(table).deletePartitions(List.of(StatisticsRows.TABLE));
      logInsertion(table, List.of(), folder);
    }
  }

  private void writePartitions(StoredTable table, OverwriteGuard guard) {
    Table definition = table.definition();
    Map<String, FolderDelta> byName = new LinkedHashMap<>();
    deltas.stream()
        .filter(delta -> !delta.values().isEmpty())
        .forEach(delta -> byName.put(PartitionNames.of(definition, delta.values()), delta));
    Map<String, StoredPartition> existing = transaction.partitions(table).find(byName.keySet());
    PartitionBuilder builder = new PartitionBuilder(transaction, table);
    List<StoredPartition> added = new ArrayList<>();
    List<StoredPartition> before = new ArrayList<>();
    List<StoredPartition> after = new ArrayList<>();
    Map<String, CommitRecord.Folder> written = new HashMap<>();
    byName.forEach(
        (name, delta) -> {
          StoredPartition old = existing.get(name);
          Partition changed =
              Written.partition(definition, old == null ? null : old.definition(), delta);
          Location folder = Written.folder(definition, changed, delta.values());
          StoredPartition stored =
              old == null
                  ? builder.build(
                      transaction.nextId(),
                      builder.name(delta.values()),
                      changed,
                      folder,
                      false,
                      transaction.seconds())
                  : builder.build(
                      old.id(), name, changed, folder, old.ownsFolder(), old.createTime());
          if (!delta.removed().isEmpty()) {
            guard.check(stored);
          }
          (old == null ? added : after).add(stored);
          if (old != null) {
            before.add(old);
          }
          written.put(name, CommitRecord.Folder.of(folder.toString(), delta));
          folders.add(written.get(name));
        });
    PartitionOperations.store(transaction, table, List.of(), added);
    PartitionOperations.store(transaction, table, before, after);
    transaction
        .statistics(table)
        .deletePartitions(before.stream().map(StoredPartition::id).toList());
    // As in Hive, a new partition is announced by its addition alone.
    after.forEach(
        partition ->
            logInsertion(
                table, List.of(partition), Objects.requireNonNull(written.get(partition.name()))));
  }

  private void logInsertion(
      StoredTable table, List<StoredPartition> partition, CommitRecord.Folder folder) {
    List<String> files =
        folder.added().stream().map(file -> folder.location() + "/" + file.name()).toList();
    transaction.log(
        Event.onTable(
            Event.Kind.INSERT,
            table,
            null,
            Event.State.of(
                table.definition(), partition, new Event.Insertion(folder.replaces(), files))));
  }

  private void checkpoint(StoredTable table, String name, String position) {
    if (name.length() > MAX_CHECKPOINT_NAME) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A checkpoint's name has at most " + MAX_CHECKPOINT_NAME + " characters");
    }
    transaction.writes().setCheckpoint(table.id(), name, position);
  }
}
