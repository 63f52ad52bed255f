package io.forager.scan.internal.output;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.vector.LittleEndian;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/**
 * A growing array of bytes. Unlike a ByteArrayOutputStream it takes no lock, and shows its array.
 */
public class ByteSink extends OutputStream {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 32;

  byte[] bytes = new byte[64];
  int size;

  public final int size() {
    return size;
  }

  /** Valid until more is added. */
  public final byte[] array() {
    return bytes;
  }

  public final void clear() {
    size = 0;
  }

  /** Keeps only the first {@code length} bytes. */
  public final void truncate(int length) {
    size = length;
  }

  /**
   * Adds {@code length} bytes for the caller to fill, with a word to spare, and returns their
   * start.
   */
  public final int extend(long length) {
    reserve(length);
    int start = size;
    size += (int) length;
    return start;
  }

  @Override
  public final void write(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  @Override
  public final void write(byte[] source) {
    write(source, 0, source.length);
  }

  @Override
  public final void write(byte[] source, int start, int length) {
    if (length > 0) {
      int at = extend(length);
      System.arraycopy(source, start, bytes, at, length);
    }
  }

  /** The lowest {@code width} bytes of a number, least significant first. */
  public final void writeLittleEndian(long value, int width) {
    int at = extend(width);
    LittleEndian.putLong(bytes, at, value);
  }

  /** Seven bits to a byte, least significant first. */
  public final void writeVarint(long unsigned) {
    long rest = unsigned;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      write((int) rest | 0x80);
    }
    write((int) rest);
  }

  public final byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Moves the bytes to {@code stream}, which leaves this empty. */
  public final void drainTo(OutputStream stream) throws IOException {
    stream.write(bytes, 0, size);
    size = 0;
  }

  final void reserve(long length) {
    if (length + Long.BYTES > bytes.length - size) {
      grow(size + length + Long.BYTES);
    }
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "A row or a page of the output takes more than 2 GB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length)));
  }
}
