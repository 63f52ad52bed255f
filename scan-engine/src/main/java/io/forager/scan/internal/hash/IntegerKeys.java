package io.forager.scan.internal.hash;

import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;

/** Shows an int or long vector of any form as plain longs. */
public final class IntegerKeys {
  private long[] buffer = new long[0];

  public long[] of(Vector vector, int count) {
    return of(vector.base(), Rows.of(vector), count);
  }

  /** The values at {@code indexes}. */
  public long[] of(FlatVector vector, int[] indexes, int count) {
    if (indexes == Rows.all() && vector instanceof LongVector longs) {
      return longs.values;
    }
    if (buffer.length < count) {
      buffer = new long[Math.min(Vector.MAX_ROWS, 2 * count)];
    }
    long[] out = buffer;
    if (vector instanceof LongVector longs) {
      long[] values = longs.values;
      for (int i = 0; i < count; i++) {
        out[i] = values[indexes[i]];
      }
    } else {
      int[] values = ((IntVector) vector).values;
      for (int i = 0; i < count; i++) {
        out[i] = values[indexes[i]];
      }
    }
    return out;
  }
}
