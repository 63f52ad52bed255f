package io.forager.catalog.internal.transaction;

import io.forager.catalog.Catalog;
import io.forager.catalog.CatalogTransaction;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.service.Proxies;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.service.ServiceSource;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open transaction: the changes that it has tried, and will commit. */
public final class PendingChanges {
  private static final int MAX_CHANGES = 10_000;

  /** What the transaction is to its users. */
  public interface View extends CatalogTransaction, ServiceSource {}

  private record Change(Call call, Footprint footprint) {}

  private final Catalog catalog;
  private final Transactions transactions;
  private final List<Change> changes = new ArrayList<>();
  private final Map<List<String>, Long> firstUses = new HashMap<>();
  private boolean ended;

  private PendingChanges(Catalog catalog) {
    this.catalog = catalog;
    this.transactions = ServiceSource.of(catalog, Transactions.class);
  }

  public static CatalogTransaction begin(Catalog catalog) {
    if (!ServiceSource.isForager(catalog)) {
      throw ServiceSource.needsForager();
    }
    return new PendingChanges(catalog).view(null);
  }

  private View view(@Nullable String definer) {
    return Proxies.of(View.class, (method, arguments) -> onView(definer, method, arguments));
  }

  private synchronized @Nullable Object onView(
      @Nullable String definer, Method method, @Nullable Object[] arguments) {
    switch (method.getName()) {
      case "isForager" -> {
        return true;
      }
      case "service" -> {
        return service((Class<?>) Objects.requireNonNull(arguments[0]), definer);
      }
      case "withRightsOf" -> {
        return view((String) arguments[0]);
      }
      case "commit" -> commit();
      case "rollback", "close" -> end();
      default -> {
        if (method.getReturnType() != void.class) {
          return read(Catalog.class, definer, method, arguments);
        }
        change(method, arguments);
      }
    }
    return null;
  }

  private Object service(Class<?> type, @Nullable String definer) {
    return Proxies.of(
        type,
        (method, arguments) -> {
          if (!method.isAnnotationPresent(Reads.class)) {
            throw new ForagerException(
                ErrorCode.UNSUPPORTED,
                "This statement cannot take part in a transaction, which holds only changes to the definitions of databases, tables, views and functions. Commit or roll back first");
          }
          return read(type, definer, method, arguments);
        });
  }

  private synchronized @Nullable Object read(
      Class<?> type, @Nullable String definer, Method method, @Nullable Object[] arguments) {
    Footprint footprint = Footprint.of(method, arguments);
    noteUse(footprint);
    List<Call> earlier = neededBy(footprint);
    if (!earlier.isEmpty()) {
      return Call.result(
          method, transactions.answer(earlier, Call.of(type, method, arguments), definer));
    }
    Catalog committed = definer == null ? catalog : catalog.withRightsOf(definer);
    return Proxies.invoke(
        type == Catalog.class ? committed : ServiceSource.of(committed, type), method, arguments);
  }

  private void change(Method method, @Nullable Object[] arguments) {
    requireOpen();
    if (changes.size() == MAX_CHANGES) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A transaction makes at most %,d changes".formatted(MAX_CHANGES));
    }
    Change change =
        new Change(Call.of(Catalog.class, method, arguments), Footprint.of(method, arguments));
    noteUse(change.footprint);
    transactions.rehearse(neededBy(change.footprint), change.call);
    changes.add(change);
  }

  private void noteUse(Footprint footprint) {
    Set<List<String>> subjects = footprint.subjects();
    if (!ended && !firstUses.keySet().containsAll(subjects)) {
      long version = transactions.version();
      subjects.forEach(subject -> firstUses.putIfAbsent(subject, version));
    }
  }

  /** The changes that a call depends on, directly or through others, in order. */
  private List<Call> neededBy(Footprint call) {
    Footprint needs = new Footprint();
    needs.addAll(call);
    Deque<Call> needed = new ArrayDeque<>();
    for (int i = changes.size() - 1; i >= 0; i--) {
      Change change = changes.get(i);
      if (needs.dependsOn(change.footprint)) {
        needs.addAll(change.footprint);
        needed.addFirst(change.call);
      }
    }
    return List.copyOf(needed);
  }

  private void commit() {
    requireOpen();
    Footprint all = new Footprint();
    changes.forEach(change -> all.addAll(change.footprint));
    List<Call> calls = changes.stream().map(Change::call).toList();
    List<Transactions.Use> uses =
        all.subjects().stream()
            .map(
                path ->
                    new Transactions.Use(
                        path, all.hasContentsOf(path), Objects.requireNonNull(firstUses.get(path))))
            .toList();
    end();
    if (!calls.isEmpty()) {
      transactions.commit(calls, uses);
    }
  }

  /** Reads go on working, for a query that the transaction began may still be running. */
  private void end() {
    ended = true;
    changes.clear();
    firstUses.clear();
  }

  private void requireOpen() {
    if (ended) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The transaction has ended");
    }
  }
}
