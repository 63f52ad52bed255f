package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Owner;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.SparkPath;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.policy.Policies;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.KeptFolders;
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
import java.util.Optional;
import java.util.function.Predicate;

/** Finding, creating and dropping tables and views. */
public final class TableOperations {
  private static final String CREATE = "CREATE_TABLE";

  private TableOperations() {}

  /**
   * Those that the caller may see, in order; none if the database is missing. No {@code kinds}
   * means all.
   */
  public static List<String> names(
      Transaction transaction,
      DatabaseName database,
      Predicate<String> pattern,
      Collection<String> kinds) {
    TableRows.Listing listing = transaction.tables().listing(database);
    Authorizer authorizer = Authorizer.of(transaction);
    boolean showsAll = authorizer.allowsAllIn(database.catalog());
    if (!showsAll) {
      authorizer.prepareFor(database, listing.ids());
    }
    List<String> names = new ArrayList<>(listing.names().size());
    for (int i = 0; i < listing.names().size(); i++) {
      if ((kinds.isEmpty() || kinds.contains(listing.kinds().get(i).name()))
          && pattern.test(listing.names().get(i))
          && !DatasetAccess.isUnlisted(transaction, listing.names().get(i))
          && (showsAll
              || authorizer.sees(
                  Target.table(listing.ids().get(i), database.table(listing.names().get(i)))))) {
        names.add(listing.names().get(i));
      }
    }
    return names;
  }

  /** A table that the caller may see. Whoever changes it or reads its contents asks for more. */
  public static StoredTable get(Transaction transaction, TableName name) {
    StoredTable table = visible(transaction, name);
    if (DatasetAccess.isHidden(transaction, table)) {
      throw Failures.missing(name);
    }
    PolicyOperations.requireTrusted(transaction, table.definition());
    return table;
  }

  static StoredTable visible(Transaction transaction, TableName name) {
    Optional<StoredTable> found = transaction.tables().find(name);
    if (found.isEmpty()) {
      CatalogOperations.requireVisibleIfPresent(transaction, Target.table(0, name));
      throw Failures.missing(name);
    }
    Authorizer authorizer = Authorizer.of(transaction);
    if (!authorizer.allowsAllIn(name.database().catalog())) {
      authorizer.requireVisible(Target.table(found.get()));
    }
    return found.get();
  }

  /** A table as the caller is shown it. */
  public static StoredTable describe(Transaction transaction, TableName name) {
    return shown(transaction, Authorizer.of(transaction), get(transaction, name));
  }

  /**
   * Those of the named tables that exist and that the caller may see, as it is shown them, in name
   * order.
   */
  public static List<StoredTable> describeAll(
      Transaction transaction, DatabaseName database, List<String> names) {
    List<StoredTable> tables = transaction.tables().findAll(database, names);
    Authorizer authorizer = Authorizer.of(transaction);
    if (authorizer.allowsAllIn(database.catalog())) {
      return tables;
    }
    authorizer.prepareFor(database, tables.stream().map(StoredTable::id).toList());
    return tables.stream()
        .filter(
            table ->
                authorizer.sees(Target.table(table)) && !DatasetAccess.isHidden(transaction, table))
        .filter(table -> !PolicyOperations.isWithheld(transaction, table.definition()))
        .map(table -> shown(transaction, authorizer, table))
        .toList();
  }

  /** Counts of rows and files are for those who may read all the rows. */
  static StoredTable shown(Transaction transaction, Authorizer authorizer, StoredTable table) {
    if (authorizer.allowsAllIn(table.name().database().catalog())) {
      return table;
    }
    Target target = Target.table(table);
    if (authorizer.isGoverned(target) && !transaction.caller().isTrusted()) {
      // With the location, such a client reads the files and asks no more.
      Audit.read(transaction, Authorizer.DESCRIBE, target.securable());
    }
    return authorizer.may(Privilege.SELECT, target) && !Policies.protect(table.definition())
        ? table
        : table.with(
            table
                .definition()
                .withParameters(BasicStatistics.without(table.definition().parameters())));
  }

  static void requireCreation(Transaction transaction, String action, Table table) {
    DatabaseOperations.requireCreation(
        transaction,
        action,
        DatasetAccess.privilegeToCreate(transaction, table),
        table.name().database(),
        Securable.table(table.name()));
  }

  public static StoredTable create(Transaction transaction, Table requested) {
    if (transaction.tables().find(requested.name()).isPresent()) {
      requireCreation(transaction, CREATE, requested);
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
    Ownership.created(transaction, Target.table(stored));
    DatasetAccess.created(transaction, stored);
    if (Policies.protect(table)) {
      PolicyOperations.guard(transaction, stored);
    }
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
    return preview(transaction, requested, 0);
  }

  /** The same, where it takes the place, and perhaps the folder, of the table with an id. */
  static Table preview(Transaction transaction, Table requested, long replacedId) {
    Table table = Rules.normalize(requested);
    Rules.refuseAcidDefinition(transaction, table);
    requireCreation(transaction, CREATE, table);
    PolicyOperations.checkNew(transaction, table);
    Database database = DatabaseOperations.get(transaction, table.name().database());
    String location = null;
    if (table.kind() != Table.Kind.VIRTUAL_VIEW) {
      Location folder =
          table.location() == null
              ? DatabaseOperations.tableFolder(transaction, database, table)
              : transaction.files().admit(table.location());
      location = folder.toString();
      new FileAccess(transaction, CREATE)
          .requireForTable(
              replacedId,
              List.of(folder),
              FolderGuard.ownsData(transaction, table.withLocation(location)));
    }
    return new Table(
        table.name(),
        table.kind(),
        SparkPath.filled(table.withLocation(location)).layout(),
        location,
        table.partitionKeys(),
        Rules.stamped(transaction, table.parameters()),
        requireNonNullElse(
            Ownership.shown(transaction, Target.schema(database.name()), table.owner()),
            Owner.user(transaction.caller().name())),
        Rules.createTime(transaction, table.createTime()),
        table.view(),
        table.details());
  }

  public static void drop(Transaction transaction, TableName name, Disposal disposal) {
    StoredTable table = visible(transaction, name);
    Authorizer.of(transaction).requireManage("DROP_TABLE", Target.table(table));
    remove(transaction, table, disposal);
  }

  /** Drops a table, where the caller's right to do so has been checked. */
  public static void remove(Transaction transaction, StoredTable table, Disposal disposal) {
    Ownership.releaseFunctions(transaction, table);
    DatasetAccess.dropped(transaction, table);
    boolean purge =
        Retention.isSkipped(transaction, table.definition(), disposal == Disposal.PURGE);
    List<KeptFolders> kept = new ArrayList<>();
    if (disposal != Disposal.KEEP && FolderGuard.ownsData(transaction, table.definition())) {
      FolderGuard guard = new FolderGuard(transaction, table);
      kept.addAll(guard.remove(partitionsOutside(transaction, table, guard.folder()), purge));
      kept.addAll(guard.removeTableFolder(purge));
    }
    if (purge) {
      Retention.purge(transaction, table);
    } else {
      Retention.retain(transaction, table, kept);
    }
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
