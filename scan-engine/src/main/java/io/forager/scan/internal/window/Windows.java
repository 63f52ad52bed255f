package io.forager.scan.internal.window;

import io.forager.catalog.DataType;
import io.forager.scan.internal.operator.CollectedRows;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.sort.RowOrder;
import io.forager.scan.internal.sort.RowSorter;
import io.forager.scan.internal.sort.SortedRuns;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs one window's functions. */
public final class Windows {
  /** Enough rows to be worth a task, and few enough to stay in the cache. */
  static final int SLICE_ROWS = 4 * Vector.MAX_ROWS;

  /** Roughly what a call's frames, states and result take for each row. */
  private static final int BYTES_PER_RESULT = 48;

  private final Execution execution;
  private final Plan.Window plan;
  private final List<DataType> types;
  private final FlatVector[] columns;
  private final int[] order;
  private final List<Integer> starts = new ArrayList<>(List.of(0));

  private Windows(
      Execution execution,
      Plan.Window plan,
      List<DataType> types,
      FlatVector[] columns,
      int[] order) {
    this.execution = execution;
    this.plan = plan;
    this.types = types;
    this.columns = columns;
    this.order = order;
  }

  public static Flow compute(Execution execution, Plan.Window plan, Flow input) {
    List<SortKey> partition = partitionKeys(plan);
    List<SortKey> keys = Stream.concat(partition.stream(), plan.order().stream()).toList();
    SortedRuns runs = new SortedRuns(execution, input.types(), keys);
    CollectedRows rows = CollectedRows.orElse(execution, input, "a window", runs::add);
    if (rows == null) {
      return SortedWindow.compute(execution, plan, runs.merged());
    }
    MemoryBudget.Reservation memory = execution.reserve("a window");
    memory.set((long) RowSorter.BYTES_PER_ROW * rows.size());
    int[] order = RowSorter.sort(execution, rows.columns(), rows.size(), keys);
    Windows windows = new Windows(execution, plan, input.types(), rows.columns(), order);
    windows.cut(new RowOrder(partition));
    long orderBytes = (long) Integer.BYTES * rows.size();
    boolean fits = memory.fits(orderBytes + windows.bytesAtOnce());
    memory.set(orderBytes);
    if (!fits) {
      Flow sorted = Flow.ofRows(input.types(), rows.columns(), order, 0, order.length);
      return SortedWindow.compute(execution, plan, sorted.holding(List.of(rows.memory(), memory)));
    }
    Pipeline slices = new Pipeline(windows.starts.size() - 1, () -> windows.new SliceOperator());
    return Flow.of(plan.types(), slices).holding(List.of(rows.memory(), memory));
  }

  static List<SortKey> partitionKeys(Plan.Window plan) {
    return plan.partition().stream().map(column -> new SortKey(column, false, true)).toList();
  }

  /** The memory that it takes to compute the calls on some rows of that many bytes. */
  static long bytesToCompute(Plan.Window plan, long bytes, int rows) {
    return bytes + (long) BYTES_PER_RESULT * plan.calls().size() * rows;
  }

  /** The columns of whole partitions in order, and then the calls' results. */
  static FlatVector[] withResults(
      Execution execution, Plan.Window plan, List<DataType> types, FlatVector[] columns, int size) {
    FlatVector[] output = Arrays.copyOf(columns, columns.length + plan.calls().size());
    Slice slice = new Slice(plan, types, columns, size);
    for (int i = 0; i < plan.calls().size(); i++) {
      execution.check();
      output[columns.length + i] = compute(execution, slice, plan.calls().get(i));
    }
    return output;
  }

  /** What the largest slices take while each thread works on one. */
  private long bytesAtOnce() {
    int rows =
        IntStream.range(1, starts.size())
            .map(slice -> starts.get(slice - 1) - starts.get(slice))
            .sorted()
            .limit(execution.parallelism())
            .map(Math::abs)
            .sum();
    return bytesToCompute(
        plan, FlatVector.sizeInBytes(columns) / Math.max(1, order.length) * rows, rows);
  }

  /** Cuts the sorted rows into slices of whole partitions. */
  private void cut(RowOrder partition) {
    int end = 0;
    while (end < order.length) {
      int last = Math.min(order.length - end, SLICE_ROWS) + end - 1;
      end =
          Slice.firstWhere(
              last,
              order.length,
              at -> partition.compare(columns, order[last], columns, order[at]) != 0);
      starts.add(end);
    }
  }

  private static FlatVector compute(Execution execution, Slice slice, WindowCall call) {
    return switch (call.function()) {
      case "row_number", "rank", "dense_rank", "ntile" -> Rankings.whole(slice, call);
      case "percent_rank", "cume_dist" -> Rankings.fraction(slice, call);
      case "lead", "nth_value" -> Picks.of(slice, call);
      default -> WindowAggregates.of(execution, slice, call);
    };
  }

  private final class SliceOperator implements Operator {
    private final BatchView view = new BatchView(plan.types());
    private final MemoryBudget.Reservation memory = execution.reserve("a window");
    private FlatVector[] output = new FlatVector[0];
    private int size;
    private int done;

    @Override
    public void start(int morsel) {
      int[] rows = Arrays.copyOfRange(order, starts.get(morsel), starts.get(morsel + 1));
      FlatVector[] sorted = new FlatVector[types.size()];
      for (int i = 0; i < sorted.length; i++) {
        sorted[i] = FlatVector.create(types.get(i), 0);
        sorted[i].gather(columns[i], rows, rows.length);
      }
      output = withResults(execution, plan, types, sorted, rows.length);
      memory.set(FlatVector.sizeInBytes(output));
      size = rows.length;
      done = 0;
    }

    @Override
    public @Nullable Batch next() {
      int count = Math.min(Vector.MAX_ROWS, size - done);
      done += count;
      return count == 0 ? null : view.select(output, Rows.range(done - count, count), count);
    }

    @Override
    public void close() {
      memory.release();
    }
  }
}
