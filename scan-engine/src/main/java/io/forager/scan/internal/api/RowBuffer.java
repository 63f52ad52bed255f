package io.forager.scan.internal.api;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Collects rows of Java values into a batch. */
public final class RowBuffer {
  private static final int ROWS_BETWEEN_WEIGHINGS = 32;
  private static final long MOST_BYTES = 16 << 20;

  private final List<DataType> types;
  private FlatVector[] columns;
  private int size;

  public RowBuffer(List<DataType> types) {
    this.types = types;
    columns = newColumns();
  }

  /** Takes values as {@link Values} spells them, and returns whether the batch is now full. */
  public boolean add(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      Values.set(types.get(i), columns[i], size, row[i]);
    }
    size++;
    return size == Vector.MAX_ROWS || (size % ROWS_BETWEEN_WEIGHINGS == 0 && isHeavy());
  }

  public void drainTo(BiConsumer<List<DataType>, Batch> sink) {
    if (size > 0) {
      sink.accept(types, new Batch(columns, size));
      size = 0;
      if (isHeavy()) {
        columns = newColumns();
      }
      Arrays.stream(columns).forEach(FlatVector::reset);
    }
  }

  private boolean isHeavy() {
    return FlatVector.sizeInBytes(columns)
        > MOST_BYTES + 2L * Long.BYTES * Vector.MAX_ROWS * columns.length;
  }

  private FlatVector[] newColumns() {
    return types.stream()
        .map(type -> FlatVector.create(type, Vector.MAX_ROWS))
        .toArray(FlatVector[]::new);
  }
}
