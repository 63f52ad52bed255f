package io.forager.scan.internal.format;

import io.forager.catalog.Field;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;

/**
 * A file's description. It is immutable and holds nothing open, so threads and queries share it.
 */
public interface DataFile {
  /** The top-level columns. One that cannot be read is VOID here, and an error when it is read. */
  List<Field> columns();

  /** Empty if only reading the file would tell. */
  OptionalLong rowCount();

  /** The row groups or stripes; 0 if the format has none. */
  default int groupCount() {
    return 0;
  }

  /** What the statistics say of a column in the whole file. */
  Bounds bounds(int column);

  /** The bytes that a flat column takes in the file; 0 if that is not known. */
  default long storedBytes(int column) {
    return 0;
  }

  /** Roughly the heap that this description takes. */
  int weightInBytes();

  /** Starts reading one part of the file. The caller closes {@code file}, after the cursor. */
  RowCursor read(OpenFile file, Part part, List<ColumnRequest> columns, Buffers buffers)
      throws IOException;
}
