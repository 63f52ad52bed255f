package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Owner;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.ConnectionRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Operations on catalogs. */
public final class CatalogOperations {
  /** The governed catalog that every metastore has. */
  public static final String MAIN = "main";

  /** The name of the audit log's catalog. */
  private static final String RESERVED = "system";

  private CatalogOperations() {}

  /** Gives a new metastore what Hive's starts with. */
  public static void createBuiltIn(Transaction transaction) {
    create(
        transaction,
        new CatalogDefinition(
            DatabaseName.DEFAULT_CATALOG,
            "Default catalog for Hive",
            transaction.files().root().toString(),
            0));
  }

  /** Whether {@link #addMain} has yet to run, as in a metastore from before there were grants. */
  public static boolean lacksMain(Transaction transaction) {
    return new AccessRows(transaction)
            .get(Target.catalog(DatabaseName.DEFAULT_CATALOG).key())
            .owner()
        == AccessList.NOBODY;
  }

  /** Makes catalog {@code main}, and gives it and all the others to {@code admin}. */
  public static void addMain(Transaction transaction) {
    if (!lacksMain(transaction)) {
      return;
    }
    List<Target> owned = new ArrayList<>();
    if (transaction.catalogs().find(MAIN).isEmpty()) {
      create(
          transaction,
          new CatalogDefinition(
              MAIN, "Default governed catalog", usualFolder(transaction, MAIN).toString(), 0));
      DatabaseName first = new DatabaseName(MAIN, "default");
      DatabaseOperations.showOwner(transaction, first, () -> Owner.user(Principal.ADMIN));
      owned.add(Target.schema(first));
    }
    names(transaction).forEach(name -> owned.add(Target.catalog(name)));
    owned.forEach(
        target ->
            new AccessRows(transaction)
                .insert(target.key(), AccessList.EMPTY.withOwner(BuiltIn.ADMIN)));
    AccessRows.logChange(transaction);
  }

  /** No table or database of catalog {@code hive} has a folder that ends like this. */
  public static Location usualFolder(Transaction transaction, String name) {
    return transaction
        .files()
        .root()
        .child(Rules.folderName(name.toLowerCase(Locale.ROOT)) + ".catalog");
  }

  /** Those that the caller may see, in order. */
  public static List<String> names(Transaction transaction) {
    Authorizer authorizer = Authorizer.of(transaction);
    return transaction.catalogs().all().stream()
        .map(CatalogDefinition::name)
        .filter(name -> authorizer.sees(Target.catalog(name)))
        .sorted()
        .toList();
  }

  public static CatalogDefinition get(Transaction transaction, String name) {
    CatalogDefinition catalog =
        transaction
            .catalogs()
            .find(name.toLowerCase(Locale.ROOT))
            .orElseThrow(() -> Failures.missingCatalog(name));
    Authorizer.of(transaction).requireVisible(Target.catalog(catalog.name()));
    return catalog;
  }

  /** Refuses to tell that an object is missing to one who could not have seen it. */
  static void requireVisibleIfPresent(Transaction transaction, Target missing) {
    Authorizer authorizer = Authorizer.of(transaction);
    if (!authorizer.sees(requireNonNull(missing.parent()))
        && transaction.catalogs().find(missing.securable().name().get(0)).isPresent()) {
      authorizer.requireVisible(missing);
    }
  }

  public static void govern(Transaction transaction, String name) {
    Target target = Target.catalog(get(transaction, name).name());
    Authorizer authorizer = Authorizer.of(transaction);
    authorizer.requireGrantor("GOVERN_CATALOG", target, "");
    if (!authorizer.isGoverned(target)) {
      new AccessRows(transaction).update(target.key(), list -> list.withGuard("governed", true));
    }
  }

  /** Creates a catalog with its {@code default} database. */
  public static void create(Transaction transaction, CatalogDefinition requested) {
    addDefaultDatabase(transaction, createEmpty(transaction, requested));
  }

  public static CatalogDefinition createEmpty(
      Transaction transaction, CatalogDefinition requested) {
    String name = requested.name().toLowerCase(Locale.ROOT);
    Rules.checkName("catalog", name, Rules.MAX_NAME);
    Authorizer.of(transaction)
        .requireCreation(
            "CREATE_CATALOG", Privilege.CREATE_CATALOG, Target.METASTORE, Securable.catalog(name));
    if (name.equals(RESERVED)) {
      throw Rules.invalid("The catalog name " + RESERVED + " is reserved");
    }
    if (name.contains("#") || requested.location().isEmpty()) {
      throw Rules.invalid("Catalog " + name + " needs a location, and a name without '#'");
    }
    if (transaction.catalogs().find(name).isPresent()) {
      throw Failures.duplicate("Catalog " + name);
    }
    String location = transaction.files().admit(requested.location()).toString();
    CatalogDefinition catalog =
        new CatalogDefinition(
            name,
            requested.comment(),
            location,
            Rules.createTime(transaction, requested.createTime()));
    transaction.catalogs().insert(catalog);
    Ownership.created(transaction, Target.catalog(name));
    transaction.log(
        Event.onCatalog(Event.Kind.CREATE_CATALOG, name, null, Event.State.of(catalog)));
    return catalog;
  }

  private static void addDefaultDatabase(Transaction transaction, CatalogDefinition catalog) {
    String name = catalog.name();
    String comment =
        name.equals(DatabaseName.DEFAULT_CATALOG)
            ? "Default Hive database"
            : "Default database for catalog " + name;
    DatabaseOperations.create(
        transaction,
        new Database(
            new DatabaseName(name, "default"),
            comment,
            catalog.location(),
            null,
            new Owner("public", Owner.Kind.ROLE),
            0,
            Map.of()));
  }

  public static void alter(Transaction transaction, String name, CatalogDefinition requested) {
    CatalogDefinition old = get(transaction, name);
    Authorizer.of(transaction).requireManage("ALTER_CATALOG", Target.catalog(old.name()));
    if (!old.name().equalsIgnoreCase(requested.name())) {
      throw Rules.forbidden("Catalog " + name + " cannot be renamed");
    }
    String location =
        requested.location().isEmpty()
            ? old.location()
            : transaction.files().admit(requested.location()).toString();
    CatalogDefinition catalog =
        new CatalogDefinition(
            old.name(),
            requested.comment() == null ? old.comment() : requested.comment(),
            location,
            old.createTime());
    transaction.catalogs().update(catalog);
    transaction.log(
        Event.onCatalog(
            Event.Kind.ALTER_CATALOG, old.name(), Event.State.of(old), Event.State.of(catalog)));
  }

  /** Without {@code cascade}, it may hold at most an empty {@code default} database. */
  public static void drop(Transaction transaction, String name, boolean cascade) {
    CatalogDefinition catalog = get(transaction, name);
    Target target = Target.catalog(catalog.name());
    Authorizer.of(transaction).requireManage("DROP_CATALOG", target);
    if (catalog.name().equals(DatabaseName.DEFAULT_CATALOG) || catalog.name().equals(MAIN)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Catalog " + catalog.name() + " cannot be dropped");
    }
    for (String database : transaction.databases().names(catalog.name())) {
      if (!cascade && !database.equals("default")) {
        throw Rules.forbidden("Catalog " + name + " is not empty: it has database " + database);
      }
      DatabaseOperations.drop(transaction, new DatabaseName(name, database), true, cascade);
    }
    transaction.catalogs().delete(catalog.name());
    ConnectionRows connections = new ConnectionRows(transaction);
    connections.findCatalog(catalog.name()).ifPresent(connections::delete);
    Ownership.dropped(transaction, target);
    transaction.log(
        Event.onCatalog(Event.Kind.DROP_CATALOG, catalog.name(), Event.State.of(catalog), null));
  }
}
