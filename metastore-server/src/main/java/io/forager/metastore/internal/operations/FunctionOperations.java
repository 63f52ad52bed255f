package io.forager.metastore.internal.operations;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Owner;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.Failures;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Operations on user-defined functions. */
public final class FunctionOperations {
  private FunctionOperations() {}

  /** Those of a database that the caller may see, in name order. */
  public static List<FunctionDefinition> list(Transaction transaction, DatabaseName database) {
    return visible(transaction, transaction.functions().inDatabase(database));
  }

  public static List<FunctionDefinition> listCatalog(Transaction transaction, String catalog) {
    return visible(transaction, transaction.functions().inCatalog(catalog));
  }

  private static List<FunctionDefinition> visible(
      Transaction transaction, List<FunctionDefinition> functions) {
    Authorizer authorizer = Authorizer.of(transaction);
    return functions.stream().filter(function -> authorizer.sees(target(function))).toList();
  }

  public static FunctionDefinition get(
      Transaction transaction, DatabaseName database, String name) {
    Optional<FunctionDefinition> found =
        transaction.functions().find(database, name.toLowerCase(Locale.ROOT));
    if (found.isEmpty()) {
      CatalogOperations.requireVisibleIfPresent(transaction, Target.function(database, name));
      throw Failures.missingFunction(database, name);
    }
    Authorizer.of(transaction).requireVisible(target(found.get()));
    return found.get();
  }

  public static void create(Transaction transaction, FunctionDefinition requested) {
    requireCreation(transaction, "CREATE_FUNCTION", requested);
    store(
        transaction,
        requested,
        Ownership.shown(transaction, Target.schema(requested.database()), requested.owner()),
        Rules.createTime(transaction, requested.createTime()));
    Ownership.created(transaction, target(requested));
  }

  /** Replaces, and perhaps renames, a function. It keeps its grants. */
  public static void alter(
      Transaction transaction, DatabaseName database, String name, FunctionDefinition requested) {
    FunctionDefinition old = get(transaction, database, name);
    Authorizer authorizer = Authorizer.of(transaction);
    authorizer.requireOwner("ALTER_FUNCTION", target(old));
    boolean governed = authorizer.isGoverned(target(old));
    Ownership.rewritten(transaction, target(old));
    boolean renamed = !target(old).equals(target(requested));
    if (renamed) {
      requireCreation(transaction, "ALTER_FUNCTION", requested);
      refuseAttached(transaction, old);
    }
    delete(transaction, old);
    store(transaction, requested, governed ? old.owner() : requested.owner(), old.createTime());
    if (renamed) {
      Ownership.renamed(transaction, target(old), target(requested));
    }
  }

  public static void drop(Transaction transaction, DatabaseName database, String name) {
    FunctionDefinition function = get(transaction, database, name);
    Authorizer.of(transaction).requireManage("DROP_FUNCTION", target(function));
    refuseAttached(transaction, function);
    delete(transaction, function);
    Ownership.dropped(transaction, target(function));
  }

  /** Puts what a transfer gives in the owner field. */
  static void showOwner(
      Transaction transaction, DatabaseName database, String name, Supplier<Owner> transfer) {
    FunctionDefinition function = get(transaction, database, name);
    Owner owner = transfer.get();
    delete(transaction, function);
    store(transaction, function, owner, function.createTime());
  }

  private static void requireCreation(
      Transaction transaction, String action, FunctionDefinition function) {
    DatabaseOperations.requireCreation(
        transaction,
        action,
        Privilege.CREATE_FUNCTION,
        function.database(),
        target(function).securable());
  }

  /** Whoever made a function of the same name next would decide what the table shows. */
  private static void refuseAttached(Transaction transaction, FunctionDefinition function) {
    if (Ownership.isAttached(transaction, target(function))) {
      throw Rules.forbidden(
          "Function "
              + function.database()
              + "."
              + function.name()
              + " is a table's row filter or mask; drop that first");
    }
  }

  private static Target target(FunctionDefinition function) {
    return Target.function(function.database(), function.name());
  }

  private static void delete(Transaction transaction, FunctionDefinition function) {
    transaction.functions().delete(function);
    transaction.log(
        Event.onDatabase(
            Event.Kind.DROP_FUNCTION, function.database(), Event.State.of(function), null));
  }

  private static void store(
      Transaction transaction,
      FunctionDefinition requested,
      @Nullable Owner owner,
      int createTime) {
    String name = requested.name().toLowerCase(Locale.ROOT);
    Rules.checkName("function", name, Rules.MAX_TABLE_NAME);
    DatabaseName database = requested.database();
    if (transaction.functions().find(database, name).isPresent()) {
      throw Failures.duplicate("Function " + database + "." + name);
    }
    FunctionDefinition function =
        new FunctionDefinition(
            database, name, requested.className(), owner, createTime, requested.resources());
    transaction.functions().insert(function);
    transaction.log(
        Event.onDatabase(Event.Kind.CREATE_FUNCTION, database, null, Event.State.of(function)));
  }
}
