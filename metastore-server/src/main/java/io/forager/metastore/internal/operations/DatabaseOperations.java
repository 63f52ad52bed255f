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
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.ConnectionRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on databases. */
public final class DatabaseOperations {
  private static final String CREATE = "CREATE_SCHEMA";

  private DatabaseOperations() {}

  /** Those that the caller may see, in order. */
  public static List<String> names(
      Transaction transaction, String catalog, Predicate<String> pattern) {
    String folded = catalog.toLowerCase(Locale.ROOT);
    Authorizer authorizer = Authorizer.of(transaction);
    return transaction.databases().names(folded).stream()
        .filter(pattern)
        .filter(
            name ->
                authorizer.allowsAllIn(folded)
                    || authorizer.sees(Target.schema(new DatabaseName(folded, name))))
        .toList();
  }

  public static Database get(Transaction transaction, DatabaseName name) {
    Optional<Database> found = transaction.databases().find(name);
    if (found.isEmpty()) {
      CatalogOperations.requireVisibleIfPresent(transaction, Target.schema(name));
      throw Failures.missing(name);
    }
    Authorizer.of(transaction).requireVisible(Target.schema(name));
    return found.get();
  }

  /** Requires what it takes to make something in a database, which must exist. */
  static void requireCreation(
      Transaction transaction,
      String action,
      Privilege privilege,
      DatabaseName database,
      Securable made) {
    if (transaction.databases().find(database).isEmpty()) {
      get(transaction, database);
    }
    Authorizer.of(transaction).requireCreation(action, privilege, Target.schema(database), made);
  }

  /** Puts what a transfer gives in the owner field. */
  static void showOwner(Transaction transaction, DatabaseName name, Supplier<Owner> transfer) {
    Database old = get(transaction, name);
    replace(
        transaction,
        old,
        new Database(
            name,
            old.comment(),
            old.location(),
            old.managedLocation(),
            transfer.get(),
            old.createTime(),
            old.parameters()));
  }

  public static void create(Transaction transaction, Database requested) {
    DatabaseName name = requested.name();
    Rules.checkName("database", name.name(), Rules.MAX_NAME);
    CatalogDefinition catalog =
        transaction
            .catalogs()
            .find(name.catalog())
            .orElseThrow(() -> Failures.missingCatalog(name.catalog()));
    Target container = Target.catalog(catalog.name());
    Authorizer.of(transaction)
        .requireCreation(CREATE, Privilege.CREATE_SCHEMA, container, Securable.schema(name));
    if (new ConnectionRows(transaction).findCatalog(catalog.name()).isPresent()) {
      throw Rules.forbidden("Catalog " + catalog.name() + " is foreign, so it can only be read");
    }
    if (transaction.databases().find(name).isPresent()) {
      throw Failures.duplicate("Database " + name);
    }
    Location folder =
        requested.location() == null
            ? root(transaction, catalog).child(Rules.folderName(name.name()) + ".db")
            : transaction.files().admit(requested.location());
    new FileAccess(transaction, CREATE).requireForContainer(folder);
    String managedLocation = admit(transaction, requested.managedLocation());
    if (!transaction.caller().importing()) {
      transaction.folders().make(List.of(folder), null);
    }
    Owner owner =
        requireNonNullElse(
            Ownership.shown(transaction, container, requested.owner()),
            Owner.user(transaction.caller().name()));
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
    Ownership.created(transaction, Target.schema(name));
    transaction.log(
        Event.onDatabase(Event.Kind.CREATE_DATABASE, name, null, Event.State.of(database)));
  }

  /** Replaces the parameters, and whatever else is given. As in Hive, the name stays. */
  public static void alter(Transaction transaction, DatabaseName name, Database requested) {
    Database old = get(transaction, name);
    Authorizer.of(transaction).requireManage("ALTER_SCHEMA", Target.schema(name));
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
            Ownership.altered(
                transaction,
                Target.schema(name),
                old.owner(),
                requested.owner(),
                principal ->
                    Ownership.transfer(transaction, Target.schema(name), principal, false)),
            old.createTime(),
            requested.parameters());
    replace(transaction, old, database);
  }

  private static void replace(Transaction transaction, Database old, Database database) {
    transaction.databases().update(database);
    transaction.log(
        Event.onDatabase(
            Event.Kind.ALTER_DATABASE, old.name(), Event.State.of(old), Event.State.of(database)));
  }

  /**
   * The database's own folder is removed only if empty: it may hold the files of external tables.
   */
  public static void drop(
      Transaction transaction, DatabaseName name, boolean deleteData, boolean cascade) {
    Database database = get(transaction, name);
    Authorizer.of(transaction).requireManage("DROP_SCHEMA", Target.schema(name));
    if (name.equals(DatabaseName.DEFAULT)) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Database default cannot be dropped");
    }
    List<String> tables = transaction.tables().listing(name).names();
    List<String> functions =
        transaction.functions().inDatabase(name).stream().map(FunctionDefinition::name).toList();
    if (!cascade && !(tables.isEmpty() && functions.isEmpty())) {
      Stream<String> shown =
          Stream.concat(
              TableOperations.names(transaction, name, table -> true, List.of()).stream()
                  .map(table -> "table " + table),
              FunctionOperations.list(transaction, name).stream()
                  .map(function -> "function " + function.name()));
      throw Rules.forbidden(
          "Database "
              + name
              + " is not empty"
              + shown.findFirst().map(first -> ": it has " + first).orElse(""));
    }
    tables.forEach(
        table ->
            TableOperations.drop(
                transaction, name.table(table), deleteData ? Disposal.TRASH : Disposal.KEEP));
    // The tables go first, since their filters and masks keep functions from being dropped.
    functions.forEach(function -> FunctionOperations.drop(transaction, name, function));
    transaction.databases().delete(name);
    Ownership.dropped(transaction, Target.schema(name));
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
   * The built-in catalogs follow the warehouse setting, which may have changed since they were
   * made.
   */
  private static Location root(Transaction transaction, CatalogDefinition catalog) {
    if (catalog.name().equals(CatalogOperations.MAIN)
        && catalog.location().endsWith("/main.catalog")) {
      return CatalogOperations.usualFolder(transaction, catalog.name());
    }
    return catalog.name().equals(DatabaseName.DEFAULT_CATALOG)
        ? transaction.files().root()
        : Location.parse(catalog.location());
  }

  private static @Nullable String admit(Transaction transaction, @Nullable String location) {
    return location == null ? null : transaction.files().admit(location).toString();
  }
}
