package io.forager.scan.internal.window;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.Frame;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.sort.RowOrder;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a window over one partition that is on disk, a block at a time. */
final class LargePartition implements Flow.Resource {
  /** A place in the partition that moves little from one row to the next. */
  private record Edge(Frame.Edge kind, boolean isEnd) {}

  private static final Frame PEERS = new Frame(Frame.PEERS, Frame.PEERS);

  private final Execution execution;
  private final Plan.Window plan;
  private final List<DataType> types;
  private final SpilledRows rows;
  private final RowOrder order;
  private final Map<Edge, Integer> places = new HashMap<>();
  private final Map<Edge, int[]> edges = new HashMap<>();
  private final Map<WindowCall, SpilledAggregate> aggregates = new HashMap<>();
  private final Map<Integer, Picks.Counted> withValues = new HashMap<>();
  private FlatVector[] columns = new FlatVector[0];
  private int block = -1;
  private int first;
  private int count;
  private int groupsBefore;

  LargePartition(Execution execution, Plan.Window plan, List<DataType> types, SpilledRows rows) {
    this.execution = execution;
    this.plan = plan;
    this.types = types;
    this.rows = rows;
    order = new RowOrder(plan.order());
  }

  @Nullable Batch next() {
    if (block + 1 == rows.blockCount()) {
      return null;
    }
    block++;
    first = block * SpilledRows.BLOCK_ROWS;
    count = rows.rowsIn(block);
    columns = rows.block(block);
    edges.clear();
    FlatVector[] output = Arrays.copyOf(columns, columns.length + plan.calls().size());
    Map<WindowCall, FlatVector> results = new HashMap<>();
    for (int i = 0; i < plan.calls().size(); i++) {
      execution.check();
      output[columns.length + i] = results.computeIfAbsent(plan.calls().get(i), this::compute);
    }
    if (plan.calls().stream().anyMatch(call -> call.function().equals("dense_rank"))) {
      groupsBefore = denseRanks().values[count - 1];
    }
    return new Batch(output, count);
  }

  @Override
  public void release() {
    rows.release();
  }

  private FlatVector compute(WindowCall call) {
    return switch (call.function()) {
      case "row_number" -> whole(i -> first + i + 1);
      case "ntile" -> whole(i -> Rankings.tile(first + i, rows.size, (int) call.constant()));
      case "rank" -> {
        int[] peers = edges(Frame.PEERS, false);
        yield whole(i -> peers[i] + 1);
      }
      case "dense_rank" -> denseRanks();
      case "percent_rank", "cume_dist" -> {
        Slice.Ranges peers = frames(PEERS);
        boolean cumulative = call.function().equals("cume_dist");
        DoubleVector result = new DoubleVector(count);
        for (int i = 0; i < count; i++) {
          result.values[i] =
              Rankings.fraction(cumulative, peers.starts()[i], peers.ends()[i], rows.size);
        }
        yield result;
      }
      case "lead", "nth_value" ->
          Picks.of(call, columns, first, frames(call.frame()), counted(call));
      default ->
          aggregates
              .computeIfAbsent(call, key -> new SpilledAggregate(execution, call, types, rows))
              .of(frames(call.frame()));
    };
  }

  private IntVector whole(IntUnaryOperator value) {
    IntVector result = new IntVector(count);
    for (int i = 0; i < count; i++) {
      result.values[i] = value.applyAsInt(i);
    }
    return result;
  }

  private IntVector denseRanks() {
    int[] peers = edges(Frame.PEERS, false);
    IntVector ranks = whole(i -> (i == 0 ? groupsBefore : 0) + (peers[i] == first + i ? 1 : 0));

    for (int i = 1; i < count; i++) {
      ranks.values[i] += ranks.values[i - 1];
    }
    return ranks;
  }

  private Slice.Ranges frames(Frame frame) {
    return new Slice.Ranges(edges(frame.start(), false), edges(frame.end(), true));
  }

  private int[] edges(Frame.Edge kind, boolean isEnd) {
    return edges.computeIfAbsent(new Edge(kind, isEnd), this::find);
  }

  private int[] find(Edge edge) {
    int[] found = new int[count];
    if (edge.kind() == Frame.UNBOUNDED) {
      Arrays.fill(found, edge.isEnd() ? rows.size : 0);
    } else if (edge.kind() instanceof Frame.RowOffset offset) {
      long shift = first + offset.rows() + (edge.isEnd() ? 1 : 0);
      Arrays.setAll(found, i -> (int) Math.max(0, Math.min(rows.size, shift + i)));
    } else {
      int place = places.getOrDefault(edge, 0);
      for (int i = 0; i < count; i++) {
        // Adding months can put a later key before an earlier one.
        while (place > 0 && reaches(edge, i, place - 1)) {
          place--;
        }
        while (place < rows.size && !reaches(edge, i, place)) {
          place++;
        }
        found[i] = place;
      }
      places.put(edge, place);
    }
    return found;
  }

  /**
   * Whether {@code other} comes at or, for an end, after what row {@code i} of the block asks for.
   */
  private boolean reaches(Edge edge, int i, int other) {
    FlatVector[] theirs = rows.around(other);
    int at = other % SpilledRows.BLOCK_ROWS;
    int comparison;
    if (edge.kind() instanceof Frame.KeyValue value) {
      SortKey key = plan.order().get(0);
      comparison = RowOrder.compare(key, theirs[key.column()], at, columns[value.column()], i);
    } else {
      comparison = order.compare(theirs, at, columns, i);
    }
    return comparison >= (edge.isEnd() ? 1 : 0);
  }

  private Picks.Counted counted(WindowCall call) {
    int column = call.arguments().get(0);
    return call.skipsNulls()
        ? withValues.computeIfAbsent(column, key -> new SpilledValues(rows, column, true))
        : new SpilledValues(rows, column, false);
  }
}
