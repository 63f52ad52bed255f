package io.forager.scan.internal.write;

import io.forager.scan.internal.commit.StagingStream;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a destination's rows to one file after another. */
final class FileSeries implements AutoCloseable {
  private static final int STREAM_BUFFER = 1 << 16;

  private record Current(StagingStream file, OutputStream buffered, FileEncoder encoder) {}

  private final WriteLayout layout;
  private final FileTarget target;
  private final Destination destination;
  private final long bufferBytes;
  private @Nullable Current current;
  private long rows;

  FileSeries(WriteLayout layout, FileTarget target, Destination destination, long bufferBytes) {
    this.layout = layout;
    this.target = target;
    this.destination = destination;
    this.bufferBytes = Math.min(bufferBytes, layout.fileBytes());
  }

  void write(Batch batch) {
    try {
      if (current == null) {
        current = open();
      }
      current.encoder.write(batch);
      rows += batch.size();
      if (destination.bucket() < 0 && current.file.position() >= layout.fileBytes()) {
        finish();
      }
    } catch (IOException e) {
      throw target.failure(e);
    }
  }

  void finish() {
    if (current == null) {
      return;
    }
    try {
      current.encoder.finish();
      current.buffered.flush();
      current.file.finish(rows);
    } catch (IOException e) {
      throw target.failure(e);
    } finally {
      close();
    }
  }

  /** Gives up a file that is not finished. */
  @Override
  public void close() {
    Current open = current;
    current = null;
    rows = 0;
    if (open != null) {
      open.encoder.close();
      abandon(open.file);
    }
  }

  private Current open() throws IOException {
    StagingStream file = target.create(destination);
    try {
      OutputStream buffered = new BufferedOutputStream(file, STREAM_BUFFER);
      return new Current(file, buffered, layout.format().open(buffered, bufferBytes));
    } catch (IOException | RuntimeException e) {
      abandon(file);
      throw e;
    }
  }

  private static void abandon(StagingStream file) {
    try {
      file.close();
    } catch (IOException e) {
      // The write has failed for another reason, and its files are deleted.
    }
  }
}
