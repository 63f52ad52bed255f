package io.forager.scan.internal.function;

import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.LittleEndian;

/** The XXH64 hash, with a seed, which the implementations in our libraries do not offer. */
public final class XxHash64 {
  private static final long PRIME_1 = 0x9e3779b185ebca87L;
  private static final long PRIME_2 = 0xc2b2ae3d27d4eb4fL;
  private static final long PRIME_3 = 0x165667b19e3779f9L;
  private static final long PRIME_4 = 0x85ebca77c2b2ae63L;
  private static final long PRIME_5 = 0x27d4eb2f165667c5L;
  private static final int STRIPE_BYTES = 32;

  private XxHash64() {}

  static long ofInt(int value, long seed) {
    return avalanche(addInt(seed + PRIME_5 + Integer.BYTES, Integer.toUnsignedLong(value)));
  }

  static long ofLong(long value, long seed) {
    return avalanche(addLong(seed + PRIME_5 + Long.BYTES, value));
  }

  public static long ofBytes(byte[] data, int start, int length, long seed) {
    int end = start + length;
    int at = end - length % STRIPE_BYTES;
    long hash = (at == start ? seed + PRIME_5 : ofStripes(data, start, at, seed)) + length;
    for (; at + Long.BYTES <= end; at += Long.BYTES) {
      hash = addLong(hash, LittleEndian.longAt(data, at));
    }
    if (at + Integer.BYTES <= end) {
      hash = addInt(hash, Hashing.prefix(data, at, Integer.BYTES));
      at += Integer.BYTES;
    }
    for (; at < end; at++) {
      hash = Long.rotateLeft(hash ^ ((data[at] & 0xff) * PRIME_5), 11) * PRIME_1;
    }
    return avalanche(hash);
  }

  private static long ofStripes(byte[] data, int start, int end, long seed) {
    long[] lanes = {seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1};
    for (int at = start; at < end; at += STRIPE_BYTES) {
      for (int lane = 0; lane < lanes.length; lane++) {
        lanes[lane] = round(lanes[lane], LittleEndian.longAt(data, at + lane * Long.BYTES));
      }
    }
    long hash =
        Long.rotateLeft(lanes[0], 1)
            + Long.rotateLeft(lanes[1], 7)
            + Long.rotateLeft(lanes[2], 12)
            + Long.rotateLeft(lanes[3], 18);
    for (long lane : lanes) {
      hash = (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
    }
    return hash;
  }

  private static long round(long lane, long word) {
    return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
  }

  private static long addLong(long hash, long word) {
    return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
  }

  private static long addInt(long hash, long word) {
    return Long.rotateLeft(hash ^ (word * PRIME_1), 23) * PRIME_2 + PRIME_3;
  }

  private static long avalanche(long hash) {
    long bits = (hash ^ (hash >>> 33)) * PRIME_2;
    bits = (bits ^ (bits >>> 29)) * PRIME_3;
    return bits ^ (bits >>> 32);
  }
}
