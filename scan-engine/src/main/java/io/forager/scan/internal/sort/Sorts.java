package io.forager.scan.internal.sort;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.operator.CollectedRows;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.prune.ScanFilters;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import java.util.List;
import java.util.function.Function;

/** Runs ORDER BY. */
public final class Sorts {
  /**
   * The leading rows cannot spill, so they are kept apart only if they take little of the budget.
   */
  private static final int BUDGET_BYTES_PER_LEADING_VALUE = 1024;

  private static final int MOST_LEADING_ROWS = 1 << 20;

  private Sorts() {}

  /** The rows in order: at least the first {@code limit} of them. */
  public static Flow sort(
      Execution execution, Plan.Sort sort, long limit, Function<Plan, Flow> run) {
    List<SortKey> keys = sort.keys();
    List<DataType> types = sort.types();
    if (keys.isEmpty()) {
      return run.apply(sort.input());
    }
    if (limit
        > Math.min(
            MOST_LEADING_ROWS,
            execution.memoryLimit() / BUDGET_BYTES_PER_LEADING_VALUE / types.size())) {
      return whole(execution, run.apply(sort.input()), keys);
    }
    int first = keys.get(0).column();
    Cutoff cutoff = new Cutoff(keys.get(0));
    Expr hint =
        new Expr.Call(cutoff, List.of(new Expr.Column(0, types.get(first))), DataType.BOOLEAN);
    Plan narrowed = new ScanFilters(List.of(hint), Sorts::streams).push(sort.input(), first);
    RowStore rows = new RowStore(types, 0);
    execution
        .drain(
            run.apply(narrowed),
            () -> new LeadingRows(execution, types, keys, (int) Math.max(1, limit), cutoff))
        .forEach(leading -> rows.addAll(leading.finish()));
    return inOrder(execution, types, rows.columns(), rows.size(), keys);
  }

  /** Whether rows reach the sort while the step's input is still read, and need no others. */
  private static boolean streams(Plan step) {
    return step instanceof Plan.Join join
        ? !join.kind().tracksRightRows()
        : !(step instanceof Plan.Aggregate || step instanceof Plan.Window);
  }

  /** All rows in order, by at least one key. */
  public static Flow whole(Execution execution, Flow input, List<SortKey> keys) {
    List<DataType> types = input.types();
    SortedRuns runs = new SortedRuns(execution, types, keys);
    CollectedRows rows = CollectedRows.orElse(execution, input, "sorting", runs::add);
    return rows == null
        ? runs.merged()
        : inOrder(execution, types, rows.columns(), rows.size(), keys)
            .holding(List.of(rows.memory()));
  }

  private static Flow inOrder(
      Execution execution,
      List<DataType> types,
      FlatVector[] columns,
      int size,
      List<SortKey> keys) {
    Reservation memory = execution.reserve("sorting");
    memory.set((long) RowSorter.BYTES_PER_ROW * size);
    int[] order = RowSorter.sort(execution, columns, size, keys);
    memory.set((long) Integer.BYTES * size);
    return Flow.ofRows(types, columns, order, 0, size).holding(List.of(memory));
  }
}
