package io.forager.scan;

import io.forager.catalog.Field;
import io.forager.scan.internal.api.BatchIterator;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.pipeline.BatchStream;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scan's rows, a batch at a time, for one thread to read once. Other threads read ahead. Closing
 * it, from any thread, stops them.
 *
 * <pre>{@code
 * try (BatchReader batches = scan.batches()) {
 *   for (ColumnBatch batch : batches) {
 *     ColumnValues ids = batch.column("id");
 *     for (int row = 0; row < batch.size(); row++) {
 *       total += ids.getLong(row);
 *     }
 *   }
 * }
 * }</pre>
 */
public final class BatchReader implements Iterable<ColumnBatch>, AutoCloseable {
  private final List<Field> columns;
  private final Query query;
  private final BatchStream stream;
  private final Supplier<@Nullable ColumnBatch> batches;

  BatchReader(List<Field> columns, Query query, BatchStream stream) {
    this.columns = columns;
    this.query = query;
    this.stream = stream;
    batches = VectorBatch.showing(columns, stream::next);
  }

  public List<Field> columns() {
    return columns;
  }

  /** The next batch, or null at the end. The batch before is then no longer valid. */
  public @Nullable ColumnBatch next() {
    return batches.get();
  }

  /** The batches that are left. Asking for another ends the life of the one before. */
  @Override
  public Iterator<ColumnBatch> iterator() {
    return new BatchIterator(batches);
  }

  BatchStream stream() {
    return stream;
  }

  @Override
  public void close() {
    query.close();
  }
}
