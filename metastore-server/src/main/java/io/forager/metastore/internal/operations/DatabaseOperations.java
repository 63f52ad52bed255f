package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Owner;
import io.forager.catalog.Table;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Operations on databases. */
public final class DatabaseOperations {
  private DatabaseOperations() {}

  public static List<String> names(
      Transaction transaction, String catalog, Predicate<String> pattern) {
    return transaction.databases().names(catalog.toLowerCase(Locale.ROOT)).stream()
        .filter(pattern)
        .toList();
  }

  public static Database get(Transaction transaction, DatabaseName name) {
    return transaction.databases().find(name).orElseThrow(() -> Failures.missing(name));
  }

  public static void create(Transaction transaction, Database requested) {
    DatabaseName name = requested.name();
    Rules.checkName("database", name.name(), Rules.MAX_NAME);
    if (transaction.databases().find(name).isPresent()) {
      throw Failures.duplicate("Database " + name);
    }
    CatalogDefinition catalog = CatalogOperations.get(transaction, name.catalog());
    Location folder =
        requested.location() == null
            ? root(transaction, catalog).child(Rules.folderName(name.name()) + ".db")
            : transaction.files().admit(requested.location());
    String managedLocation = admit(transaction, requested.managedLocation());
    if (!transaction.caller().importing()) {
      transaction.folders().make(List.of(folder), null);
    }
    Owner owner = requireNonNullElse(requested.owner(), Owner.user(transaction.caller().name()));
    Database database =
        new Database(
            name,
            requested.comment(),
            folder.toString(),
            managedLocation,
            owner,
            Rules.createTime(transaction, requested.createTime()),
            requested.parameters());
    transaction.databases().insert(database);
    transaction.log(
        Event.onDatabase(Event.Kind.CREATE_DATABASE, name, null, Event.State.of(database)));
  }

  /** Replaces the parameters, and whatever else is given. As in Hive, the name stays. */
  public static void alter(Transaction transaction, DatabaseName name, Database requested) {
    Database old = get(transaction, name);
    Database database =
        new Database(
            name,
            requested.comment() == null ? old.comment() : requested.comment(),
            requested.location() == null
                ? old.location()
                : admit(transaction, requested.location()),
            requested.managedLocation() == null
                ? old.managedLocation()
                : admit(transaction, requested.managedLocation()),
            requested.owner() == null ? old.owner() : requested.owner(),
            old.createTime(),
            requested.parameters());
    transaction.databases().update(database);
    transaction.log(
        Event.onDatabase(
            Event.Kind.ALTER_DATABASE, name, Event.State.of(old), Event.State.of(database)));
  }

  /**
   * The database's own folder is removed only if empty: it may hold the files of external tables.
   */
  public static void drop(
      Transaction transaction, DatabaseName name, boolean deleteData, boolean cascade) {
    Database database = get(transaction, name);
    if (name.equals(DatabaseName.DEFAULT)) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Database default cannot be dropped");
    }
    List<String> tables = transaction.tables().listing(name).names();
    List<String> functions =
        transaction.functions().inDatabase(name).stream().map(FunctionDefinition::name).toList();
    if (!cascade && !(tables.isEmpty() && functions.isEmpty())) {
      throw Rules.forbidden(
          "Database "
              + name
              + " is not empty: it has "
              + (tables.isEmpty() ? "function " + functions.get(0) : "table " + tables.get(0)));
    }
    functions.forEach(function -> FunctionOperations.drop(transaction, name, function));
    tables.forEach(
        table ->
            TableOperations.drop(
                transaction, name.table(table), deleteData ? Disposal.TRASH : Disposal.KEEP));
    transaction.databases().delete(name);
    Location folder = Location.parse(requireNonNull(database.location()));
    Location canonical = WarehouseFiles.canonical(folder);
    if (deleteData
        && !transaction.caller().importing()
        && transaction.files().isInWarehouse(canonical)
        && transaction.claims().within(canonical).isEmpty()) {
      transaction.folders().deleteWhileEmpty(folder, folder.parent());
    }
    transaction.log(
        Event.onDatabase(Event.Kind.DROP_DATABASE, name, Event.State.of(database), null));
  }

  /** Where a table goes if its creator names no place. */
  static Location tableFolder(Transaction transaction, Database database, Table table) {
    boolean managed =
        table.kind() != Table.Kind.EXTERNAL_TABLE && database.managedLocation() != null;
    return transaction
        .files()
        .admit(
            requireNonNull(managed ? database.managedLocation() : database.location())
                + "/"
                + Rules.folderName(table.name().name()));
  }

  /**
   * Catalog {@code hive} follows the warehouse setting, which may have changed since it was made.
   */
  private static Location root(Transaction transaction, CatalogDefinition catalog) {
    return catalog.name().equals(DatabaseName.DEFAULT_CATALOG)
        ? transaction.files().root()
        : Location.parse(catalog.location());
  }

  private static @Nullable String admit(Transaction transaction, @Nullable String location) {
    return location == null ? null : transaction.files().admit(location).toString();
  }
}
