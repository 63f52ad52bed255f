package io.forager.metastore.internal.operations;

import io.forager.catalog.Constraint;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.History;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.Retained;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dropped tables, while they can be brought back. */
public final class Retention {
  private static final String UNDROP = "UNDROP_TABLE";

  private Retention() {}

  /** What was dropped or changed before this time has expired. */
  public static long start(Transaction transaction) {
    return transaction.millis() - Periods.retentionMillis(transaction.settings());
  }

  /** Whether a drop is for good. */
  static boolean isSkipped(Transaction transaction, Table table, boolean purge) {
    return purge
        || Rules.isTrue(table, "auto.purge")
        || Rules.isTrue(table, "skip.trash")
        || Periods.retentionMillis(transaction.settings()) == 0;
  }

  /** Takes a table out of the catalog. Its partitions and statistics stay in their rows. */
  static void retain(Transaction transaction, StoredTable table, List<KeptFolders> folders) {
    List<Constraint> constraints = transaction.tables().detach(table);
    transaction.retained().insert(table, folders, new Retained.WholeTable(table, constraints));
  }

  /** Takes a table out of the catalog for good, with whatever was dropped from it before. */
  static void purge(Transaction transaction, StoredTable table) {
    transaction.tables().detach(table);
    transaction.tables().deleteContents(table);
    Ownership.purged(transaction, table);
    for (Retained retained : transaction.retained().foldersOf(table.id(), 0, 0)) {
      transaction.retained().delete(retained);
      retained.folders().forEach(kept -> kept.allPlaces().forEach(transaction.folders()::discard));
    }
  }

  /** Records folders that were taken from a table that lives on, unless they were purged. */
  static void retainFolders(
      Transaction transaction, StoredTable table, List<KeptFolders> folders, boolean purged) {
    if (!purged && !folders.isEmpty()) {
      transaction.retained().insert(table, folders, null);
    }
  }

  public static List<History.DroppedTable> droppedTables(
      Transaction transaction, DatabaseName database) {
    DatabaseOperations.get(transaction, database);
    long period = Periods.retentionMillis(transaction.settings());
    return transaction.retained().tables(database, start(transaction)).stream()
        .filter(
            retained ->
                Authorizer.of(transaction)
                    .sees(Target.table(Objects.requireNonNull(retained.table()).stored())))
        .map(
            retained -> {
              Table table = Objects.requireNonNull(retained.table()).stored().definition();
              return new History.DroppedTable(
                  table.name(), table.kind(), retained.millis(), retained.millis() + period);
            })
        .toList();
  }

  public static void undrop(Transaction transaction, TableName name) {
    DatabaseOperations.get(transaction, name.database());
    Retained retained =
        transaction
            .retained()
            .lastTable(name, start(transaction))
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.TABLE_NOT_FOUND,
                        "No dropped table "
                            + name
                            + " is retained: there was none, it was purged, or it has expired"));
    Retained.WholeTable whole = Objects.requireNonNull(retained.table());
    StoredTable table = whole.stored();
    Authorizer.of(transaction).requireManage(UNDROP, Target.table(table));
    TableOperations.requireCreation(transaction, UNDROP, table.definition());
    if (transaction.tables().find(name).isPresent()) {
      throw new ForagerException(
          ErrorCode.ALREADY_EXISTS,
          "Table " + name + " already exists. Rename it, and then bring back the dropped one");
    }
    new FileAccess(transaction, UNDROP)
        .requireForTable(
            table.id(),
            Stream.ofNullable(table.definition().location()).map(Location::parse).toList(),
            FolderGuard.ownsData(transaction, table.definition()));
    PolicyOperations.checkReturn(transaction, table.definition(), retained.millis());
    transaction.describe(Operations.UNDROP);

    String object = "table " + name;
    for (KeptFolders kept : retained.folders()) {
      for (int i = 0; i < kept.folders().size(); i++) {
        moveBack(
            transaction,
            kept.find(transaction.files(), i).orElse(null),
            Location.parse(kept.folders().get(i)),
            object);
      }
    }
    requireFolder(transaction, table.definition().location(), object);
    transaction.retained().delete(retained);
    transaction.tables().insert(table);
    Ownership.reattachFunctions(transaction, table);
    reclaimFolders(transaction, table);
    transaction.log(
        Event.onTable(Event.Kind.CREATE_TABLE, table, null, Event.State.of(table.definition())));
    ConstraintOperations.add(
        transaction,
        whole.constraints().stream()
            .filter(
                constraint ->
                    constraint.table().equals(name) && isStillValid(transaction, constraint))
            .toList());
  }

  /** A foreign key's parent may have gone since. */
  private static boolean isStillValid(Transaction transaction, Constraint constraint) {
    Constraint.Reference reference = constraint.reference();
    return reference == null
        || reference.table().equals(constraint.table())
        || ConstraintOperations.of(transaction, reference.table()).stream()
            .anyMatch(key -> key.name().equals(reference.keyName()));
  }

  private static void reclaimFolders(Transaction transaction, StoredTable table) {
    TableAlteration.claimFolders(transaction, table);
    List<FolderClaims.Claim> claims = new ArrayList<>();
    transaction
        .partitions(table)
        .visit(
            Filter.all(),
            partition ->
                partition.ownLocation() == null
                    || claims.add(
                        FolderClaims.claim(table.id(), partition.id(), partition.ownLocation())));
    transaction.claims().add(claims);
  }

  /**
   * Has a dropped folder moved back.
   *
   * @param kept null if it is not in retention; a crash may have left it where it was
   */
  static void moveBack(
      Transaction transaction, @Nullable Location kept, Location folder, String object) {
    if (!transaction.claims().within(WarehouseFiles.canonical(folder)).isEmpty()) {
      throw Rules.forbidden(
          "Cannot bring back " + object + ": another table uses its folder " + folder);
    }
    if (kept == null) {
      requireFolder(transaction, folder.toString(), object);
    } else {
      transaction.files().deleteIfEmpty(folder);
      transaction.folders().move(kept, folder);
    }
  }

  static void requireFolder(Transaction transaction, @Nullable String location, String object) {
    if (location != null && !transaction.folders().exists(Location.parse(location))) {
      throw Rules.forbidden(
          "Cannot restore "
              + object
              + ": its files in "
              + location
              + " are gone. Nothing was changed");
    }
  }

  /** Forgets what was retained. Its folders are the caller's to delete first. */
  public static void forget(Transaction transaction, Retained retained) {
    if (transaction.retained().delete(retained) && retained.table() != null) {
      transaction.tables().deleteContents(retained.table().stored());
      Ownership.purged(transaction, retained.table().stored());
    }
  }
}
