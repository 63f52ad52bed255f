package io.forager.scan.internal.vector;

/** The hashes of grouping and joining. They never leave the process. */
public final class Hashing {
  public static final long NULL = 0x5bd1e9955bd1e995L;

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  private Hashing() {}

  public static long of(long value) {
    long mixed = (value ^ (value >>> 32)) * GOLDEN_RATIO;
    return (mixed ^ (mixed >>> 29)) * GOLDEN_RATIO;
  }

  public static long combine(long first, long second) {
    return Long.rotateLeft(first, 23) * GOLDEN_RATIO + second;
  }

  public static long of(byte[] data, int start, int length) {
    long hash = length;
    int position = start;
    int end = start + length;
    for (; position + Long.BYTES < end; position += Long.BYTES) {
      hash = Long.rotateLeft((hash ^ LittleEndian.longAt(data, position)) * GOLDEN_RATIO, 31);
    }
    return of(hash * GOLDEN_RATIO ^ prefix(data, position, end - position));
  }

  /** Up to eight bytes as a little-endian number. */
  public static long prefix(byte[] data, int start, int length) {
    if (start + Long.BYTES <= data.length) {
      long word = LittleEndian.longAt(data, start);
      return length >= Long.BYTES ? word : word & ((1L << (length << 3)) - 1);
    }
    long word = 0;
    for (int i = length - 1; i >= 0; i--) {
      word = word << 8 | (data[start + i] & 0xff);
    }
    return word;
  }
}
