package io.forager.metastore.internal.operations;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.internal.Failures;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.Transaction;
import java.util.Locale;

/** Operations on user-defined functions. */
public final class FunctionOperations {
  private FunctionOperations() {}

  public static FunctionDefinition get(
      Transaction transaction, DatabaseName database, String name) {

    return transaction
        .functions()
        .find(database, name.toLowerCase(Locale.ROOT))
        .orElseThrow(() -> Failures.missingFunction(database, name));
  }

  public static void create(Transaction transaction, FunctionDefinition requested) {
    store(transaction, requested, Rules.createTime(transaction, requested.createTime()));
  }

  /** Replaces, and perhaps renames, a function. */
  public static void alter(
      Transaction transaction, DatabaseName database, String name, FunctionDefinition requested) {
    int createTime = get(transaction, database, name).createTime();
    drop(transaction, database, name);
    store(transaction, requested, createTime);
  }

  public static void drop(Transaction transaction, DatabaseName database, String name) {
    FunctionDefinition function = get(transaction, database, name);
    transaction.functions().delete(function);
    transaction.log(
        Event.onDatabase(Event.Kind.DROP_FUNCTION, database, Event.State.of(function), null));
  }

  private static void store(Transaction transaction, FunctionDefinition requested, int createTime) {
    String name = requested.name().toLowerCase(Locale.ROOT);
    Rules.checkName("function", name, Rules.MAX_TABLE_NAME);
    DatabaseName database = DatabaseOperations.get(transaction, requested.database()).name();
    if (transaction.functions().find(database, name).isPresent()) {
      throw Failures.duplicate("Function " + database + "." + name);
    }
    FunctionDefinition function =
        new FunctionDefinition(
            database,
            name,
            requested.className(),
            requested.owner(),
            createTime,
            requested.resources());
    transaction.functions().insert(function);
    transaction.log(
        Event.onDatabase(Event.Kind.CREATE_FUNCTION, database, null, Event.State.of(function)));
  }
}
