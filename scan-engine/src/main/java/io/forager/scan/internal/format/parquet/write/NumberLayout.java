package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.LittleEndian;
import io.forager.scan.internal.vector.Values;
import org.jspecify.annotations.Nullable;

/** How a value that fits a long is stored. Each is handled as a key, which orders as it does. */
enum NumberLayout {
  BIT,
  LITTLE_ENDIAN,
  /** A decimal in a fixed-length byte array. */
  BIG_ENDIAN,
  FLOAT,
  DOUBLE,
  INT96;

  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  /** Unlike SQL's order, this keeps the two zeros apart. NaN is the greatest. */
  static long key(double value) {
    return flip(Double.doubleToLongBits(value));
  }

  static double toDouble(long key) {
    return Double.longBitsToDouble(flip(key));
  }

  /** Writes {@code width} bytes for each key. A bit takes one byte here. */
  void write(long[] keys, int count, int width, ByteSink out) {
    int at = out.extend((long) count * width);
    byte[] target = out.array();
    for (int i = 0; i < count; i++, at += width) {
      long key = keys[i];
      if (this == LITTLE_ENDIAN || this == BIT) {
        LittleEndian.putLong(target, at, key);
      } else if (this == BIG_ENDIAN) {
        LittleEndian.putLong(target, at, Long.reverseBytes(key << (Long.SIZE - Byte.SIZE * width)));
      } else if (this == DOUBLE) {
        LittleEndian.putLong(target, at, flip(key));
      } else if (this == FLOAT) {
        LittleEndian.putInt(target, at, Float.floatToRawIntBits((float) toDouble(key)));
      } else {
        long day = Math.floorDiv(key, Values.MICROS_PER_DAY);
        LittleEndian.putLong(target, at, (key - day * Values.MICROS_PER_DAY) * 1000);
        LittleEndian.putInt(target, at + Long.BYTES, (int) (day + JULIAN_DAY_OF_1970));
      }
    }
  }

  /** Null where the format defines no order: for INT96, and for NaN. */
  ValueBuffer.@Nullable Extremes extremes(long min, long max, int width) {
    boolean floating = this == FLOAT || this == DOUBLE;
    if (this == INT96 || (floating && Double.isNaN(toDouble(max)))) {
      return null;
    }
    // Readers take the two zeros as equal, so a bound of zero must let in both.
    return new ValueBuffer.Extremes(
        spell(floating && toDouble(min) == 0 ? key(-0.0) : min, width),
        spell(floating && toDouble(max) == 0 ? key(0.0) : max, width));
  }

  private byte[] spell(long key, int width) {
    ByteSink out = new ByteSink();
    write(new long[] {key}, 1, width, out);
    return out.toByteArray();
  }

  private static long flip(long bits) {
    return bits ^ ((bits >> 63) >>> 1);
  }
}
