package io.forager.sql.internal.command;

import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.Partition;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.write.StoreAssignment;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.grammar.SqlParser.InsertionContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds a value for each of a table's columns: from the query, the PARTITION clause, or a default.
 */
record InsertColumns(
    Compilation compilation,
    WriteLayout layout,
    Map<Integer, String> named,
    List<Constraint> constraints) {

  Relation bind(InsertBinder binder, InsertionContext insert) {
    QueryContext source = insert.query();
    List<Field> targets;
    BoundQuery rows;
    if (insert.NAME() != null) {
      rows = binder.query(source);
      targets = targets(rows.names(), source);
    } else {
      targets =
          insert.names() == null
              ? open()
              : withDynamicKeys(
                  targets(Syntax.names(insert.names().word()), insert.names()), insert);
      rows = binder.rows(source, targets, this::defaultOf);
    }
    if (rows.columns().size() != targets.size()) {
      throw InsertBinder.wrongCount(source, "The query", rows.columns().size(), targets);
    }
    Map<Field, Expr> given = new HashMap<>();
    for (int i = 0; i < targets.size(); i++) {
      given.put(targets.get(i), rows.columns().get(i));
    }
    List<Expr> values = new ArrayList<>();
    for (Field column : layout.columns()) {
      Expr value = given.containsKey(column) ? given.get(column) : unlisted(column);
      values.add(
          Syntax.at(
              source.start,
              () -> {
                if (insert.NAME() != null && column.type().isNested()) {
                  return StoreAssignment.byName(value, column);
                }
                StoreAssignment.requireAssignable(value.type(), column);
                return value;
              }));
    }
    return binder.select(rows, values);
  }

  /** The columns that the PARTITION clause leaves open. */
  private List<Field> open() {
    return layout.columns().stream().filter(column -> staticValue(column) == null).toList();
  }

  private List<Field> targets(List<String> names, ParserRuleContext place) {
    List<Field> columns = layout.columns();
    List<Field> targets = new ArrayList<>();
    for (String name : names) {
      int index = Field.indexOf(columns, name);
      if (index < 0) {
        String hint = Suggestions.nearest(name, columns.stream().map(Field::name).toList());
        throw Syntax.error(
            place, ErrorCode.COLUMN_NOT_FOUND, "The table has no column " + name + hint);
      }
      if (targets.contains(columns.get(index)) || staticValue(columns.get(index)) != null) {
        throw Syntax.error(
            place, ErrorCode.INVALID_QUERY, "Column " + name + " is given two values");
      }
      targets.add(columns.get(index));
    }
    return targets;
  }

  /** Hive lets a list leave out the keys that the PARTITION clause names with no value. */
  private List<Field> withDynamicKeys(List<Field> listed, InsertionContext insert) {
    Stream<Field> keys =
        insert.partitionSpec() == null ? Stream.empty() : layout.partitionColumns().stream();
    return Stream.concat(listed.stream(), keys.filter(key -> staticValue(key) == null))
        .distinct()
        .toList();
  }

  private Expr unlisted(Field column) {
    String value = staticValue(column);
    return value == null
        ? defaultOf(column)
        : compilation.exprs().literal(value.equals(Partition.NULL_VALUE) ? null : value);
  }

  private @Nullable String staticValue(Field column) {
    int key = layout.partitionColumns().indexOf(column);
    return key < 0 ? null : named.get(key);
  }

  private Expr defaultOf(Field column) {
    return constraints.stream()
        .filter(each -> each.kind() == Constraint.Kind.DEFAULT && each.traits().enabled())
        .filter(each -> column.name().equalsIgnoreCase(each.column()))
        .findFirst()
        .map(each -> InsertBinder.defaultValue(compilation, each))
        .orElse(compilation.exprs().literal(null));
  }
}
