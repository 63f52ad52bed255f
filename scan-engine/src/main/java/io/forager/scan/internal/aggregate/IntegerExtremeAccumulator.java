package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.hash.IntegerKeys;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;

/** Keeps the least or greatest of values that are held as ints or longs. */
final class IntegerExtremeAccumulator implements Accumulator {
  private final DataType type;

  /** Flipping all bits turns the greatest value into the least. */
  private final long flip;

  private final LongVector least = new LongVector(0);
  private final PresentValues present = new PresentValues();
  private final IntegerKeys longs = new IntegerKeys();
  private int known;

  IntegerExtremeAccumulator(DataType type, boolean greatest) {
    this.type = type;
    flip = greatest ? -1 : 0;
  }

  @Override
  public void add(Groups all, Vector input) {
    Groups groups = present.of(all, input);
    least.ensureCapacity(groups.total);
    long[] bests = least.values;
    Arrays.fill(bests, known, groups.total, Long.MAX_VALUE);
    known = groups.total;
    long[] values = longs.of(input.base(), present.indexes, groups.rows);
    if (groups.total == 1) {
      bests[0] = least(values, groups.rows, bests[0]);
      return;
    }

    for (int i = 0; i < groups.rows; i++) {
      long value = values[i] ^ flip;
      if (value < bests[groups.ids[i]]) {
        bests[groups.ids[i]] = value;
      }
    }
  }

  private long least(long[] values, int count, long start) {
    long best = start;
    for (int i = 0; i < count; i++) {
      // A new extreme is rare, so a branch is predicted where Math.min would make a chain.
      if ((values[i] ^ flip) < best) {
        best = values[i] ^ flip;
      }
    }
    return best;
  }

  @Override
  public FlatVector states(int groups) {
    FlatVector states = FlatVector.create(type, groups);
    for (int group = 0; group < known; group++) {
      if (states instanceof IntVector ints) {
        ints.values[group] = (int) (least.values[group] ^ flip);
      } else {
        ((LongVector) states).values[group] = least.values[group] ^ flip;
      }
    }
    return present.mark(states, groups);
  }

  @Override
  public long sizeInBytes() {
    return least.sizeInBytes();
  }
}
