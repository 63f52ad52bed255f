package io.forager.scan.internal.aggregate;

import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;

/** Sums doubles. */
final class DoubleSumAccumulator implements Accumulator {
  private final DoubleVector sums = new DoubleVector(0);
  private final PresentValues present = new PresentValues();

  @Override
  public void add(Groups all, Vector input) {
    sums.ensureCapacity(all.total);
    Groups groups = present.of(all, input);
    double[] totals = sums.values;
    double[] values = ((DoubleVector) input.base()).values;
    int[] indexes = present.indexes;
    if (groups.total == 1) {
      double sum = totals[0];
      for (int i = 0; i < groups.rows; i++) {
        sum += values[indexes[i]];
      }
      totals[0] = sum;
      return;
    }
    for (int i = 0; i < groups.rows; i++) {
      totals[groups.ids[i]] += values[indexes[i]];
    }
  }

  @Override
  public FlatVector states(int groups) {
    return present.mark(sums, groups);
  }

  @Override
  public long sizeInBytes() {
    return sums.sizeInBytes();
  }
}
