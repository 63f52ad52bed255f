package io.forager.scan.internal.api;

import io.forager.scan.ColumnBatch;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Iterates over batches that end with a null. Asking for another ends the life of the one before.
 */
public final class BatchIterator implements Iterator<ColumnBatch> {
  private final Supplier<@Nullable ColumnBatch> batches;
  private @Nullable ColumnBatch pending;

  public BatchIterator(Supplier<@Nullable ColumnBatch> batches) {
    this.batches = batches;
  }

  @Override
  public boolean hasNext() {
    if (pending == null) {
      pending = batches.get();
    }
    return pending != null;
  }

  @Override
  public ColumnBatch next() {
    ColumnBatch batch = hasNext() ? pending : null;
    if (batch == null) {
      throw new NoSuchElementException();
    }
    pending = null;
    return batch;
  }
}
