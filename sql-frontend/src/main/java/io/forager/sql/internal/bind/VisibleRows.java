package io.forager.sql.internal.bind;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.Harmless;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.Selectivity;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.optimize.Optimizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;

/** What one reader sees of a table that has a row filter or masks. */
final class VisibleRows implements GuardedSource {
  /** Join order follows estimates and EXPLAIN shows it, so they are rounded to a power of this. */
  private static final double ESTIMATE_STEP = 4;

  /** Stands in for the distinct values of a masked column. */
  private static final double MASKED_VALUES = 100;

  private final Exprs exprs;
  private final Node.Scan stored;
  private final Relation visible;
  private final Expr filter;
  private final List<Expr> values;

  /**
   * Takes the steps that apply a table's policies, and what they apply.
   *
   * @param values each column after its mask, in terms of the stored ones
   */
  VisibleRows(Exprs exprs, Node.Scan stored, Relation visible, Expr filter, List<Expr> values) {
    this.exprs = exprs;
    this.stored = stored;
    this.visible = visible;
    this.filter = filter;
    this.values = values;
  }

  @Override
  public String name() {
    return stored.source().name();
  }

  @Override
  public Object identity() {
    return List.of(GuardedSource.class, stored.source().identity());
  }

  @Override
  public List<Field> columns() {
    return stored.source().columns();
  }

  /** A mask that can fail must not be run on a hidden row for the sake of a reader's condition. */
  @Override
  public boolean admits(Expr condition) {
    return Harmless.is(condition)
        && condition.columns().stream().allMatch(column -> Harmless.is(values.get(column.index())));
  }

  @Override
  public Plan open(List<Integer> columns, List<Expr> filters) {
    List<Expr> conditions =
        filters.stream()
            .map(each -> each.mapColumns(position -> visible.columns().get(position).index()))
            .toList();
    return Optimizer.plan(
        new Relation(
            Node.filter(visible.node(), conditions),
            columns.stream().map(visible.columns()::get).toList()),
        exprs,
        false);
  }

  @Override
  public boolean decidesByPartition(Expr condition) {
    return isOfPublicValues(condition) && stored.source().decidesByPartition(condition);
  }

  /** A reader's conditions meet the stored statistics only where those hide nothing from them. */
  @Override
  public double estimateRows(List<Expr> conditions) {
    List<Expr> known =
        new ArrayList<>(
            stored.onSource(Expressions.conjuncts(filter).stream().filter(Harmless::is).toList()));
    List<Expr> guessed = new ArrayList<>();
    conditions.forEach(each -> (isOfPublicValues(each) ? known : guessed).add(each));
    return blurred(() -> stored.source().estimateRows(known))
        * new Selectivity(column -> Bounds.UNKNOWN, this::estimateDistinct).of(guessed);
  }

  @Override
  public double estimateDistinct(int column) {
    return isMasked(column)
        ? MASKED_VALUES
        : blurred(() -> stored.source().estimateDistinct(column));
  }

  private boolean isOfPublicValues(Expr condition) {
    return !hidesRows()
        && Harmless.is(condition)
        && condition.columns().stream().map(Column::index).noneMatch(this::isMasked);
  }

  private boolean hidesRows() {
    return !filter.equals(Exprs.TRUE);
  }

  private boolean isMasked(int column) {
    return !values.get(column).equals(stored.outputs().get(column));
  }

  private double blurred(DoubleSupplier estimate) {
    try {
      double exact = estimate.getAsDouble();
      return hidesRows()
          ? Math.pow(ESTIMATE_STEP, Math.rint(Math.log(exact) / Math.log(ESTIMATE_STEP)))
          : exact;
    } catch (RuntimeException e) {
      throw conceal(e);
    }
  }
}
