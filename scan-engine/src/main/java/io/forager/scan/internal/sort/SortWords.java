package io.forager.scan.internal.sort;

import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.WideDecimalVector;

/** Spells a value as signed longs that order as the values do, the most significant first. */
public final class SortWords {
  private static final int STRING_BYTES = 7;
  private static final int MOST_STRING_WORDS = 32;

  private SortWords() {}

  /** Whether {@link #word} can give this word; if not, values must be compared. */
  static boolean has(FlatVector column, int word) {
    if (column instanceof BytesVector) {
      return word < MOST_STRING_WORDS;
    }
    return column instanceof IntVector
        || column instanceof LongVector
        || column instanceof DoubleVector
        || column instanceof WideDecimalVector;
  }

  /** Whether the value has another word after this one. */
  static boolean continues(FlatVector column, int row, int word) {
    if (column instanceof BytesVector strings) {
      return strings.lengths[row] > (word + 1) * STRING_BYTES;
    }
    return column instanceof WideDecimalVector && word == 0;
  }

  /** One word that never orders two values against their order, though it may tie them. */
  public static long leading(FlatVector column, int row) {
    if (column instanceof WideDecimalVector wide) {
      return wide.fitsLong(row)
          ? wide.low[row]
          : wide.high[row] < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    return word(column, row, 0);
  }

  static long word(FlatVector column, int row, int word) {
    if (column instanceof LongVector longs) {
      return longs.values[row];
    }
    if (column instanceof IntVector ints) {
      return ints.values[row];
    }
    if (column instanceof DoubleVector doubles) {
      return DoubleVector.orderedBits(doubles.values[row]);
    }
    if (column instanceof WideDecimalVector wide) {
      return word == 0 ? wide.high[row] : wide.low[row] ^ Long.MIN_VALUE;
    }
    // Seven bytes, then how many are left, so that a string precedes those that it begins.
    BytesVector strings = (BytesVector) column;
    int left = strings.lengths[row] - word * STRING_BYTES;
    long bytes =
        Hashing.prefix(
            strings.data, strings.starts[row] + word * STRING_BYTES, Math.min(left, STRING_BYTES));
    return (Long.reverseBytes(bytes) | Math.min(left, STRING_BYTES + 1)) ^ Long.MIN_VALUE;
  }
}
