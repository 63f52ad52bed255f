package io.forager.scan.internal.window;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.pipeline.NestedFlows;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.sort.RowOrder;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a window over rows that arrive in order, in little memory: small partitions a few at a time,
 * and a large one from disk.
 */
final class SortedWindow implements Operator {
  private final Execution execution;
  private final Plan.Window plan;
  private final List<DataType> types;
  private final Operator input;
  private final RowOrder partition;
  private final MemoryBudget.Reservation memory;
  private final BatchView view;
  private RowStore pending;
  private boolean exhausted;
  private @Nullable LargePartition large;
  private FlatVector[] output = new FlatVector[0];
  private int size;
  private int done;

  private SortedWindow(Execution execution, Plan.Window plan, Flow sorted) {
    this.execution = execution;
    this.plan = plan;
    types = sorted.types();
    input = NestedFlows.pipeline(1, morsel -> sorted).operators().get();
    partition = new RowOrder(Windows.partitionKeys(plan));
    memory = execution.reserve("a window");
    view = new BatchView(plan.types());
    pending = new RowStore(types, 0);
  }

  static Flow compute(Execution execution, Plan.Window plan, Flow sorted) {
    return Flow.of(plan.types(), new Pipeline(1, () -> new SortedWindow(execution, plan, sorted)));
  }

  @Override
  public void start(int morsel) {
    input.start(morsel);
  }

  @Override
  public @Nullable Batch next() {
    while (done == size) {
      if (large != null) {
        Batch batch = large.next();
        if (batch != null) {
          return batch;
        }
        large.release();
        large = null;
      }
      if (!advance()) {
        return null;
      }
    }
    int count = Math.min(Vector.MAX_ROWS, size - done);
    done += count;
    return view.select(output, Rows.range(done - count, count), count);
  }

  @Override
  public void close() {
    input.close();
    memory.release();
    if (large != null) {
      large.release();
    }
  }

  /** Takes the next whole partitions; false if there are none. */
  private boolean advance() {
    int whole = wholeRows();
    while (!exhausted && (whole == 0 || pending.size() < Windows.SLICE_ROWS)) {
      if (pending.size() > Vector.MAX_ROWS
          && Windows.bytesToCompute(plan, pending.sizeInBytes(), pending.size())
              > memory.chunkBytes()) {
        break;
      }
      pull();
      whole = wholeRows();
    }
    if (whole > 0) {
      output = Windows.withResults(execution, plan, types, pending.columns(), whole);
      memory.set(FlatVector.sizeInBytes(output));
      size = whole;
      done = 0;
      drop(whole);
    } else if (!exhausted) {
      large = spill();
    }
    return whole > 0 || large != null;
  }

  /** How many of the pending rows belong to partitions that have ended. */
  private int wholeRows() {
    FlatVector[] columns = pending.columns();
    int last = pending.size() - 1;
    return exhausted
        ? pending.size()
        : Slice.firstWhere(
            0, pending.size(), row -> partition.compare(columns, row, columns, last) == 0);
  }

  /** Moves the partition that has begun to disk, in full blocks up to its last. */
  private LargePartition spill() {
    SpillFile file = SpillFile.of(execution, types);
    List<SpillFile.Block> blocks = new ArrayList<>();
    RowStore first = new RowStore(types, 1);
    first.add(pending.columns(), Rows.all(), 1);
    while (true) {
      FlatVector[] columns = pending.columns();
      int end =
          Slice.firstWhere(
              0, pending.size(), row -> partition.compare(first.columns(), 0, columns, row) != 0);
      boolean ends = exhausted || end < pending.size();
      int taken = ends ? end : end - end % Vector.MAX_ROWS;
      blocks.addAll(file.write(columns, Rows.range(0, taken), 0, taken));
      drop(taken);
      if (ends) {
        return new LargePartition(execution, plan, types, new SpilledRows(file, blocks));
      }
      pull();
    }
  }

  private void pull() {
    execution.check();
    Batch batch = input.next();
    exhausted = batch == null;
    if (batch != null) {
      pending.add(batch);
    }
  }

  private void drop(int count) {
    int left = pending.size() - count;
    RowStore rest = new RowStore(types, left);
    rest.add(pending.columns(), Rows.range(count, left), left);
    pending = rest;
  }
}
