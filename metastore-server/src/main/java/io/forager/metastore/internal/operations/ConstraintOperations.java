package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Column;
import io.forager.catalog.Constraint;
import io.forager.catalog.Constraint.Kind;
import io.forager.catalog.Constraint.Reference;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.ConstraintRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Operations on constraints. */
public final class ConstraintOperations {
  private ConstraintOperations() {}

  /** A table's own constraints; none if it is missing. */
  public static List<Constraint> of(Transaction transaction, TableName name) {
    return concerning(transaction, name).stream()
        .filter(constraint -> constraint.table().equals(name))
        .toList();
  }

  /** A table's own constraints, and the foreign keys that refer to it. */
  public static List<Constraint> concerning(Transaction transaction, TableName name) {
    Optional<StoredTable> table = transaction.tables().find(name);
    if (table.isEmpty()) {
      CatalogOperations.requireVisibleIfPresent(transaction, Target.table(0, name));
      return List.of();
    }
    Authorizer authorizer = Authorizer.of(transaction);
    authorizer.requireVisible(Target.table(table.get()));
    return transaction.constraints().concerning(table.get()).stream()
        .filter(row -> authorizer.sees(Target.table(row.tableId(), row.constraint().table())))
        .map(ConstraintRows.Row::constraint)
        .toList();
  }

  /** The columns of a key follow each other, from position 1. */
  public static void add(Transaction transaction, List<Constraint> columns) {
    int start = 0;
    for (int end = 1; end <= columns.size(); end++) {
      if (end == columns.size() || !continues(columns.get(start), columns.get(end))) {
        addOne(transaction, columns.subList(start, end));
        start = end;
      }
    }
  }

  private static boolean continues(Constraint first, Constraint next) {
    return next.kind() == first.kind()
        && next.table().equals(first.table())
        && next.name().equalsIgnoreCase(first.name())
        && next.position() != first.position();
  }

  private static void addOne(Transaction transaction, List<Constraint> columns) {
    Constraint first = columns.get(0);
    StoredTable table = TableOperations.get(transaction, first.table());
    new TableAccess(transaction, table).requireAlteration("ADD_CONSTRAINT");
    String name =
        first.name().isEmpty()
            ? first.kind().name().toLowerCase(Locale.ROOT) + "_" + transaction.nextId()
            : first.name().toLowerCase(Locale.ROOT);
    for (Constraint existing : of(transaction, table.name())) {
      if (existing.kind() == Kind.PRIMARY_KEY && first.kind() == Kind.PRIMARY_KEY) {
        throw Rules.invalid("Table " + table.name() + " already has a primary key");
      }
      if (existing.name().equals(name)) {
        throw Rules.invalid("Table " + table.name() + " already has a constraint named " + name);
      }
    }
    StoredTable parent =
        first.reference() == null
            ? null
            : TableOperations.get(transaction, first.reference().table());
    String keyName = parent == null ? null : referredKey(transaction, table, parent, columns);
    List<Constraint> added = new ArrayList<>();
    for (Constraint column : columns) {
      Reference reference = column.reference();
      if (reference != null) {
        reference =
            new Reference(
                reference.table(),
                reference.column().toLowerCase(Locale.ROOT),
                keyName,
                reference.updateRule(),
                reference.deleteRule());
      }
      boolean wholeTable = column.column() == null && column.kind() == Kind.CHECK;
      Constraint stored =
          column.with(
              name,
              table.name(),
              wholeTable ? null : column(table, column.column()).name(),
              reference);
      transaction.constraints().insert(table.id(), parent == null ? 0 : parent.id(), stored);
      added.add(stored);
    }
    transaction.log(Event.onTable(Event.Kind.ADD_CONSTRAINT, table, null, Event.State.of(added)));
  }

  /** The name of the parent's primary or unique key that has just the columns referred to. */
  private static String referredKey(
      Transaction transaction, StoredTable child, StoredTable parent, List<Constraint> columns) {
    Set<String> referred = new HashSet<>();
    for (Constraint column : columns) {
      Column target = column(parent, requireNonNull(column.reference()).column());
      if (!target.typeName().equals(column(child, column.column()).typeName())) {
        throw Rules.invalid(
            "Column "
                + column.column()
                + " of "
                + child.name()
                + " has another type than the column that it refers to");
      }
      referred.add(target.name());
    }
    Map<String, Set<@Nullable String>> keys = new LinkedHashMap<>();
    of(transaction, parent.name()).stream()
        .filter(key -> key.kind() == Kind.PRIMARY_KEY || key.kind() == Kind.UNIQUE)
        .forEach(
            key -> keys.computeIfAbsent(key.name(), name -> new HashSet<>()).add(key.column()));
    return keys.entrySet().stream()
        .filter(key -> key.getValue().equals(referred))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElseThrow(
            () ->
                Rules.invalid(
                    "Table " + parent.name() + " has no primary or unique key on " + referred));
  }

  public static void drop(Transaction transaction, StoredTable table, String name) {
    new TableAccess(transaction, table).requireAlteration("DROP_CONSTRAINT");
    List<ConstraintRows.Row> rows =
        transaction.constraints().concerning(table).stream()
            .filter(
                row ->
                    row.tableId() == table.id() && row.constraint().name().equalsIgnoreCase(name))
            .toList();
    if (rows.isEmpty()) {
      throw new ForagerException(
          ErrorCode.OBJECT_NOT_FOUND, "Table " + table.name() + " has no constraint named " + name);
    }
    rows.forEach(transaction.constraints()::delete);
    transaction.log(
        Event.onTable(
            Event.Kind.DROP_CONSTRAINT,
            table,
            Event.State.of(rows.stream().map(ConstraintRows.Row::constraint).toList()),
            null));
  }

  /**
   * Follows a table's new name and renamed columns, and drops the constraints on columns that are
   * gone.
   */
  static void follow(Transaction transaction, Table before, StoredTable after) {
    Map<String, String> names = columnNames(before, after.definition());
    Map<String, List<ConstraintRows.Row>> constraints =
        transaction.constraints().concerning(after).stream()
            .collect(Collectors.groupingBy(row -> row.tableId() + "/" + row.constraint().name()));
    for (List<ConstraintRows.Row> rows : constraints.values()) {
      List<Constraint> followed =
          rows.stream().flatMap(row -> follow(row, after, names).stream()).toList();
      for (int i = 0; i < rows.size(); i++) {
        if (followed.size() == rows.size()) {
          transaction.constraints().update(rows.get(i), followed.get(i));
        } else {
          transaction.constraints().delete(rows.get(i));
        }
      }
    }
  }

  private static Optional<Constraint> follow(
      ConstraintRows.Row row, StoredTable table, Map<String, String> names) {
    Constraint constraint = row.constraint();
    Reference reference = constraint.reference();
    if (reference != null && row.parentTableId() == table.id()) {
      String column = names.get(reference.column());
      if (column == null) {
        return Optional.empty();
      }
      reference =
          new Reference(
              table.name(),
              column,
              reference.keyName(),
              reference.updateRule(),
              reference.deleteRule());
    }
    if (row.tableId() != table.id()) {
      return Optional.of(
          constraint.with(constraint.name(), constraint.table(), constraint.column(), reference));
    }
    String column = names.get(constraint.column());
    return column == null && constraint.column() != null
        ? Optional.empty()
        : Optional.of(constraint.with(constraint.name(), table.name(), column, reference));
  }

  /** Old names to new. A column counts as renamed if one with a new name has taken its place. */
  private static Map<String, String> columnNames(Table before, Table after) {
    List<String> from = Rules.allColumns(before).stream().map(Column::name).toList();
    List<String> to = Rules.allColumns(after).stream().map(Column::name).toList();
    Set<String> old = Set.copyOf(from);
    Set<String> kept = Set.copyOf(to);
    Map<String, String> names = new HashMap<>();
    for (int i = 0; i < from.size(); i++) {
      if (kept.contains(from.get(i))) {
        names.put(from.get(i), from.get(i));
      } else if (from.size() == to.size() && !old.contains(to.get(i))) {
        names.put(from.get(i), to.get(i));
      }
    }
    return names;
  }

  private static Column column(StoredTable table, @Nullable String name) {
    return Rules.allColumns(table.definition()).stream()
        .filter(column -> column.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> Rules.invalid("Table " + table.name() + " has no column " + name));
  }
}
