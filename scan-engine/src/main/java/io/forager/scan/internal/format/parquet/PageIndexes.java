package io.forager.scan.internal.format.parquet;

import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import shaded.parquet.org.apache.thrift.TBase;

/** The bytes of a file's page indexes, kept with its footer, so that using them costs no reads. */
record PageIndexes(long start, byte[] bytes) {
  /** Takes the indexes that came with {@code tail}, the last bytes of a file of that length. */
  static PageIndexes within(byte[] tail, long fileLength, FileMetaData footer, int footerStart) {
    long tailStart = fileLength - tail.length;
    long start = tailStart + footerStart;
    for (RowGroup group : footer.row_groups) {
      for (ColumnChunk chunk : group.columns) {
        for (long offset : new long[] {chunk.column_index_offset, chunk.offset_index_offset}) {
          start = offset > 0 && offset >= tailStart ? Math.min(start, offset) : start;
        }
      }
    }
    return new PageIndexes(start, Arrays.copyOfRange(tail, (int) (start - tailStart), footerStart));
  }

  /** Fills an index, from these bytes if they hold it. */
  void read(TBase<?, ?> index, OpenFile file, long position, int length, String what)
      throws IOException {
    if (position < start || length < 0 || position - start > bytes.length - length) {
      Thrift.read(index, file, position, length, what);
    } else {
      Thrift.parse(index, bytes, (int) (position - start), length, what);
    }
  }
}
