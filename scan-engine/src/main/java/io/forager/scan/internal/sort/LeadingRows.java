package io.forager.scan.internal.sort;

import io.forager.catalog.DataType;
import io.forager.scan.internal.eval.Conditions;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Vector;
import java.util.List;
import java.util.function.Consumer;

/** Keeps the rows that may be among the first {@code limit}, and drops the rest as they come. */
final class LeadingRows implements Consumer<Batch> {
  private final Execution execution;
  private final List<SortKey> keys;
  private final RowOrder order;
  private final int limit;
  private final BatchView view;
  private final int[] rows = new int[Vector.MAX_ROWS];
  private final Reservation memory;
  private final Cutoff cutoff;
  private final ScalarFunction.Kernel firstKeyTest;
  private RowStore kept;

  /** Whether the first {@code limit} kept rows are in order, so that the last is one to beat. */
  private boolean hasCutoff;

  LeadingRows(
      Execution execution, List<DataType> types, List<SortKey> keys, int limit, Cutoff cutoff) {
    this.cutoff = cutoff;
    firstKeyTest =
        cutoff.newKernel(
            List.of(types.get(keys.get(0).column())), DataType.BOOLEAN, execution.zone());
    this.execution = execution;
    this.keys = keys;
    this.limit = limit;
    order = new RowOrder(keys);
    view = new BatchView(types);
    kept = new RowStore(types, 0);
    memory = execution.reserve("sorting");
  }

  @Override
  public void accept(Batch batch) {
    kept.add(hasCutoff ? beforeCutoff(batch) : batch);
    memory.resize(kept.sizeInBytes());
    if (kept.size() >= 2 * limit) {
      RowStore leading = new RowStore(kept.types(), 2 * limit);
      leading.add(
          kept.columns(), RowSorter.sort(execution, kept.columns(), kept.size(), keys), limit);
      kept = leading;
      hasCutoff = true;
      cutoff.tighten(kept.columns()[keys.get(0).column()], limit - 1);
    }
  }

  /** Gives up the kept rows. */
  RowStore finish() {
    memory.release();
    return kept;
  }

  private Batch beforeCutoff(Batch batch) {
    Vector[] firstKey = {batch.column(keys.get(0).column())};
    int candidates =
        Conditions.positionsOfTrue(firstKeyTest.apply(firstKey, batch.size()), batch.size(), rows);
    int count = 0;
    for (int i = 0; i < candidates; i++) {
      if (order.compare(batch.columns(), rows[i], kept.columns(), limit - 1) < 0) {
        rows[count++] = rows[i];
      }
    }
    return view.select(batch.columns(), rows, count);
  }
}
