package io.forager.app.gateway;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.ColumnBatch;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.sql.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that the gateway makes itself. */
final class ListedResult implements Result {
  private final List<Field> columns;
  private final List<? extends List<? extends @Nullable Object>> rows;
  private final Supplier<@Nullable ColumnBatch> batches;
  private int position;

  ListedResult(List<Field> columns, List<? extends List<? extends @Nullable Object>> rows) {
    this.columns = columns;
    this.rows = rows;
    this.batches = VectorBatch.showing(columns, this::nextBatch);
  }

  static ListedResult lines(String column, List<String> lines) {
    return new ListedResult(
        List.of(new Field(column, DataType.STRING)), lines.stream().map(List::of).toList());
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public @Nullable ColumnBatch next() {
    return batches.get();
  }

  private @Nullable Batch nextBatch() {
    int start = position;
    position = Math.min(rows.size(), start + Vector.MAX_ROWS);
    if (position == start) {
      return null;
    }
    Vector[] vectors = new Vector[columns.size()];
    for (int column = 0; column < vectors.length; column++) {
      List<@Nullable Object> values = new ArrayList<>();
      for (int row = start; row < position; row++) {
        values.add(rows.get(row).get(column));
      }
      vectors[column] = Values.vector(columns.get(column).type(), values);
    }
    return new Batch(vectors, position - start);
  }

  @Override
  public void cancel() {}

  @Override
  public void close() {}
}
