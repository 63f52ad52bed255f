package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.function.RangeHint;
import io.forager.scan.internal.hash.IntegerKeys;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.List;

/**
 * A quick test that is true for at least the integers of a set: one bit for each value of their
 * range, or where that is too wide, for each hash.
 */
final class KeyBits implements RangeHint {
  private static final long MULTIPLIER = 0x9e3779b97f4a7c15L;
  private static final int BITS_PER_KEY = 16;
  private static final long FREE_BITS = 1L << 23;

  private final long least;
  private final long multiplier;
  private final int shift;
  private final long[] words;

  KeyBits(long least, long greatest, int keys) {
    long span = greatest - least;
    boolean exact = span >= 0 && span < Math.max(FREE_BITS, 4L * BITS_PER_KEY * keys);
    long bits =
        Long.highestOneBit(Math.max(Long.SIZE, exact ? span : (long) BITS_PER_KEY * keys)) << 1;
    this.least = least;
    multiplier = exact ? 1 : MULTIPLIER;
    shift = exact ? 0 : Long.numberOfLeadingZeros(bits - 1);
    words = new long[(int) (bits / Long.SIZE)];
  }

  void add(long key) {
    long bit = bit(key);
    words[(int) (bit >>> 6)] |= 1L << bit;
  }

  @Override
  public String name() {
    return "in_join_keys";
  }

  @Override
  public boolean admits(long from, long to) {
    // A hash tells nothing of a range.
    if (shift > 0 || to < least) {
      return shift > 0;
    }
    long first = from <= least ? 0 : from - least;
    long last = (long) words.length * Long.SIZE - 1;
    if (first < 0 || first > last) {
      return false;
    }
    last = Long.compareUnsigned(to - least, last) < 0 ? to - least : last;
    int word = (int) (first >>> 6);
    long bits = words[word] & (-1L << first);
    while (bits == 0 && word < last >>> 6) {
      bits = words[++word];
    }
    return bits != 0 && (long) word * Long.SIZE + Long.numberOfTrailingZeros(bits) <= last;
  }

  @Override
  public boolean admitsNull() {
    return false;
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    IntegerKeys keys = new IntegerKeys();
    IntVector result = new IntVector(Vector.MAX_ROWS);
    return (arguments, count) -> {
      test(keys.of(arguments[0], count), result.values, count);
      return result;
    };
  }

  private void test(long[] keys, int[] out, int count) {
    long[] bits = words;
    if (shift == 0) {
      for (int i = 0; i < count; i++) {
        int bit = (int) (keys[i] - least);
        out[i] = (int) (bits[(bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
      }
      return;
    }
    for (int i = 0; i < count; i++) {
      long bit = bit(keys[i]);
      out[i] = (int) (bits[(int) (bit >>> 6) & (bits.length - 1)] >>> bit) & 1;
    }
  }

  private long bit(long key) {
    return ((key - least) * multiplier) >>> shift;
  }
}
