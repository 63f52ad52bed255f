package io.forager.sql.internal.optimize;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.Harmless;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.prune.Selectivity;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What one reader sees of a table that has a row filter or masks, or of a view that has another's
 * rights.
 */
public final class GuardedRows implements GuardedSource {
  /** A table whose rows are all visible, and the positions of its columns that no mask changes. */
  public record Unfiltered(TableSource table, BitSet unmasked) {}

  /** Join order follows estimates and EXPLAIN shows it, so they are rounded to a power of this. */
  private static final double ESTIMATE_STEP = 4;

  private final String name;
  private final Object identity;
  private final List<Field> fields;
  private final Relation visible;
  private final @Nullable Unfiltered unfiltered;
  private final Exprs exprs;
  private final BitSet fallible = new BitSet();
  private final Estimator estimator = new Estimator();
  private @Nullable Node estimated;

  public GuardedRows(
      String name,
      Object identity,
      List<Field> fields,
      Relation visible,
      @Nullable Unfiltered unfiltered,
      Exprs exprs) {
    this.name = name;
    this.identity = List.of(GuardedRows.class, identity);
    this.fields = fields;
    this.visible = visible;
    this.unfiltered = unfiltered;
    this.exprs = exprs;
    findFallible(visible.node());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Object identity() {
    return identity;
  }

  @Override
  public List<Field> columns() {
    return fields;
  }

  /** A mask that can fail must not be run on a hidden row for the sake of a reader's condition. */
  @Override
  public boolean admits(Expr condition) {
    return isHarmless(inside(condition));
  }

  @Override
  public Plan open(List<Integer> columns, List<Expr> filters) {
    Node rows = Node.filter(visible.node(), filters.stream().map(this::inside).toList());
    return Optimizer.plan(
        new Relation(rows, columns.stream().map(visible.columns()::get).toList()), exprs, false);
  }

  @Override
  public boolean decidesByPartition(Expr condition) {
    return unfiltered != null
        && hidesNothingFrom(condition)
        && unfiltered.table().decidesByPartition(condition);
  }

  /** A reader's conditions meet the stored statistics only where those hide nothing from them. */
  @Override
  public double estimateRows(List<Expr> conditions) {
    List<Expr> known = conditions.stream().filter(this::hidesNothingFrom).toList();
    List<Expr> guessed = conditions.stream().filter(each -> !hidesNothingFrom(each)).toList();
    double rows =
        concealing(
            () ->
                unfiltered != null
                    ? unfiltered.table().estimateRows(known)
                    : rounded(estimator.rows(estimated())));
    return Math.max(
        1, rows * new Selectivity(column -> Bounds.UNKNOWN, this::estimateDistinct).of(guessed));
  }

  @Override
  public double estimateDistinct(int column) {
    return concealing(
        () -> {
          if (unfiltered != null && unfiltered.unmasked().get(column)) {
            return unfiltered.table().estimateDistinct(column);
          }
          estimator.rows(estimated());
          return rounded(estimator.domain(visible.columns().get(column)));
        });
  }

  private Node estimated() {
    if (estimated == null) {
      estimated = JoinOrder.reorder(new Pushdown(exprs).push(visible.node(), List.of()), estimator);
    }
    return estimated;
  }

  private Expr inside(Expr condition) {
    return condition.mapColumns(position -> visible.columns().get(position).index());
  }

  private boolean hidesNothingFrom(Expr condition) {
    return unfiltered != null
        && Harmless.is(condition)
        && Expressions.readsOnly(condition, unfiltered.unmasked());
  }

  private boolean isHarmless(Expr value) {
    return Harmless.is(value) && !Expressions.readsAny(value, fallible);
  }

  /** A condition that moves down takes the expressions of its columns along. */
  private void findFallible(Node node) {
    node.inputs().forEach(this::findFallible);
    if (node instanceof Node.Compute compute) {
      compute
          .assignments()
          .forEach(each -> fallible.set(each.column().index(), !isHarmless(each.value())));
    } else if (node instanceof Node.Union union) {
      for (int i = 0; i < union.outputs().size(); i++) {
        int position = i;
        fallible.set(
            union.outputs().get(i).index(),
            union.branches().stream()
                .anyMatch(branch -> !isHarmless(branch.columns().get(position))));
      }
    }
  }

  private double concealing(DoubleSupplier estimate) {
    try {
      return estimate.getAsDouble();
    } catch (RuntimeException e) {
      throw conceal(e);
    }
  }

  private static double rounded(double estimate) {
    return Math.pow(ESTIMATE_STEP, Math.rint(Math.log(estimate) / Math.log(ESTIMATE_STEP)));
  }
}
