package io.forager.scan.internal.vector;

/** Characters and substrings of UTF-8 bytes. */
public final class Utf8 {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** The number of characters between two offsets. */
  public static int length(byte[] data, int start, int end) {
    int continuations = 0;
    for (int position = start; position < end; position += Long.BYTES) {
      long word = Hashing.prefix(data, position, end - position);
      if ((word & HIGH_BITS) != 0) {
        continuations += Long.bitCount(word & ~(word << 1) & HIGH_BITS);
      }
    }
    return end - start - continuations;
  }

  /** The offset that lies {@code characters} after {@code start}, or {@code end}. */
  public static int skip(byte[] data, int start, int end, int characters) {
    int position = start;
    int left = characters;
    // A word of ASCII is eight characters, unless a stray continuation byte follows it.
    while (left >= Long.BYTES
        && position + Long.BYTES < end
        && (LittleEndian.longAt(data, position + 1) & HIGH_BITS) == 0) {
      position += Long.BYTES;
      left -= Long.BYTES;
    }
    for (; left > 0 && position < end; left--) {
      position++;
      while (position < end && isContinuation(data[position])) {
        position++;
      }
    }
    return position;
  }

  public static boolean isContinuation(byte b) {
    return (b & 0xc0) == 0x80;
  }

  public static boolean isAscii(byte[] data, int start, int end) {
    long bits = 0;
    for (int position = start; position < end; position += Long.BYTES) {
      bits |= Hashing.prefix(data, position, end - position);
    }
    return (bits & HIGH_BITS) == 0;
  }

  /** Whether two ranges of {@code length} bytes are equal. Quick for short ones. */
  public static boolean equal(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    for (int i = 0; i < length; i += Long.BYTES) {
      if (Hashing.prefix(left, leftStart + i, length - i)
          != Hashing.prefix(right, rightStart + i, length - i)) {
        return false;
      }
    }
    return true;
  }

  /** The offset of the first {@code needle} between two offsets, or -1. */
  public static int indexOf(byte[] data, int start, int end, byte[] needle) {
    int length = needle.length;
    if (length == 0) {
      return start;
    }
    int last = end - length;
    long firstBytes = (needle[0] & 0xffL) * ONES;
    long lastBytes = (needle[length - 1] & 0xffL) * ONES;
    int lastWord = Math.min(last, data.length - length - Long.BYTES + 1);
    int position = start;
    // Tries the needle's first and last byte at eight offsets at once.
    for (; position <= lastWord; position += Long.BYTES) {
      long differences =
          (LittleEndian.longAt(data, position) ^ firstBytes)
              | (LittleEndian.longAt(data, position + length - 1) ^ lastBytes);
      for (long hits = (differences - ONES) & ~differences & HIGH_BITS;
          hits != 0;
          hits &= hits - 1) {
        int candidate = position + (Long.numberOfTrailingZeros(hits) >> 3);
        if (candidate <= last && (length <= 2 || equal(data, candidate, needle, 0, length))) {
          return candidate;
        }
      }
    }
    for (; position <= last; position++) {
      if (equal(data, position, needle, 0, length)) {
        return position;
      }
    }
    return -1;
  }

  /** Copies ASCII text, with its letters in upper case or else in lower case. */
  public static void changeCase(
      byte[] data, int start, int length, boolean upper, byte[] target, int at) {
    long first = upper ? 'a' : 'A';
    int i = 0;
    for (; i < length && at + i + Long.BYTES <= target.length; i += Long.BYTES) {
      LittleEndian.putLong(
          target, at + i, flipLetters(Hashing.prefix(data, start + i, length - i), first));
    }
    for (; i < length; i++) {
      target[at + i] = (byte) flipLetters(data[start + i], first);
    }
  }

  private static long flipLetters(long word, long first) {
    long letters =
        (word + (0x80 - first) * ONES) & ~(word + (0x80 - first - 26) * ONES) & HIGH_BITS;
    return word ^ (letters >>> 2);
  }
}
