package io.forager.sql;

import io.forager.catalog.Field;
import io.forager.scan.ColumnBatch;
import io.forager.scan.internal.api.BatchIterator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a statement, streamed and read once. Closing it stops the work that is left. */
public interface Result extends Iterable<ColumnBatch>, AutoCloseable {
  /** Empty for a statement that gives no rows, such as CREATE TABLE. */
  List<Field> columns();

  /** How many rows an INSERT or CREATE TABLE AS wrote; 0 for any other statement. */
  default long rowsWritten() {
    return 0;
  }

  /** The next rows, valid until the next call; null after the last. */
  @Nullable ColumnBatch next();

  /** The batches that are left. */
  @Override
  default Iterator<ColumnBatch> iterator() {
    return new BatchIterator(this::next);
  }

  /** Makes the running or next call of {@link #next} fail. Safe from any thread. */
  void cancel();

  @Override
  void close();
}
