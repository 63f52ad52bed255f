package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Owner;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.TableRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** Finding, creating and dropping tables and views. */
public final class TableOperations {
  private TableOperations() {}

  /** In order; none if the database is missing. No {@code kinds} means all. */
  public static List<String> names(
      Transaction transaction,
      DatabaseName database,
      Predicate<String> pattern,
      Collection<String> kinds) {
    TableRows.Listing listing = transaction.tables().listing(database);
    List<String> names = new ArrayList<>(listing.names().size());
    for (int i = 0; i < listing.names().size(); i++) {
      if ((kinds.isEmpty() || kinds.contains(listing.kinds().get(i).name()))
          && pattern.test(listing.names().get(i))) {
        names.add(listing.names().get(i));
      }
    }
    return names;
  }

  public static StoredTable get(Transaction transaction, TableName name) {
    return transaction.tables().find(name).orElseThrow(() -> Failures.missing(name));
  }

  public static StoredTable create(Transaction transaction, Table requested) {
    if (transaction.tables().find(requested.name()).isPresent()) {
      throw Failures.duplicate("Table " + requested.name());
    }
    Table table = preview(transaction, requested);
    Location folder = table.location() == null ? null : Location.parse(table.location());
    boolean importing = transaction.caller().importing();
    boolean made =
        folder != null
            && !importing
            && !transaction.folders().make(List.of(folder), null).isEmpty();
    boolean ownsFolder =
        folder != null
            && (importing
                || made
                || transaction.files().isInWarehouse(WarehouseFiles.canonical(folder)));
    table =
        BasicStatistics.gather(
            transaction, table, !made && !BasicStatistics.arePresent(table.parameters()));
    StoredTable stored = new StoredTable(transaction.nextId(), table, ownsFolder);
    transaction.tables().insert(stored);
    if (table.location() != null) {
      transaction
          .claims()
          .add(List.of(FolderClaims.claim(stored.id(), FolderClaims.TABLE, table.location())));
    }
    transaction.log(Event.onTable(Event.Kind.CREATE_TABLE, stored, null, Event.State.of(table)));
    return stored;
  }

  /** The table as {@link #create} would store it. */
  public static Table preview(Transaction transaction, Table requested) {
    Table table = Rules.normalize(requested);
    Rules.refuseAcidDefinition(transaction, table);
    Database database = DatabaseOperations.get(transaction, table.name().database());
    String location = null;
    if (table.kind() != Table.Kind.VIRTUAL_VIEW) {
      location =
          (table.location() == null
                  ? DatabaseOperations.tableFolder(transaction, database, table)
                  : transaction.files().admit(table.location()))
              .toString();
    }
    return new Table(
        table.name(),
        table.kind(),
        table.layout(),
        location,
        table.partitionKeys(),
        Rules.stamped(transaction, table.parameters()),
        requireNonNullElse(table.owner(), Owner.user(transaction.caller().name())),
        Rules.createTime(transaction, table.createTime()),
        table.view(),
        table.details());
  }

  public static void drop(Transaction transaction, TableName name, Disposal disposal) {
    StoredTable table = get(transaction, name);
    if (disposal != Disposal.KEEP && FolderGuard.ownsData(transaction, table.definition())) {
      FolderGuard guard = new FolderGuard(transaction, table);
      guard.delete(partitionsOutside(transaction, table, guard.folder()), disposal);
      guard.deleteTableFolder(disposal);
    }
    transaction.tables().delete(table);
    transaction.log(
        Event.onTable(Event.Kind.DROP_TABLE, table, Event.State.of(table.definition()), null));
  }

  private static List<StoredPartition> partitionsOutside(
      Transaction transaction, StoredTable table, Location folder) {
    List<StoredPartition> outside = new ArrayList<>();
    // Any partition elsewhere has a claim of its own, or lies in a folder that the table had
    // before.
    if (!table.definition().partitionKeys().isEmpty()
        && transaction.claims().of(table.id()).size() > 1) {
      transaction
          .partitions(table)
          .visit(
              Filter.all(),
              partition ->
                  partition.location() == null
                      || folder.contains(Location.parse(partition.location()))
                      || outside.add(partition));
    }
    return outside;
  }
}
