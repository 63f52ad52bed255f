package io.forager.scan.internal.format;

import java.io.IOException;
import java.io.OutputStream;

/**
 * A file format with its columns and properties, which have been checked. Safe for many threads.
 */
public interface WritableFormat {
  /** How the files' names end, such as {@code .snappy.parquet}. */
  String extension();

  /** Starts a file, whose encoder holds about {@code bufferBytes} at most. */
  FileEncoder open(OutputStream out, long bufferBytes) throws IOException;
}
