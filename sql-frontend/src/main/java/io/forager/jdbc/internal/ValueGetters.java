package io.forager.jdbc.internal;

import io.forager.catalog.DataType;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.sql.Array;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the current row. A getter that matches its column's type goes straight to the vector. */
abstract class ValueGetters implements DerivedGetters, LabelGetters, ForwardOnly, ReadOnly {
  static final Vector[] NO_ROW = {};

  /** The current batch. */
  Vector[] vectors = NO_ROW;

  int row = -1;

  private final DataType[] types;
  private final ValueWriter[] writers;
  private final TextBuffer scratch = new TextBuffer();
  private boolean wasNull;

  ValueGetters(DataType[] types) {
    this.types = types;
    writers = Arrays.stream(types).map(PlainText::writer).toArray(ValueWriter[]::new);
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public int getInt(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return 0;
    }
    return vector.base() instanceof IntVector ints && types[column - 1].isIntegral()
        ? ints.values[vector.indexOf(row)]
        : Conversions.convert(present(column), Integer.class);
  }

  @Override
  public long getLong(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return 0;
    }
    if (!types[column - 1].isIntegral()) {
      return Conversions.convert(present(column), Long.class);
    }
    return vector.base() instanceof LongVector longs
        ? longs.values[vector.indexOf(row)]
        : ((IntVector) vector.base()).values[vector.indexOf(row)];
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return 0;
    }
    return vector.base() instanceof DoubleVector doubles
        ? doubles.values[vector.indexOf(row)]
        : Conversions.convert(present(column), Double.class);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    Vector vector = vector(column);
    if (wasNull) {
      return null;
    }
    return vector.base() instanceof BytesVector strings && types[column - 1].isText()
        ? strings.string(vector.indexOf(row))
        : writers[column - 1].spell(vector.base(), vector.indexOf(row), scratch);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Object value = value(column);
    return JdbcTypes.toJdbc(types[column - 1], value);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    if (type == String.class) {
      return type.cast(getString(column));
    }
    Object value = type == Array.class || type == Object.class ? getObject(column) : value(column);
    return value == null ? null : Conversions.convert(value, type);
  }

  private @Nullable Object value(int column) throws SQLException {
    Vector vector = vector(column);
    return Values.get(types[column - 1], vector, row);
  }

  private Object present(int column) throws SQLException {
    return Objects.requireNonNull(value(column));
  }

  private Vector vector(int column) throws SQLException {
    if (column < 1 || column > vectors.length) {
      SqlErrors.index(column, types.length, "column");
      throw new SQLException(
          isClosed() ? "The result set is closed" : "The result set is on no row", "24000");
    }
    Vector vector = vectors[column - 1];
    wasNull = vector.isNull(row);
    return vector;
  }
}
