package io.forager.scan.internal.format.codec;

import io.forager.scan.internal.vector.LittleEndian;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * Snappy, which takes most of the time of a scan. A block is its length and then elements: literal
 * bytes, or a copy of earlier output. A column of numbers compresses to a very short literal and a
 * copy for each value, and taking both from one load makes this faster than the native library.
 */
final class SnappyDecompressor implements Decompressor {

  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int COPY = 2;

  /** A literal's tag holds its length less one, up to this; from here, the size of that length. */
  private static final int LONG_LITERAL = 60;

  /** The fast loop reads and writes whole words, up to this far beyond where a turn starts. */
  private static final int INPUT_MARGIN = 24;

  private static final int OUTPUT_MARGIN = 96;

  /** Three bytes can stand for 64. */
  private static final int MAX_EXPANSION = 22;

  /** Returning often lets the JIT compile the fast loop as a method, which gives better code. */
  private static final int MAX_STRETCH = 4096;

  /**
   * By tag, from the low bits up: a copy's length, its offset's high bits, and a mask of the
   * offset's bits after the tag. Any other element gets the offset 0, which stops the fast loops.
   */
  private static final int[] COPIES = IntStream.range(0, 256).map(tag -> describe(tag)).toArray();

  /** Fewer bytes of numbers than this in a row are taken for a chance match. */
  private static final int SHORT_RUN = 16;

  private int in;
  private int inEnd;
  private int out;
  private int outStart;
  private int outEnd;

  @Override
  public int decompress(
      byte[] source, int offset, int length, byte[] target, int targetOffset, int capacity)
      throws IOException {
    in = offset;
    inEnd = offset + length;
    long size = readSize(source);
    if (size > capacity) {
      throw Decompressor.tooLong(capacity);
    }
    out = targetOffset;
    outStart = targetOffset;
    outEnd = targetOffset + (int) size;
    int pause = 1;
    while (in < inEnd) {
      int start = in;
      int safe =
          Math.min(inEnd - in - INPUT_MARGIN, (outEnd - out - OUTPUT_MARGIN) / MAX_EXPANSION);
      if (safe > 0 && outStart == 0) {
        numbers(source, target, start + Math.min(safe, MAX_STRETCH));
      }
      pause = in - start < SHORT_RUN ? Math.min(MAX_STRETCH, 16 * pause) : 1;
      int limit = Math.min(start + safe, in + pause);
      commonElements(source, target, limit);
      if (in < limit || in == start) {
        anyElement(source, target);
      }
    }
    if (out != outEnd) {
      throw corrupt();
    }
    return (int) size;
  }

  /**
   * Decodes pairs of a literal and a copy that make one word or less, with one store each. The next
   * pair is shifted into place from a load that does not wait for this one's length.
   */
  private void numbers(byte[] source, byte[] target, int limit) {
    int from = in;
    int to = out;
    long word = LittleEndian.longAt(source, from);
    while (from < limit) {
      long ahead = LittleEndian.longAt(source, from + Long.BYTES);
      if (((int) word & 0xF3) != LITERAL) {
        break;
      }
      // A shift takes six bits of its count, and these are the literal's bits less eight.
      int literal = (int) word << 1;
      long rest = word >>> 16 >>> literal;
      int tag = (int) rest & 0xFF;
      int offsetBits = (tag & 3) << 3;
      int copy = COPIES[tag];
      int distance = distance(copy, (int) (rest >>> 8));
      int origin = to - distance;
      int last = ((literal >> 3) & 3) + (copy & 0xFF);
      if (last >= Long.BYTES || distance < Long.BYTES || origin < 0) {
        break;
      }
      long fresh = word >>> 8;
      long copied = (fresh ^ LittleEndian.longAt(target, origin)) & (-256L << literal);
      LittleEndian.putLong(target, to, fresh ^ copied);
      word = (rest >>> 8 >>> offsetBits) | (ahead << (40 - literal - offsetBits));
      from += (((literal + offsetBits) >> 3) & 7) + 3;
      to += last + 1;
    }
    in = from;
    out = to;
  }

  /** Decodes until {@code limit}, or until an element that is rare or wrong. */
  private void commonElements(byte[] source, byte[] target, int limit) {
    int from = in;
    int to = out;
    int first = outStart;
    while (from < limit) {
      long word = LittleEndian.longAt(source, from);
      int element = (int) word;
      if ((element & 3) == LITERAL) {
        int tag = element & 0xFF;
        if (tag >= 4 << 2) {
          if (tag >= 16 << 2) {
            break;
          }
          LittleEndian.putLong(target, to, LittleEndian.longAt(source, from + 1));
          LittleEndian.putLong(target, to + 8, LittleEndian.longAt(source, from + 9));
          from += (tag >> 2) + 2;
          to += (tag >> 2) + 1;
          continue;
        }
        word >>>= 8;
        LittleEndian.putLong(target, to, word);
        element = (int) (word >>> 8 >>> (tag + tag));
        from += (tag >> 2) + 2;
        to += (tag >> 2) + 1;
      }
      int copy = COPIES[element & 0xFF];
      int distance = distance(copy, element >>> 8);
      int origin = to - distance;
      if (distance < Long.BYTES || origin < first) {
        break;
      }
      int length = copy & 0xFF;
      LittleEndian.putLong(target, to, LittleEndian.longAt(target, origin));
      LittleEndian.putLong(target, to + 8, LittleEndian.longAt(target, origin + 8));
      if (length > 16) {
        int done = 16;
        do {
          LittleEndian.putLong(target, to + done, LittleEndian.longAt(target, origin + done));
          done += Long.BYTES;
        } while (done < length);
      }
      from += (element & 3) + 1;
      to += length;
    }
    in = from;
    out = to;
  }

  /** Decodes one element, with every check. */
  private void anyElement(byte[] source, byte[] target) throws IOException {
    int tag = (int) readNumber(source, 1);
    int high = tag >> 2;
    switch (tag & 3) {
      case LITERAL -> {
        long length =
            1 + (high < LONG_LITERAL ? high : readNumber(source, high - LONG_LITERAL + 1));
        if (length > inEnd - in || length > outEnd - out) {
          throw corrupt();
        }
        System.arraycopy(source, in, target, out, (int) length);
        in += (int) length;
        out += (int) length;
      }
      case NEAR_COPY ->
          copy(target, distance(COPIES[tag], (int) readNumber(source, 1)), COPIES[tag] & 0xFF);
      case COPY -> copy(target, readNumber(source, 2), high + 1);
      default -> copy(target, readNumber(source, 4), high + 1);
    }
  }

  private void copy(byte[] target, long distance, int length) throws IOException {
    if (distance == 0 || distance > out - outStart || length > outEnd - out) {
      throw corrupt();
    }
    int period = (int) distance;
    if (period < Long.BYTES && length + Long.BYTES <= outEnd - out) {
      long pattern = LittleEndian.longAt(target, out - period) & ((1L << (8 * period)) - 1);
      for (int filled = 8 * period; filled < Long.SIZE; filled *= 2) {
        pattern |= pattern << filled;
      }
      for (int done = 0, step = Long.BYTES / period * period; done < length; done += step) {
        LittleEndian.putLong(target, out + done, pattern);
      }
    } else {
      for (int i = out; i < out + length; i++) {
        target[i] = target[i - period];
      }
    }
    out += length;
  }

  private long readSize(byte[] source) throws IOException {
    long size = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      long next = readNumber(source, 1);
      size |= (next & 0x7F) << shift;
      if (next < 0x80) {
        return size;
      }
    }
    throw corrupt();
  }

  private long readNumber(byte[] source, int bytes) throws IOException {
    if (bytes > inEnd - in) {
      throw corrupt();
    }
    long number = 0;
    for (int i = 0; i < bytes; i++) {
      number |= (source[in++] & 0xFFL) << (8 * i);
    }
    return number;
  }

  private static int distance(int copy, int afterTag) {
    return (afterTag & (copy >>> 16)) + (copy & 0x700);
  }

  private static int describe(int tag) {
    return switch (tag & 3) {
      case NEAR_COPY -> (0xFF << 16) | ((tag >> 5) << 8) | (((tag >> 2) & 7) + 4);
      case COPY -> (0xFFFF << 16) | ((tag >> 2) + 1);
      default -> 0;
    };
  }

  private static IOException corrupt() {
    return new IOException("Corrupt Snappy data");
  }
}
