package io.forager.scan.internal.vector;

import java.util.Arrays;

/** DOUBLE, and FLOAT widened. */
public final class DoubleVector extends FlatVector {
  public double[] values;

  public DoubleVector(int capacity) {
    super(capacity);
    values = new double[capacity];
  }

  /** A number that orders as SQL orders doubles: both zeros are equal, and NaN is the greatest. */
  public static long orderedBits(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  public static double ofOrderedBits(long ordered) {
    return Double.longBitsToDouble(ordered ^ ((ordered >> 63) >>> 1));
  }

  @Override
  public long sizeInBytes() {
    return (long) Double.BYTES * capacity();
  }

  @Override
  void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
  }

  @Override
  void gatherValues(FlatVector source, int[] rows, int count) {
    double[] from = ((DoubleVector) source).values;
    double[] to = values;
    for (int i = 0; i < count; i++) {
      to[i] = from[rows[i]];
    }
  }

  @Override
  void appendValues(int at, FlatVector source, int[] rows, int count) {
    double[] from = ((DoubleVector) source).values;
    if (rows == Rows.all()) {
      System.arraycopy(from, 0, values, at, count);
      return;
    }
    for (int i = 0; i < count; i++) {
      values[at + i] = from[rows[i]];
    }
  }

  @Override
  void copyValue(int to, FlatVector source, int from) {
    values[to] = ((DoubleVector) source).values[from];
  }

  @Override
  int compareValue(int row, FlatVector other, int otherRow) {
    return Long.compare(
        orderedBits(values[row]), orderedBits(((DoubleVector) other).values[otherRow]));
  }

  @Override
  long hashValue(int row) {
    return Hashing.of(orderedBits(values[row]));
  }
}
