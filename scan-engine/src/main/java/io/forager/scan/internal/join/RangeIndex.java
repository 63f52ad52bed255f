package io.forager.scan.internal.join;

import io.forager.catalog.ForagerException;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.sort.RowSorter;
import io.forager.scan.internal.sort.SortWords;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * Narrows the candidates of a join that has inequalities and no equal keys. The right rows are
 * sorted by one of their values. Each inequality then cuts off one end of them, by the greatest
 * value so far or the least still to come, which is exact for points and for disjoint ranges.
 */
final class RangeIndex {
  /** Fewer rows than this are paired faster than they are searched. */
  private static final int FEWEST_ROWS = 16;

  /** A left value that the right one must reach, or else not pass, and the ascending limits. */
  private record Bound(Expr left, boolean cutsStart, long[] limits) {}

  private final List<Bound> bounds = new ArrayList<>();
  private final ZoneId zone;

  /** Sorts {@code rows}, which lists all right rows, if the join has a use for it. */
  RangeIndex(Execution execution, Plan.Join join, FlatVector[] columns, int[] rows) {
    zone = execution.zone();
    Expr condition = join.condition();
    if (condition == null || !join.keys().isEmpty() || rows.length < FEWEST_ROWS) {
      return;
    }
    int leftWidth = join.left().types().size();
    for (Expr part : conjuncts(condition).toList()) {
      if (part instanceof Expr.Compare compare && part.isDeterministic() && isOrdering(compare)) {
        boolean leftFirst = readsOnly(compare.left(), column -> column < leftWidth);
        Expr left = leftFirst ? compare.left() : compare.right();
        Expr right = leftFirst ? compare.right() : compare.left();
        boolean less =
            compare.comparison() == Comparison.LESS
                || compare.comparison() == Comparison.LESS_OR_EQUAL;
        if (readsOnly(left, column -> column < leftWidth)
            && readsOnly(right, column -> column >= leftWidth)) {
          Flow values =
              ProjectStep.project(
                  Flow.ofColumns(join.right().types(), columns, rows.length),
                  List.of(right.mapColumns(column -> column - leftWidth)),
                  zone);
          add(execution, left, less == leftFirst, values, rows);
        }
      }
    }
  }

  /** Narrows, for each row of a left batch, its range of the sorted rows. */
  interface Search {
    void narrow(Batch left, int[] starts, int[] ends);
  }

  Search newSearch() {
    List<Evaluator> values = bounds.stream().map(each -> Evaluators.of(each.left, zone)).toList();
    return (left, starts, ends) -> {
      for (int i = 0; i < bounds.size(); i++) {
        try {
          narrow(bounds.get(i), values.get(i).evaluate(left), left.size(), starts, ends);
        } catch (ForagerException e) {
          // Whether the error counts depends on the rest of the condition, which will tell.
        }
      }
    };
  }

  private static void narrow(Bound bound, Vector values, int count, int[] starts, int[] ends) {
    for (int row = 0; row < count; row++) {
      long value = SortWords.leading(values.base(), values.indexOf(row));
      int low = starts[row];
      int high = values.isNull(row) ? low : ends[row];
      ends[row] = high;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (bound.cutsStart ? bound.limits[middle] >= value : bound.limits[middle] > value) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      (bound.cutsStart ? starts : ends)[row] = low;
    }
  }

  private void add(Execution execution, Expr left, boolean cutsStart, Flow values, int[] rows) {
    RowStore store = new RowStore(values.types(), rows.length);
    try {
      values.forEach(store::add);
    } catch (ForagerException e) {
      // As for the left values.
      return;
    }
    FlatVector right = store.columns()[0];
    if (bounds.isEmpty()) {
      int[] order =
          RowSorter.sort(
              execution, store.columns(), rows.length, List.of(new SortKey(0, false, true)));
      System.arraycopy(order, 0, rows, 0, rows.length);
    }
    long[] limits = new long[rows.length];
    long limit = cutsStart ? Long.MIN_VALUE : Long.MAX_VALUE;
    for (int i = 0; i < rows.length; i++) {
      int at = cutsStart ? i : rows.length - 1 - i;
      if (!right.isNull(rows[at])) {
        long value = SortWords.leading(right, rows[at]);
        limit = cutsStart ? Math.max(limit, value) : Math.min(limit, value);
      }
      limits[at] = limit;
    }
    bounds.add(new Bound(left, cutsStart, limits));
  }

  private static Stream<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.And
        ? condition.children().stream().flatMap(RangeIndex::conjuncts)
        : Stream.of(condition);
  }

  private static boolean isOrdering(Expr.Compare compare) {
    return !compare.left().type().isNested()
        && switch (compare.comparison()) {
          case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
          default -> false;
        };
  }

  private static boolean readsOnly(Expr value, IntPredicate columns) {
    return value.columns().stream().allMatch(column -> columns.test(column.index()));
  }
}
