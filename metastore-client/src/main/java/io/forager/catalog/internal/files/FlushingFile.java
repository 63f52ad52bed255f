package io.forager.catalog.internal.files;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A file that has the disk write while more is computed, so that little is left for the sync at its
 * end. The kernel by itself would start only after gigabytes.
 */
final class FlushingFile extends FileOutputStream {
  private static final long BYTES_PER_FLUSH = 16 << 20;

  private long unflushed;
  private CompletableFuture<Void> flushing = CompletableFuture.completedFuture(null);
  private volatile @Nullable IOException failure;

  FlushingFile(Path file) throws IOException {
    super(file.toFile());
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    super.write(bytes, offset, length);
    unflushed += length;
    if (unflushed >= BYTES_PER_FLUSH && flushing.isDone()) {
      unflushed = 0;
      flushing = FileCalls.start(this::flushToDisk);
    }
  }

  /** The system reports a lost write only once, so the later sync might not hear of it. */
  @Override
  public void close() throws IOException {
    flushing.join();
    super.close();
    IOException lost = failure;
    if (lost != null) {
      throw new IOException("the disk did not take the file: " + lost.getMessage(), lost);
    }
  }

  private void flushToDisk() {
    try {
      getFD().sync();
    } catch (IOException e) {
      failure = e;
    }
  }
}
