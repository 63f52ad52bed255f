package io.forager.scan.internal.format;

import java.io.IOException;
import java.io.OutputStream;

/** Counts the bytes that pass. Flushing and closing are left to the owner of the stream below. */
public class CountedStream extends OutputStream {
  private final OutputStream out;
  private long position;

  public CountedStream(OutputStream out) {
    this.out = out;
  }

  public long position() {
    return position;
  }

  @Override
  public void write(int value) throws IOException {
    out.write(value);
    position++;
  }

  @Override
  public void write(byte[] source, int start, int length) throws IOException {
    out.write(source, start, length);
    position += length;
  }
}
