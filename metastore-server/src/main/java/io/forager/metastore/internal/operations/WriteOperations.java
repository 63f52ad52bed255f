package io.forager.metastore.internal.operations;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Commits.Begun;
import io.forager.catalog.internal.commit.Commits.Creation;
import io.forager.catalog.internal.commit.Commits.Turn;
import io.forager.catalog.internal.commit.Commits.TurnReply;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.model.StoredWrite.State;
import io.forager.metastore.internal.store.Transaction;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The life of a write, apart from its commit: its lease, and its turn among a table's writers. */
public final class WriteOperations {
  private WriteOperations() {}

  public static Begun begin(Transaction transaction, TableName name) {
    StoredTable table = writable(transaction, name);
    String folder = Objects.requireNonNull(table.definition().location());
    new FileAccess(transaction, "WRITE")
        .requireTablePaths(table, List.of(folder), Privilege.WRITE_FILES);
    return begin(transaction, table.id(), table.definition(), null, false);
  }

  /** The table, if the caller may change its rows. */
  static StoredTable writable(Transaction transaction, TableName name) {
    StoredTable table = TableOperations.get(transaction, name);
    new TableAccess(transaction, table).requireSomeWrite("WRITE");
    Written.requireWritable(table.definition());
    return table;
  }

  public static Begun begin(Transaction transaction, Creation creation) {
    Table requested = creation.table();
    StoredTable old = replaced(transaction, creation).orElse(null);
    if (old != null
        && requested.location() == null
        && FolderGuard.ownsData(transaction, old.definition())) {
      requested = requested.withLocation(old.definition().location());
    }
    Table table = TableOperations.preview(transaction, requested, old == null ? 0 : old.id());
    Written.requireWritable(table);
    Location folder = Written.folder(table, null, List.of());
    new FileAccess(transaction, "WRITE")
        .requireForTable(old == null ? 0 : old.id(), List.of(folder), true);
    boolean made = !transaction.folders().make(List.of(folder), null).isEmpty();
    if (!made
        && (old == null || !isReplacedInPlace(transaction, old, creation, folder.toString()))) {
      FolderSize present = transaction.folders().measure(List.of(folder)).get(folder);
      if (present != null && present.files() > 0) {
        throw Rules.forbidden(
            "Cannot make table %s from a query: its folder %s already holds files"
                .formatted(table.name(), folder));
      }
    }
    return begin(transaction, 0, table, creation, made);
  }

  /** The table that a creation would take the place of. */
  static Optional<StoredTable> replaced(Transaction transaction, Creation creation) {
    TableName name = creation.table().name();
    if (transaction.tables().find(name).isEmpty()) {
      return Optional.empty();
    }
    if (!creation.replaces()) {
      TableOperations.requireCreation(transaction, "CREATE_TABLE", creation.table());
      throw Failures.duplicate("Table " + name);
    }
    StoredTable old = writable(transaction, name);
    Authorizer.of(transaction).requireManage("REPLACE_TABLE", Target.table(old));
    return Optional.of(old);
  }

  /** An external table's files are replaced only if the statement names their folder. */
  static boolean isReplacedInPlace(
      Transaction transaction, StoredTable old, Creation creation, String folder) {
    return folder.equals(old.definition().location())
        && (creation.table().location() != null
            || FolderGuard.ownsData(transaction, old.definition()));
  }

  private static Begun begin(
      Transaction transaction,
      long tableId,
      Table table,
      @Nullable Creation creation,
      boolean made) {
    String id = WriteFolders.newId();
    String folder = Objects.requireNonNull(table.location());
    transaction
        .writes()
        .insert(
            id,
            tableId,
            new StoredWrite.Target(
                transaction.caller().key(), table.name(), folder, creation, made));
    return new Begun(id, table, Periods.leaseMillis(transaction.settings()));
  }

  public static void heartbeat(Transaction transaction, String id) {
    StoredWrite write = own(transaction, id);
    transaction.writes().setState(id, write.tableId(), write.state());
  }

  public static TurnReply takeTurn(
      Transaction transaction, String id, @Nullable List<String> partitions) {
    StoredWrite write = own(transaction, id);
    if (write.commit() != null) {
      throw Rules.forbidden("Write " + id + " has committed already");
    }
    StoredTable table = present(transaction, write).orElse(null);
    StoredWrite holder =
        table == null ? null : transaction.writes().holdingTurn(table.id()).orElse(null);
    if (holder != null && !holder.id().equals(id)) {
      if (transaction.millis() - holder.heartbeatMillis()
          < Periods.leaseMillis(transaction.settings())) {
        return new TurnReply(null, null);
      }
      if (holder.commit() != null) {
        return new TurnReply(null, holder.commit());
      }
      transaction.writes().setState(holder.id(), holder.tableId(), State.STAGING);
    }
    Turn turn = turn(transaction, write, table, partitions);
    transaction.writes().setState(id, table == null ? 0 : table.id(), State.IN_TURN);
    return new TurnReply(turn, null);
  }

  private static Turn turn(
      Transaction transaction,
      StoredWrite write,
      @Nullable StoredTable table,
      @Nullable List<String> names) {
    long version = transaction.eventLog().head();
    Creation creation = write.target().creation();
    if (table == null
        || (creation != null
            && !isReplacedInPlace(transaction, table, creation, write.target().folder()))) {
      return new Turn(version, null, List.of());
    }
    Collection<StoredPartition> partitions =
        creation != null || table.definition().partitionKeys().isEmpty()
            ? List.of()
            : names == null
                ? PartitionOperations.readable(transaction, table).select(Filter.all(), -1)
                : PartitionOperations.readable(transaction, table).find(names).values();
    if (creation == null) {
      TableAccess access = new TableAccess(transaction, table);
      access.checkWrite(
          "WRITE", names == null ? List.of() : names.stream().map(PartitionNames::values).toList());
      Stream<Location> present =
          partitions.stream()
              .map(partition -> Location.parse(Objects.requireNonNull(partition.location())));
      Location folder = Location.parse(write.target().folder());
      Stream<Location> usual =
          names == null || table.definition().partitionKeys().isEmpty()
              ? Stream.empty()
              : names.stream().map(folder::child);
      new FileAccess(transaction, "WRITE")
          .requireTablePaths(
              table, outside(folder, Stream.concat(present, usual)), Privilege.WRITE_FILES);
    }
    return new Turn(
        version, table.definition(), partitions.stream().map(StoredPartition::definition).toList());
  }

  /** A partition's folder may lie elsewhere by its location, or by a link. */
  private static List<String> outside(Location tableFolder, Stream<Location> folders) {
    Location root = WarehouseFiles.canonical(tableFolder);
    return folders
        .distinct()
        .filter(folder -> !root.contains(WarehouseFiles.canonical(folder)))
        .map(Location::toString)
        .toList();
  }

  /** The table that a write changes or replaces. */
  static Optional<StoredTable> present(Transaction transaction, StoredWrite write) {
    StoredWrite.Target target = write.target();
    if (target.creation() != null) {
      return replaced(transaction, target.creation());
    }
    if (transaction
        .tables()
        .find(target.table())
        .filter(
            table ->
                table.id() == write.tableId()
                    && target.folder().equals(table.definition().location()))
        .isEmpty()) {
      throw new ForagerException(
          ErrorCode.CONFLICT,
          "Table " + target.table() + " was dropped, renamed or moved while it was written");
    }
    return Optional.of(writable(transaction, target.table()));
  }

  /** Any writer of the table may say so, for it may have completed a dead one's commit. */
  public static void finish(Transaction transaction, String id) {
    transaction
        .writes()
        .find(id)
        .filter(write -> write.state() == State.COMMITTED)
        .ifPresent(
            write -> {
              if (!write.target().principal().equals(transaction.caller().key())) {
                writable(transaction, write.target().table());
              }
              transaction.writes().setState(id, write.tableId(), State.FINISHED);
            });
  }

  public static @Nullable CommitRecord abort(Transaction transaction, String id) {
    if (transaction.writes().find(id).isEmpty()) {
      return null;
    }
    StoredWrite write = own(transaction, id);
    if (write.commit() == null) {
      transaction.writes().delete(id);
      removeUnusedFolder(transaction, write);
    }
    return write.commit();
  }

  /** Takes back the folder that was made for a table that never came to be. */
  public static void removeUnusedFolder(Transaction transaction, StoredWrite write) {
    Location folder = Location.parse(write.target().folder());
    if (write.target().madeFolder()
        && transaction.claims().within(WarehouseFiles.canonical(folder)).isEmpty()) {
      transaction.folders().deleteWhileEmpty(folder, folder.parent());
    }
  }

  /** Completes a table's open commit, so that its folders can be moved or deleted. */
  static void settle(Transaction transaction, StoredTable table) {
    transaction
        .writes()
        .open(table.id())
        .ifPresent(
            write -> {
              transaction.folders().complete(Objects.requireNonNull(write.commit()));
              transaction.writes().setState(write.id(), table.id(), State.FINISHED);
            });
  }

  static StoredWrite own(Transaction transaction, String id) {
    return transaction
        .writes()
        .find(id)
        .filter(write -> write.target().principal().equals(transaction.caller().key()))
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.LOCK_NOT_FOUND,
                    "The write's lease has ended: the metastore was restarted, or heard nothing of it for too long. Nothing was changed"));
  }

  public static String outputFolder(Transaction transaction, String location) {
    Location folder = transaction.files().admit(location);
    Location canonical = WarehouseFiles.canonical(folder);
    new FileAccess(transaction, "WRITE_FILES")
        .requirePaths(List.of(folder.toString()), Privilege.WRITE_FILES);
    if (transaction.files().isProtected(canonical)) {
      throw Rules.forbidden("Cannot write to " + folder + ": it holds the warehouse");
    }
    if (!transaction.claims().within(canonical).isEmpty()
        || !transaction.claims().above(canonical).isEmpty()) {
      throw Rules.forbidden("Cannot write to " + folder + ": it overlaps the folder of a table");
    }
    return folder.toString();
  }

  public static String exportFolder(Transaction transaction, String location) {
    String folder = outputFolder(transaction, location);
    if (transaction.files().isInWarehouse(WarehouseFiles.canonical(Location.parse(folder)))) {
      throw Rules.forbidden("Cannot write to " + folder + ": it lies in the warehouse");
    }
    return folder;
  }
}
