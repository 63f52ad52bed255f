package io.forager.scan.internal.window;

import io.forager.scan.internal.aggregate.Accumulator;
import io.forager.scan.internal.aggregate.Fold;
import io.forager.scan.internal.aggregate.Groups;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Folds any frames with any accumulator. Level k of the tree holds the states of the aligned blocks
 * of 2^k rows, and a frame is at most two blocks of each level.
 */
final class FoldTree {
  private final Execution execution;
  private final Fold fold;
  private final int size;
  private final Groups groups = new Groups();
  private final int[] blocks = new int[Vector.MAX_ROWS];
  private final List<FlatVector> levels = new ArrayList<>();
  private final View stateView;

  FoldTree(Execution execution, Fold fold, int size) {
    this.execution = execution;
    this.fold = fold;
    this.size = size;
    this.stateView = new View(fold.stateType());
  }

  /** The state for each row's frame, where frames do not overlap and so need no tree. */
  FlatVector ofRuns(FlatVector input, Slice.Ranges runs) {
    int[] runOf = new int[size];
    for (int row = 1; row < size; row++) {
      runOf[row] = runOf[row - 1] + (runs.starts()[row] == row ? 1 : 0);
    }
    FlatVector states = FlatVector.create(fold.stateType(), 0);
    states.gather(group(input, size, row -> runOf[row], false), runOf, size);
    return states;
  }

  /** The state for each row's frame. */
  FlatVector of(FlatVector input, Slice.Ranges frames) {
    return ofStates(group(input, size, row -> row, false), frames);
  }

  /** The state for each of any number of frames, which are ranges of {@code leaves}. */
  FlatVector ofStates(FlatVector leaves, Slice.Ranges frames) {
    int frameCount = frames.starts().length;
    int longest =
        IntStream.range(0, frameCount)
            .map(row -> frames.ends()[row] - frames.starts()[row])
            .max()
            .orElse(0);
    levels.add(leaves);
    for (int level = 1; longest >> level > 0; level++) {
      levels.add(group(levels.get(level - 1), size >> (level - 1), block -> block / 2, true));
    }
    FlatVector states = FlatVector.create(fold.stateType(), frameCount);
    for (int from = 0; from < frameCount; from += Vector.MAX_ROWS) {
      execution.check();
      int count = Math.min(Vector.MAX_ROWS, frameCount - from);
      Accumulator accumulator = fold.newAccumulator();
      // An accumulator expects a row for each group that it is told of, and a frame may be empty.
      System.arraycopy(Rows.all(), 0, groups.ids, 0, count);
      groups.set(count, count);
      accumulator.add(groups, Values.constant(fold.input().type(), null));
      // Blocks grow from a frame's start and shrink toward its end, which keeps the rows' order.
      for (int level = 0; level < levels.size(); level++) {
        mergeBlocks(accumulator, frames, from, count, level, true);
      }
      for (int level = levels.size() - 1; level >= 0; level--) {
        mergeBlocks(accumulator, frames, from, count, level, false);
      }
      states.append(from, accumulator.states(count), count);
    }
    return states;
  }

  private void mergeBlocks(
      Accumulator accumulator,
      Slice.Ranges frames,
      int from,
      int count,
      int level,
      boolean atStart) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      int first = -(-frames.starts()[from + i] >> level);
      int end = frames.ends()[from + i] >> level;
      if (first < end && (atStart ? first : end) % 2 == 1) {
        groups.ids[found] = i;
        blocks[found++] = atStart ? first : end - 1;
      }
    }
    if (found > 0) {
      groups.set(found, count);
      accumulator.merge(groups, stateView.select(levels.get(level), blocks, found));
    }
  }

  /** Folds values, or merges states, into groups whose numbers ascend. */
  private FlatVector group(FlatVector input, int rows, IntUnaryOperator groupOf, boolean merge) {
    Accumulator accumulator = fold.newAccumulator();
    View view = merge ? stateView : new View(fold.input().type());
    for (int from = 0; from < rows; from += Vector.MAX_ROWS) {
      execution.check();
      int count = Math.min(Vector.MAX_ROWS, rows - from);
      for (int i = 0; i < count; i++) {
        groups.ids[i] = groupOf.applyAsInt(from + i);
      }
      groups.set(count, groups.ids[count - 1] + 1);
      Vector batch = view.select(input, Rows.range(from, count), count);
      if (merge) {
        accumulator.merge(groups, batch);
      } else {
        accumulator.add(groups, batch);
      }
    }
    return accumulator.states(groupOf.applyAsInt(rows - 1) + 1);
  }
}
