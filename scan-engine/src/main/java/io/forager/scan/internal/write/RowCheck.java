package io.forager.scan.internal.write;

import io.forager.catalog.Constraint;
import io.forager.catalog.Field;
import io.forager.catalog.TableName;
import io.forager.scan.internal.api.Names;
import io.forager.scan.internal.expr.Expr;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * A constraint that is tried on each row.
 *
 * @param condition on the table's columns; a row fails only where it is false
 */
public record RowCheck(Expr condition, String failure) {
  /** The checks of those constraints that restrict rows. */
  public static List<RowCheck> of(
      TableName table,
      List<Field> columns,
      List<Constraint> constraints,
      Function<Constraint, Expr> checkBinder) {
    return constraints.stream()
        .filter(RowsWrite::restrictsRows)
        .map(
            each ->
                each.kind() == Constraint.Kind.NOT_NULL
                    ? notNull(table, columns, Objects.requireNonNull(each.column()))
                    : new RowCheck(
                        checkBinder.apply(each),
                        "A row breaks constraint %s of %s: CHECK (%s)"
                            .formatted(each.name(), table, each.expression())))
        .toList();
  }

  private static RowCheck notNull(TableName table, List<Field> columns, String column) {
    int index = Names.indexOf(columns, column, table.toString());
    return new RowCheck(
        new Expr.Not(new Expr.IsNull(new Expr.Column(index, columns.get(index).type()))),
        "Column " + column + " of " + table + " is NOT NULL, but a row has NULL");
  }
}
