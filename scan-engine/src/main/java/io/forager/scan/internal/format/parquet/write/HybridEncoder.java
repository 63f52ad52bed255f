package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.output.ByteSink;
import io.forager.scan.internal.vector.LittleEndian;

/** Parquet's mix of runs and bit-packed groups of eight, for levels and dictionary ids. */
final class HybridEncoder {
  private static final int GROUP = 8;

  /** A shorter run saves little, and costs readers a change of mode. */
  private static final int SHORTEST_RUN = 3 * GROUP;

  /** The most that parquet-java writes under one header; old readers have seen no more. */
  private static final int MOST_PACKED = 63 * GROUP;

  private HybridEncoder() {}

  static int bitWidth(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  static void encode(int[] values, int count, int width, ByteSink out) {
    int written = 0;
    int at = 0;
    while (at + SHORTEST_RUN <= count) {
      int value = values[at];
      int end = at + 1;
      if (((values[at + GROUP - 1] ^ value) | (values[at + SHORTEST_RUN - 1] ^ value)) == 0) {
        while (end < count && values[end] == value) {
          end++;
        }
      }
      if (end - at < SHORTEST_RUN) {
        at += GROUP;
        continue;
      }
      pack(values, written, at, width, out);
      run(value, end - at, width, out);
      written = end;
      at = end;
    }
    pack(values, written, count, width, out);
  }

  static void run(int value, int count, int width, ByteSink out) {
    out.writeVarint((long) count << 1);
    out.writeLittleEndian(value, (width + 7) / 8);
  }

  private static void pack(int[] values, int from, int to, int width, ByteSink out) {
    for (int start = from; start < to; start += MOST_PACKED) {
      int end = Math.min(to, start + MOST_PACKED);
      int groups = (end - start + GROUP - 1) / GROUP;
      out.writeVarint(groups << 1 | 1);
      packBits(values, start, end, width, groups * width, out);
    }
  }

  /** Fills {@code length} bytes, least significant bit first, with zeros after the values. */
  static void packBits(int[] values, int from, int to, int width, int length, ByteSink out) {
    int at = out.extend(length);
    int end = at + length;
    byte[] target = out.array();
    long word = 0;
    int bits = 0;
    for (int i = from; i < to; i++) {
      word |= (long) values[i] << bits;
      bits += width;
      if (bits >= Integer.SIZE) {
        LittleEndian.putLong(target, at, word);
        at += Integer.BYTES;
        word >>>= Integer.SIZE;
        bits -= Integer.SIZE;
      }
    }
    for (; at < end; at += Long.BYTES) {
      LittleEndian.putLong(target, at, word);
      word = 0;
    }
  }
}
