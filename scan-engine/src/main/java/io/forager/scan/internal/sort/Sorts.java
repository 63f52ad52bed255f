package io.forager.scan.internal.sort;

import io.forager.catalog.DataType;
import io.forager.scan.internal.operator.CollectedRows;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import java.util.List;

/** Runs ORDER BY. */
public final class Sorts {
  /**
   * The leading rows cannot spill, so they are kept apart only if they take little of the budget.
   */
  private static final int BUDGET_BYTES_PER_LEADING_VALUE = 1024;

  private static final int MOST_LEADING_ROWS = 1 << 20;

  private Sorts() {}

  /** The rows in order: at least the first {@code limit} of them. */
  public static Flow sort(Execution execution, Flow input, List<SortKey> keys, long limit) {
    if (keys.isEmpty()) {
      return input;
    }
    if (limit
        > Math.min(
            MOST_LEADING_ROWS,
            execution.memoryLimit() / BUDGET_BYTES_PER_LEADING_VALUE / input.types().size())) {
      return whole(execution, input, keys);
    }
    RowStore rows = new RowStore(input.types(), 0);
    execution
        .drain(
            input, () -> new LeadingRows(execution, input.types(), keys, (int) Math.max(1, limit)))
        .forEach(leading -> rows.addAll(leading.finish()));
    return inOrder(execution, input.types(), rows.columns(), rows.size(), keys);
  }

  private static Flow whole(Execution execution, Flow input, List<SortKey> keys) {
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
