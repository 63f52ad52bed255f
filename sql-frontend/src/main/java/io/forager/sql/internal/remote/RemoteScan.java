package io.forager.sql.internal.remote;

import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a remote query into batches, as they arrive. */
final class RemoteScan implements Operator {
  private final RemoteCursor cursor;
  private final List<RemoteColumn> columns;
  private final ZoneId zone;
  private final FlatVector[] vectors;

  RemoteScan(RemoteCursor cursor, List<RemoteColumn> columns, ZoneId zone) {
    this.cursor = cursor;
    this.columns = columns;
    this.zone = zone;
    this.vectors =
        columns.stream()
            .map(column -> FlatVector.create(column.field().type(), Vector.MAX_ROWS))
            .toArray(FlatVector[]::new);
  }

  @Override
  public void start(int morsel) {}

  @Override
  public @Nullable Batch next() {
    Cancellation.check();
    Stream.of(vectors).forEach(FlatVector::reset);
    int count = cursor.read(started -> fill());
    return count == 0
        ? null
        : new Batch(Arrays.copyOf(vectors, vectors.length, Vector[].class), count);
  }

  private int fill() throws SQLException {
    int count = 0;
    for (; count < Vector.MAX_ROWS && cursor.next(); count++) {
      for (int i = 0; i < vectors.length; i++) {
        RemoteColumn column = columns.get(i);
        try {
          Values.set(
              column.field().type(),
              vectors[i],
              count,
              column.reader().read(cursor.rows(), i + 1, zone));
        } catch (SQLException | DateTimeException e) {
          throw new SQLException("column " + column.field().name() + ": " + e.getMessage(), e);
        }
      }
    }
    return count;
  }

  @Override
  public void close() {
    cursor.close();
  }
}
