package io.forager.metastore.internal.service;

import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.transaction.Call;
import io.forager.catalog.internal.transaction.Transactions;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.store.HistoryRows;
import io.forager.metastore.internal.store.Transaction;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a transaction's changes by the same code as any other, within one change of the store. */
record TransactionService(Requester requester) implements Transactions {
  private record Target(Class<?> service, Method method) {}

  /** Built only when a transaction is first used. */
  private static final class Targets {
    static final Map<String, Target> BY_NAME = new HashMap<>();

    static {
      for (Method method : Catalog.class.getMethods()) {
        if (Modifier.isAbstract(method.getModifiers())
            && !Set.of("close", "withRightsOf").contains(method.getName())) {
          BY_NAME.put(Outcome.methodName(Catalog.class, method), new Target(Catalog.class, method));
        }
      }
      for (Class<?> service : Services.interfaces()) {
        for (Method method : service.getMethods()) {
          if (service != Transactions.class && method.isAnnotationPresent(Reads.class)) {
            BY_NAME.put(Outcome.methodName(service, method), new Target(service, method));
          }
        }
      }
    }
  }

  @Override
  public long version() {
    return requester.read(Transaction::version);
  }

  @Override
  public void rehearse(List<Call> earlier, Call change) {
    after(earlier, transaction -> invoke(transaction, change));
  }

  @Override
  public byte[] answer(List<Call> earlier, Call read, @Nullable String definer) {
    Caller caller = definer == null ? requester.caller() : requester.caller().withRightsOf(definer);
    return after(
        earlier,
        transaction -> {
          transaction.goOnReading(caller);
          return invoke(transaction, read);
        });
  }

  private byte[] after(List<Call> earlier, Function<Transaction, byte[]> work) {
    return requester
        .metastore()
        .store()
        .rehearse(
            requester.caller(),
            transaction -> {
              replay(transaction, earlier, "roll it back");
              return work.apply(transaction);
            });
  }

  @Override
  public void commit(List<Call> changes, List<Use> uses) {
    requester.change(
        transaction -> {
          requireUnchanged(transaction, uses);
          replay(transaction, changes, "it is rolled back");
        });
  }

  private static void requireUnchanged(Transaction transaction, List<Use> uses) {
    long earliest = uses.stream().mapToLong(Use::version).min().orElse(Long.MAX_VALUE);
    Map<List<String>, Use> byPath = new HashMap<>();
    uses.forEach(use -> byPath.put(use.path(), use));
    for (HistoryRows.Touch touch : transaction.history().touchedAfter(earliest)) {
      DatabaseName database = touch.subject().database();
      String table = touch.subject().name();
      Use ofTable = byPath.get(List.of(database.catalog(), database.name(), table));
      Use ofDatabase = byPath.get(List.of(database.catalog(), database.name()));
      if (ofTable != null && touch.lastEvent() > ofTable.version()) {
        throw conflict("table " + touch.subject());
      }
      if (ofDatabase != null
          && (table.isEmpty() || ofDatabase.withContents())
          && touch.lastEvent() > ofDatabase.version()) {
        throw conflict("database " + database);
      }
    }
  }

  private static ForagerException conflict(String object) {
    return new ForagerException(
        ErrorCode.CONFLICT,
        "The transaction conflicts with another change to " + object + ", and is rolled back");
  }

  /** Each of these has succeeded before, so one that fails now has met another's change. */
  private void replay(Transaction transaction, List<Call> changes, String consequence) {
    transaction.folders().keepOrder();
    for (Call change : changes) {
      try {
        invoke(transaction, change);
      } catch (ForagerException e) {
        throw switch (e.code()) {
          case ALREADY_EXISTS,
              DATABASE_NOT_FOUND,
              TABLE_NOT_FOUND,
              PARTITION_NOT_FOUND,
              FUNCTION_NOT_FOUND,
              OBJECT_NOT_FOUND,
              INVALID_OPERATION ->
              new ForagerException(
                  ErrorCode.CONFLICT,
                  "The transaction conflicts with another change; "
                      + consequence
                      + ". "
                      + e.getMessage(),
                  e);
          default -> e;
        };
      }
    }
  }

  private byte[] invoke(Transaction transaction, Call call) {
    Target target = Targets.BY_NAME.get(call.method());
    if (target == null) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, call.method() + " cannot take part in a transaction");
    }
    Requester joined = new Requester(requester.metastore(), transaction.caller(), transaction);
    transaction.nextOperation();
    return call.invoke(
        target.service == Catalog.class ? joined.catalog() : Services.of(target.service, joined),
        target.method);
  }
}
