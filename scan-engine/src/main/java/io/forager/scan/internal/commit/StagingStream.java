package io.forager.scan.internal.commit;

import java.io.IOException;
import java.io.OutputStream;

/** A file that is being staged. It is not buffered, and is for one thread at a time. */
public final class StagingStream extends OutputStream {
  interface Listener {
    void finished(long length, long rows);
  }

  private final OutputStream out;
  private final Listener listener;
  private long position;
  private boolean closed;
  private boolean whole;

  StagingStream(OutputStream out, Listener listener) {
    this.out = out;
    this.listener = listener;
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
  public void write(byte[] bytes, int offset, int length) throws IOException {
    out.write(bytes, offset, length);
    position += length;
  }

  /** Closes the file, and makes it part of the write. */
  public void finish(long rows) throws IOException {
    close();
    if (!whole) {
      throw new IOException("the file could not be closed");
    }
    listener.finished(position, rows);
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      out.close();
      whole = true;
    }
  }
}
