package io.forager.scan.internal.format.parquet.encoding;

import io.forager.scan.internal.vector.LittleEndian;
import java.util.Arrays;

/** The mix of repeated and bit-packed runs that holds levels, dictionary ids and booleans. */
public final class HybridDecoder {
  private final ByteInput input;
  private final byte[] data;
  private final int width;

  private int leftInRun;
  private boolean repeats = true;
  private int repeated;
  private int packedStart;
  private int packedIndex;

  public HybridDecoder(ByteInput input, int width) {
    if (width > Integer.SIZE) {
      throw Corruption.of("a page packs numbers of " + width + " bits");
    }
    this.input = input;
    this.width = width;
    data = input.data;
    leftInRun = width == 0 ? Integer.MAX_VALUE : 0;
  }

  /** Reads the deprecated BIT_PACKED levels, which fill each byte from its highest bit down. */
  public static HybridDecoder ofLegacyLevels(ByteInput input, int width, int count) {
    long bits = (long) count * width;
    int start = input.advance((bits + 7) / 8);
    byte[] flipped = new byte[input.position() - start + LittleEndian.SLACK];
    for (long bit = 0; bit < bits; bit++) {
      int value = (input.data[start + (int) (bit >>> 3)] >>> (7 - (bit & 7))) & 1;
      long place = bit / width * width + (width - 1 - bit % width);
      flipped[(int) (place >>> 3)] |= (byte) (value << (place & 7));
    }
    HybridDecoder decoder = new HybridDecoder(new ByteInput(flipped, 0, 0), width);
    decoder.repeats = false;
    decoder.leftInRun = count;
    return decoder;
  }

  /** Every number is below this. */
  public long limit() {
    return 1L << width;
  }

  public void read(int[] target, int offset, int count) {
    for (int at = offset, end = offset + count; at < end; ) {
      if (leftInRun == 0 && width <= Byte.SIZE) {
        at = readShortRuns(target, at, end);
      }
      int length = Math.min(end - at, run());
      if (repeats) {
        Arrays.fill(target, at, at + length, repeated);
      } else {
        BitPacking.unpack(data, packedStart, width, packedIndex, target, at, length);
      }
      consume(length);
      at += length;
    }
  }

  /** Reads the numbers at ascending {@code positions} from here, and moves past the last. */
  public void read(int[] positions, int count, int[] target, int offset) {
    int span = positions[count - 1] + 1;
    int i = 0;
    for (int runStart = 0; runStart < span; ) {
      int runEnd = runStart + Math.min(span - runStart, run());
      if (repeats) {
        for (; i < count && positions[i] < runEnd; i++) {
          target[offset + i] = repeated;
        }
      } else {
        int shift = packedIndex - runStart;
        for (; i < count && positions[i] < runEnd; i++) {
          target[offset + i] = BitPacking.get(data, packedStart, width, positions[i] + shift);
        }
      }
      consume(runEnd - runStart);
      runStart = runEnd;
    }
  }

  /**
   * Reads {@code count} numbers of one bit, as bits of {@code words} from the lowest up. The array
   * needs a word to spare.
   */
  public void readBits(long[] words, int count) {
    Arrays.fill(words, 0, (count >>> 6) + 2, 0);
    for (int at = 0; at < count; ) {
      at = leftInRun == 0 ? readShortRunsOfBits(words, at, count) : at;
      int length = Math.min(Math.min(count - at, run()), 56);
      long bits =
          repeats
              ? -(repeated & 1)
              : LittleEndian.longAt(data, packedStart + (packedIndex >>> 3)) >>> (packedIndex & 7);
      setBits(words, at, bits, length);
      consume(length);
      at += length;
    }
  }

  /** As {@link #readShortRuns}, for runs that fit a word, with no branch on their kind. */
  private int readShortRunsOfBits(long[] words, int start, int end) {
    int position = input.position();
    int limit = position + input.remaining();
    int at = start;
    while (position < limit) {
      long word = LittleEndian.longAt(data, position);
      int packed = (int) word & 1;
      int units = ((int) word & 0xFF) >>> 1;
      int length = units << (3 * packed);
      int next = position + 2 + ((units - 1) & -packed);
      if (length == 0 || length >= Long.SIZE || at + length >= end || next > limit) {
        break;
      }
      long rest = word >>> 8;
      setBits(words, at, (rest & -packed) | (-(rest & 1) & (packed - 1)), length);
      position = next;
      at += length;
    }
    input.advance(position - input.position());
    return at;
  }

  private static void setBits(long[] words, int at, long bits, int length) {
    long kept = bits & ((1L << length) - 1);
    words[at >>> 6] |= kept << at;
    words[(at >>> 6) + 1] |= kept >>> 1 >>> ~at;
  }

  public void skip(int count) {
    for (int left = count; left > 0; ) {
      int length = Math.min(left, run());
      consume(length);
      left -= length;
    }
  }

  /** Skips {@code count} numbers if one run shows them all to be {@code value}. */
  public boolean skipIfAll(int value, int count) {
    if (run() < count || !repeats || repeated != value) {
      return false;
    }
    consume(count);
    return true;
  }

  /** Skips {@code count} numbers, and returns how many of them were {@code highest}. */
  public int skipCounting(int highest, int count) {
    int found = 0;
    for (int left = count; left > 0; ) {
      int length = Math.min(left, run());
      if (repeats) {
        found += repeated == highest ? length : 0;
      } else if (width == 1) {
        found += BitPacking.countOnes(data, packedStart, packedIndex, length);
      } else {
        for (int i = 0; i < length; i++) {
          found += BitPacking.get(data, packedStart, width, packedIndex + i) == highest ? 1 : 0;
        }
      }
      consume(length);
      left -= length;
    }
    return found;
  }

  /**
   * Reads whole runs that have a one-byte header, and stops short of {@code end}. Columns of few
   * values change runs every dozen rows, so this keeps its state in registers.
   */
  private int readShortRuns(int[] target, int start, int end) {
    byte[] bytes = data;
    int bits = width;
    int position = input.position();
    int limit = position + input.remaining();
    int at = start;
    while (position < limit) {
      int header = bytes[position];
      int length = header >> 1;
      if ((header & 1) == 0) {
        if (length <= 0 || at + length + 8 >= end || position + 2 > limit) {
          break;
        }
        fillByEights(target, at, length, bytes[position + 1] & ((1 << bits) - 1));
        position += 2;
        at += length;
      } else {
        int next = position + 1 + length * bits;
        if (length <= 0 || at + 8 * length >= end || next > limit) {
          break;
        }
        BitPacking.eightPerLoad(bytes, position + 1, bits, target, at, at + 8 * length);
        position = next;
        at += 8 * length;
      }
    }
    input.advance(position - input.position());
    return at;
  }

  private static void fillByEights(int[] target, int from, int length, int value) {
    int at = from;
    do {
      target[at + 7] = value;
      target[at + 6] = value;
      target[at + 5] = value;
      target[at + 4] = value;
      target[at + 3] = value;
      target[at + 2] = value;
      target[at + 1] = value;
      target[at] = value;
      at += 8;
    } while (at != from + ((length + 7) & ~7));
  }

  private void consume(int count) {
    leftInRun -= count;
    packedIndex += count;
  }

  /** How many numbers the present run has left: at least one. */
  private int run() {
    while (leftInRun == 0) {
      startRun();
    }
    return leftInRun;
  }

  private void startRun() {
    long header = input.shortVarint();
    long length = Math.min(header >>> 1, Integer.MAX_VALUE);
    repeats = (header & 1) == 0;
    if (repeats) {
      repeated = BitPacking.get(data, input.advance((width + 7) >>> 3), width, 0);
    } else {
      long bytes = length * width;
      length *= 8;
      if (bytes > input.remaining()) {
        // Some writers leave out the padding of the last group.
        bytes = input.remaining();
        length = bytes * 8 / width;
      }
      packedStart = input.advance(bytes);
      packedIndex = 0;
    }
    leftInRun = (int) Math.min(length, Integer.MAX_VALUE);
  }
}
