package io.forager.scan.internal.format;

import io.forager.scan.internal.vector.Batch;
import java.io.IOException;

/** Turns batches into the bytes of one file, on one thread at a time. */
public interface FileEncoder extends AutoCloseable {
  /** Takes a batch's first columns, one for each that the file has. */
  void write(Batch batch) throws IOException;

  /** Writes what is buffered, and the end of the file. The stream stays open. */
  void finish() throws IOException;

  /** Frees native memory, whether or not the file was finished. */
  @Override
  default void close() {}
}
