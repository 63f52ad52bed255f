package io.forager.metastore.internal.operations;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.policy.Policy;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.Transaction;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Attaches row filters and masks, and keeps every other change from weakening them. */
public final class PolicyOperations {
  private static final String SET_FILTER = "SET_ROW_FILTER";
  private static final String SET_MASK = "SET_MASK";

  private PolicyOperations() {}

  public static void setFilter(Transaction transaction, TableName name, @Nullable Policy filter) {
    StoredTable table = TableOperations.visible(transaction, name);
    requireGrantor(transaction, table, SET_FILTER, filter);
    store(transaction, table, Policies.of(table.definition()).withFilter(filter));
  }

  public static void setMask(
      Transaction transaction, TableName name, String column, @Nullable Policy mask) {
    StoredTable table = TableOperations.visible(transaction, name);
    requireGrantor(transaction, table, SET_MASK, mask);
    Policies present = Policies.of(table.definition());
    Policies changed = present.withMask(column, mask);
    if (mask != null) {
      Authorizer.of(transaction).check(SET_MASK, Target.table(table), Privilege.SELECT);
    } else if (changed.equals(present)
        && Rules.allColumns(table.definition()).stream()
            .noneMatch(each -> each.name().equalsIgnoreCase(column))) {
      throw new ForagerException(
          ErrorCode.COLUMN_NOT_FOUND, "Table " + name + " has no column " + column);
    }
    store(transaction, table, changed);
  }

  public static Optional<CallAccess> attached(
      Transaction transaction, TableName name, TableName function) {
    StoredTable table = TableOperations.get(transaction, name);
    PartitionOperations.readable(transaction, table);
    if (!Policies.of(table.definition()).functions().contains(function)) {
      return Optional.empty();
    }
    return Optional.of(
        new CallAccess(
            Ownership.owner(transaction, target(function)).map(Principal::name).orElse(null),
            transaction
                .functions()
                .find(function.database(), function.name())
                .orElseThrow(
                    () -> Failures.missingFunction(function.database(), function.name()))));
  }

  /**
   * For what could bring hidden values into view: another layout of the same files, or a partition
   * under other values.
   */
  public static void requireManager(Transaction transaction, StoredTable table, String action) {
    Authorizer authorizer = Authorizer.of(transaction);
    if (Policies.protect(table.definition()) && !authorizer.manages(Target.table(table))) {
      throw authorizer.denial(action, Privilege.MANAGE, Target.table(table));
    }
  }

  /** Whether the caller reads files itself, and so could ignore this table's policies. */
  static boolean isWithheld(Transaction transaction, Table table) {
    return !transaction.caller().isTrusted() && Policies.protect(table);
  }

  static void requireTrusted(Transaction transaction, Table table) {
    if (isWithheld(transaction, table)) {
      throw Audit.refusal(
          transaction,
          Authorizer.DESCRIBE,
          Securable.table(table.name()),
          "reads files itself, and so cannot use "
              + table.name()
              + ", which has a row filter or mask; query it through the SQL gateway (jdbc:hive2://)");
    }
  }

  /** Checks the policies that a new table declares. */
  static void checkNew(Transaction transaction, Table table) {
    if (Policies.protect(table)) {
      requireTrusted(transaction, table);
      requireRows(table);
      Policies.of(table)
          .functions()
          .forEach(function -> requireExecute(transaction, function, "CREATE_TABLE"));
    }
  }

  /** Makes a table that has policies, and their functions, governed. */
  static void guard(Transaction transaction, StoredTable table) {
    Ownership.guard(
        transaction,
        table,
        Policies.of(table.definition()).functions().stream()
            .map(PolicyOperations::target)
            .toList());
  }

  /** A dropped table does not guard its functions, so another may have taken their names since. */
  static void checkReturn(Transaction transaction, Table table, long droppedMillis) {
    for (TableName name : Policies.of(table).functions()) {
      boolean isSound =
          transaction
              .functions()
              .find(name.database(), name.name())
              .filter(
                  function ->
                      Authorizer.of(transaction).owns(target(name))
                          || (Ownership.owner(transaction, target(name)).isPresent()
                              && function.createTime()
                                  < TimeUnit.MILLISECONDS.toSeconds(droppedMillis)))
              .isPresent();
      if (!isSound) {
        throw Rules.forbidden(
            "The row filter or a mask of %s calls function %s, which has been dropped or replaced. Create it yourself first"
                .formatted(table.name(), name));
      }
    }
  }

  /** Refuses an alteration that touches the policies, or the columns that they need. */
  static void checkAlteration(Transaction transaction, StoredTable old, Table requested) {
    if (!Policies.protect(old.definition()) && !Policies.protect(requested)) {
      return;
    }
    requireManager(transaction, old, "ALTER_TABLE");
    Policies present = Policies.of(old.definition());
    if (!present.on(requested).equals(requested)) {
      throw Rules.forbidden(
          "The row filter and masks of "
              + old.name()
              + " change only by ALTER TABLE with SET or DROP, and ROW FILTER or MASK");
    }
    requireRows(requested);
    requireColumns(present, old.definition(), requested);
  }

  /** Gives a table the policies of the one that it replaces, where it declares no others. */
  static StoredTable inherit(Transaction transaction, Table replaced, StoredTable table) {
    if (!Policies.protect(replaced) && !Policies.protect(table.definition())) {
      return table;
    }
    Policies all = Policies.of(table.definition()).over(Policies.of(replaced));
    requireColumns(all, replaced, table.definition());
    return store(transaction, table, all);
  }

  private static StoredTable store(Transaction transaction, StoredTable table, Policies policies) {
    StoredTable changed = table.with(policies.on(table.definition()));
    if (!changed.equals(table)) {
      TableAlteration.replace(transaction, table, changed.definition());
    }
    guard(transaction, changed);
    return changed;
  }

  private static void requireGrantor(
      Transaction transaction, StoredTable table, String action, @Nullable Policy policy) {
    Authorizer.of(transaction)
        .requireGrantor(
            action, Target.table(table), policy == null ? "none" : policy.function().toString());
    if (policy != null) {
      requireRows(table.definition());
      requireExecute(transaction, policy.function(), action);
    }
  }

  private static void requireExecute(Transaction transaction, TableName function, String action) {
    FunctionOperations.get(transaction, function.database(), function.name());
    Authorizer.of(transaction).checkAttachment(action, target(function));
  }

  private static void requireRows(Table table) {
    if (table.kind() == Table.Kind.VIRTUAL_VIEW) {
      throw Rules.forbidden(
          table.name()
              + " is a view, which takes no row filter or mask; put the condition in its query");
    }
  }

  /** A masked column under a new name would be in plain view. */
  private static void requireColumns(Policies policies, Table before, Table after) {
    Set<String> lost = policies.columns();
    lost.retainAll(Rules.allColumns(before).stream().map(Column::name).collect(Collectors.toSet()));
    Rules.allColumns(after).forEach(column -> lost.remove(column.name()));
    if (!lost.isEmpty()) {
      throw Rules.forbidden(
          "The row filter or a mask of %s uses column %s; drop that first"
              .formatted(before.name(), String.join(", ", lost)));
    }
  }

  private static Target target(TableName function) {
    return Target.function(function.database(), function.name());
  }
}
