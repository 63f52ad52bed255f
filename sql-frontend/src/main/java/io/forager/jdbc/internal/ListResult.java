package io.forager.jdbc.internal;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.ColumnBatch;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.sql.Result;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that come from no query. Each maps names to values, and leaves out its NULLs. */
public final class ListResult implements Result {
  private final List<Field> columns;
  private final List<? extends Map<String, ?>> rows;
  private final Supplier<@Nullable ColumnBatch> batches;
  private int done;

  public ListResult(List<Field> columns, List<? extends Map<String, ?>> rows) {
    this.columns = columns;
    this.rows = rows;
    this.batches = VectorBatch.showing(columns, this::nextRows);
  }

  /** The heading has names between spaces, each a string unless written as {@code NAME:TYPE}. */
  static ResultSet of(String heading, List<? extends Map<String, ?>> rows) {
    List<Field> columns =
        Arrays.stream(heading.strip().split("\\s+", -1))
            .map(column -> column.split(":", 2))
            .map(pair -> new Field(pair[0], DataType.parse(pair.length > 1 ? pair[1] : "string")))
            .toList();
    return new ForagerResultSet(null, new ListResult(columns, rows), 0);
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public @Nullable ColumnBatch next() {
    return batches.get();
  }

  private @Nullable Batch nextRows() {
    int size = Math.min(rows.size() - done, Vector.MAX_ROWS);
    if (size == 0) {
      return null;
    }
    Vector[] vectors = new Vector[columns.size()];
    for (int index = 0; index < vectors.length; index++) {
      Field column = columns.get(index);
      FlatVector vector = FlatVector.create(column.type(), size);
      for (int row = 0; row < size; row++) {
        Values.set(column.type(), vector, row, rows.get(done + row).get(column.name()));
      }
      vectors[index] = vector;
    }
    done += size;
    return new Batch(vectors, size);
  }

  @Override
  public void cancel() {}

  @Override
  public void close() {}
}
