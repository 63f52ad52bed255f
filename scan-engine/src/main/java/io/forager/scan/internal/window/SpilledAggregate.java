package io.forager.scan.internal.window;

import io.forager.catalog.DataType;
import io.forager.scan.internal.aggregate.Accumulator;
import io.forager.scan.internal.aggregate.Fold;
import io.forager.scan.internal.aggregate.Folds;
import io.forager.scan.internal.aggregate.Groups;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate over the frames of a partition on disk. The frames of a block have few edges,
 * however long they are, so the rows between two edges are folded first, whole blocks from states
 * kept in memory.
 */
final class SpilledAggregate {
  private final Execution execution;
  private final SpilledRows rows;
  private final List<Fold> folds;
  private final Expr result;
  private final List<Evaluator> inputs;
  private final List<FlatVector> blockStates = new ArrayList<>();
  private final Groups groups = new Groups();
  private int[] lastFrames = new int[0];
  private @Nullable FlatVector lastResults;

  SpilledAggregate(Execution execution, WindowCall call, List<DataType> types, SpilledRows rows) {
    this.execution = execution;
    this.rows = rows;
    Folds parts = new Folds(new Exprs(execution.zone()), 0);
    result = WindowAggregates.result(parts, call, types);
    folds = parts.list();
    inputs = folds.stream().map(fold -> Evaluators.of(fold.input(), execution.zone())).toList();
  }

  FlatVector of(Slice.Ranges frames) {
    // Neighbours often share their frame, and blocks their one frame.
    int count = frames.starts().length;
    int[] frameOf = new int[count];
    for (int i = 1; i < count; i++) {
      boolean same =
          frames.starts()[i] == frames.starts()[i - 1] && frames.ends()[i] == frames.ends()[i - 1];
      frameOf[i] = frameOf[i - 1] + (same ? 0 : 1);
    }
    int distinct = frameOf[count - 1] + 1;
    int[] bounds = new int[2 * distinct];
    for (int i = 0; i < count; i++) {
      bounds[frameOf[i]] = frames.starts()[i];
      bounds[distinct + frameOf[i]] = frames.ends()[i];
    }
    if (lastResults == null || !Arrays.equals(bounds, lastFrames)) {
      lastFrames = bounds;
      lastResults = results(bounds, distinct);
    }
    FlatVector values = FlatVector.create(result.type(), 0);
    values.gather(lastResults, frameOf, count);
    return values;
  }

  /** The result for each of {@code count} frames, given as all starts and then all ends. */
  private FlatVector results(int[] bounds, int count) {
    // A row on each side keeps one stretch between the edges even if all frames are empty.
    int some = Math.min(bounds[0], rows.size - 1);
    int[] edges =
        IntStream.concat(Arrays.stream(bounds), IntStream.of(some, some + 1)).sorted().toArray();
    int distinct = 1;
    for (int edge : edges) {
      if (edge != edges[distinct - 1]) {
        edges[distinct++] = edge;
      }
    }
    int[] cuts = Arrays.copyOf(edges, distinct);
    int[] places = Arrays.stream(bounds).map(edge -> Arrays.binarySearch(cuts, edge)).toArray();
    Slice.Ranges frames =
        new Slice.Ranges(
            Arrays.copyOf(places, count), Arrays.copyOfRange(places, count, 2 * count));
    FlatVector[] states = new FlatVector[folds.size()];
    for (int fold = 0; fold < states.length; fold++) {
      states[fold] =
          new FoldTree(execution, folds.get(fold), cuts.length - 1)
              .ofStates(between(cuts, fold), frames);
    }
    return WindowAggregates.evaluate(
        execution, result, folds.stream().map(Fold::stateType).toList(), states, count);
  }

  /** The state of the rows between each two cuts. */
  private FlatVector between(int[] cuts, int fold) {
    Accumulator accumulator = folds.get(fold).newAccumulator();
    View stateView = new View(folds.get(fold).stateType());
    View inputView = new View(folds.get(fold).input().type());
    int stretch = 0;
    int row = cuts[0];
    while (stretch + 1 < cuts.length) {
      execution.check();
      int block = row / SpilledRows.BLOCK_ROWS;
      int at = row % SpilledRows.BLOCK_ROWS;
      int whole =
          at > 0
              ? 0
              : Math.min(Vector.MAX_ROWS, (cuts[stretch + 1] - row) / SpilledRows.BLOCK_ROWS);
      if (whole > 0) {
        Vector states = stateView.select(blockStates(fold), Rows.range(block, whole), whole);
        Arrays.fill(groups.ids, 0, whole, stretch);
        groups.set(whole, stretch + 1);
        accumulator.merge(groups, states);
        row += whole * SpilledRows.BLOCK_ROWS;
        stretch += row == cuts[stretch + 1] ? 1 : 0;
      } else {
        int count = Math.min(rows.rowsIn(block) - at, cuts[cuts.length - 1] - row);
        for (int i = 0; i < count; i++) {
          groups.ids[i] = stretch;
          stretch += ++row == cuts[stretch + 1] ? 1 : 0;
        }
        groups.set(count, groups.ids[count - 1] + 1);
        accumulator.add(groups, inputView.select(input(fold, block), Rows.range(at, count), count));
      }
    }
    return accumulator.states(cuts.length - 1);
  }

  /** The state of each block, computed when a frame first spans one. */
  private FlatVector blockStates(int fold) {
    if (blockStates.isEmpty()) {
      List<Accumulator> accumulators = folds.stream().map(Fold::newAccumulator).toList();
      MemoryBudget.Reservation memory = rows.memory(execution);
      for (int block = 0; block < rows.blockCount(); block++) {
        execution.check();
        Arrays.fill(groups.ids, block);
        groups.set(rows.rowsIn(block), block + 1);
        for (int each = 0; each < folds.size(); each++) {
          accumulators.get(each).add(groups, input(each, block));
        }
        memory.resize(accumulators.stream().mapToLong(Accumulator::sizeInBytes).sum());
      }
      accumulators.forEach(accumulator -> blockStates.add(accumulator.states(rows.blockCount())));
    }
    return blockStates.get(fold);
  }

  private Vector input(int fold, int block) {
    return inputs.get(fold).evaluate(new Batch(rows.block(block), rows.rowsIn(block)));
  }
}
