package io.forager.scan.internal.window;

import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import java.util.Arrays;

/** The functions that depend only on where a row stands in its partition. */
final class Rankings {
  private Rankings() {}

  static FlatVector whole(Slice slice, WindowCall call) {
    IntVector result = new IntVector(slice.size);
    int[] values = result.values;
    int[] starts = slice.partitions.starts();
    switch (call.function()) {
      case "row_number" -> Arrays.setAll(values, row -> row - starts[row] + 1);
      case "ntile" -> {
        int[] ends = slice.partitions.ends();
        int tiles = (int) call.constant();
        Arrays.setAll(values, row -> tile(row - starts[row], ends[row] - starts[row], tiles));
      }
      case "rank" -> {
        int[] peers = slice.peers().starts();
        Arrays.setAll(values, row -> peers[row] - starts[row] + 1);
      }
      default -> {
        int[] peers = slice.peers().starts();
        for (int row = 0; row < slice.size; row++) {
          values[row] = row == starts[row] ? 1 : values[row - 1] + (row == peers[row] ? 1 : 0);
        }
      }
    }
    return result;
  }

  static FlatVector fraction(Slice slice, WindowCall call) {
    DoubleVector result = new DoubleVector(slice.size);
    Slice.Ranges peers = slice.peers();
    boolean cumulative = call.function().equals("cume_dist");
    for (int row = 0; row < slice.size; row++) {
      int start = slice.partitions.starts()[row];
      result.values[row] =
          fraction(
              cumulative,
              peers.starts()[row] - start,
              peers.ends()[row] - start,
              slice.partitions.ends()[row] - start);
    }
    return result;
  }

  /** The {@code cume_dist} or else {@code percent_rank} of peers in a partition of so many rows. */
  static double fraction(boolean cumulative, int start, int end, double rows) {
    return cumulative ? end / rows : start / Math.max(1, rows - 1);
  }

  /** The first tiles each take one of the rows that are left over. */
  static int tile(int position, int rows, int tiles) {
    int small = rows / tiles;
    int inLarge = rows % tiles * (small + 1);
    return 1
        + (position < inLarge
            ? position / (small + 1)
            : rows % tiles + (position - inLarge) / small);
  }
}
