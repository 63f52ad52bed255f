package io.forager.jdbc.internal;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.vector.Batch;
import io.forager.sql.Result;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cursor over a result's batches, of which it holds one at a time. */
final class ForagerResultSet extends ValueGetters {
  private final @Nullable ForagerStatement statement;
  private final Result result;
  private final List<Field> columns;
  private final long maxRows;
  private final Map<String, Integer> positions = new HashMap<>();
  private @Nullable Batch batch;
  private long rowsRead;
  private boolean closed;
  private @Nullable SQLException failure;

  /**
   * Waits for the first rows.
   *
   * @param statement null for the results of DatabaseMetaData
   * @param maxRows 0 for all
   */
  ForagerResultSet(@Nullable ForagerStatement statement, Result result, long maxRows) {
    super(result.columns().stream().map(Field::type).toArray(DataType[]::new));
    this.statement = statement;
    this.result = result;
    this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
    columns = result.columns();
    do {
      batch = VectorBatch.unwrap(result.next());
    } while (batch != null && batch.size() == 0);
  }

  @Override
  public boolean next() throws SQLException {
    if (batch == null || rowsRead == maxRows) {
      return end();
    }
    for (row++; row == batch.size(); row = 0) {
      batch = fetch();
      if (batch == null) {
        return end();
      }
    }
    vectors = batch.columns();
    rowsRead++;
    return true;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer position = positions.get(label);
    if (position == null) {
      List<String> names =
          columns.stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList();
      position = names.indexOf(label.toLowerCase(Locale.ROOT)) + 1;
      if (position == 0) {
        throw SqlErrors.of(
            ErrorCode.COLUMN_NOT_FOUND, "The result has no column " + label + ", only " + names);
      }
      positions.put(label, position);
    }
    return position;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return new ColumnMetaData(columns);
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public int getRow() {
    return vectors == NO_ROW ? 0 : (int) Math.min(rowsRead, Integer.MAX_VALUE);
  }

  @Override
  public boolean isBeforeFirst() {
    return rowsRead == 0 && batch != null;
  }

  @Override
  public boolean isFirst() {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() {
    return rowsRead > 0 && batch == null;
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      release();
      if (statement != null) {
        statement.resultsClosed(this);
      }
    }
  }

  private @Nullable Batch fetch() throws SQLException {
    try {
      return VectorBatch.unwrap(statement == null ? result.next() : statement.fetch(result));
    } catch (SQLException e) {
      // Remembered, so that a caller who goes on cannot take the failure for the end of the rows.
      failure = e;
      release();
      throw e;
    }
  }

  private boolean end() throws SQLException {
    if (closed) {
      throw new SQLException("The result set is closed", "24000");
    }
    if (failure != null) {
      throw failure;
    }
    release();
    return false;
  }

  private void release() {
    batch = null;
    vectors = NO_ROW;
    result.close();
  }
}
