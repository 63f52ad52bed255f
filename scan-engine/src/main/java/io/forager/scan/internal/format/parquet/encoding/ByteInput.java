package io.forager.scan.internal.format.parquet.encoding;

import io.forager.scan.internal.vector.LittleEndian;

/** A position that moves through a slice of an array, and never past its end. */
public final class ByteInput {
  public final byte[] data;
  private final int end;
  private int position;

  public ByteInput(byte[] data, int start, int length) {
    this.data = data;
    position = start;
    end = start + length;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return end - position;
  }

  /** Moves past {@code length} bytes, and returns where they start. */
  public int advance(long length) {
    if (length < 0 || length > end - position) {
      throw Corruption.pageCutShort();
    }
    int start = position;
    position = start + (int) length;
    return start;
  }

  /** Moves past {@code length} bytes, and returns them. */
  public ByteInput slice(int length) {
    return new ByteInput(data, advance(length), length);
  }

  /** Moves past a four-byte length and as many bytes, and returns those. */
  public ByteInput prefixedSlice() {
    return slice(LittleEndian.intAt(data, advance(Integer.BYTES)));
  }

  public int unsignedByte() {
    return data[advance(1)] & 0xFF;
  }

  /** A varint that is usually one byte. */
  long shortVarint() {
    return position < end && data[position] >= 0 ? data[position++] : varint();
  }

  long varint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int next = unsignedByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80) {
        return value;
      }
    }
    throw Corruption.of("a page holds a number of more than 64 bits");
  }

  long zigzagVarint() {
    long value = varint();
    return (value >>> 1) ^ -(value & 1);
  }

  ByteInput copy() {
    return new ByteInput(data, position, remaining());
  }
}
