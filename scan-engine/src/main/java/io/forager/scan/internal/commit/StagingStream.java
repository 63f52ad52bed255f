package io.forager.scan.internal.commit;

import io.forager.scan.internal.format.CountedStream;
import java.io.IOException;
import java.io.OutputStream;

/** A file that is being staged. It is not buffered, and is for one thread at a time. */
public final class StagingStream extends CountedStream {
  interface Listener {
    void finished(long length, long rows);
  }

  private final OutputStream out;
  private final Listener listener;
  private boolean closed;
  private boolean whole;

  StagingStream(OutputStream out, Listener listener) {
    super(out);
    this.out = out;
    this.listener = listener;
  }

  /** Closes the file, and makes it part of the write. */
  public void finish(long rows) throws IOException {
    close();
    if (!whole) {
      throw new IOException("the file could not be closed");
    }
    listener.finished(position(), rows);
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
