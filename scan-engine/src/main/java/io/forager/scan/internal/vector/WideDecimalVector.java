package io.forager.scan.internal.vector;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Decimals of more than 18 digits: the unscaled value in two's complement, in two halves. */
public final class WideDecimalVector extends FlatVector {
  public long[] high;
  public long[] low;

  public WideDecimalVector(int capacity) {
    super(capacity);
    high = new long[capacity];
    low = new long[capacity];
  }

  public void set(int row, long unscaled) {
    high[row] = unscaled >> 63;
    low[row] = unscaled;
  }

  public void set(int row, BigInteger unscaled) {
    high[row] = unscaled.shiftRight(Long.SIZE).longValue();
    low[row] = unscaled.longValue();
  }

  /** Completes the first {@code count} values, of which only the low halves were set. */
  public void extendSigns(int count) {
    for (int i = 0; i < count; i++) {
      high[i] = low[i] >> 63;
    }
  }

  /** Stores a row's last {@code width} bytes, most significant first. */
  public void putBigEndian(int row, byte[] target, int at, int width) {
    for (int place = 0; place < width; place++) {
      long word = place < Long.BYTES ? low[row] : high[row];
      target[at + width - 1 - place] = (byte) (word >> (Byte.SIZE * (place % Long.BYTES)));
    }
  }

  public boolean fitsLong(int row) {
    return high[row] == low[row] >> 63;
  }

  public BigInteger get(int row) {
    return fitsLong(row)
        ? BigInteger.valueOf(low[row])
        : new BigInteger(
            ByteBuffer.allocate(2 * Long.BYTES).putLong(high[row]).putLong(low[row]).array());
  }

  @Override
  public long sizeInBytes() {
    return 2L * Long.BYTES * capacity();
  }

  @Override
  void resize(int capacity) {
    high = Arrays.copyOf(high, capacity);
    low = Arrays.copyOf(low, capacity);
  }

  @Override
  void gatherValues(FlatVector source, int[] rows, int count) {
    WideDecimalVector decimals = (WideDecimalVector) source;
    for (int i = 0; i < count; i++) {
      high[i] = decimals.high[rows[i]];
      low[i] = decimals.low[rows[i]];
    }
  }

  @Override
  void copyValue(int to, FlatVector source, int from) {
    WideDecimalVector decimals = (WideDecimalVector) source;
    high[to] = decimals.high[from];
    low[to] = decimals.low[from];
  }

  @Override
  int compareValue(int row, FlatVector other, int otherRow) {
    WideDecimalVector that = (WideDecimalVector) other;
    int order = Long.compare(high[row], that.high[otherRow]);
    return order != 0 ? order : Long.compareUnsigned(low[row], that.low[otherRow]);
  }

  @Override
  long hashValue(int row) {
    return Hashing.of(Hashing.combine(high[row], low[row]));
  }
}
