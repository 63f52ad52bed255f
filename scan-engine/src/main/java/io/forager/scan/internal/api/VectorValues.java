package io.forager.scan.internal.api;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.ColumnValues;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A vector behind the public getters. */
final class VectorValues implements ColumnValues {
  private final Field field;
  private final DataType type;
  private final FlatVector vector;
  private final int size;
  private final boolean isIntegral;

  VectorValues(Field field, FlatVector vector, int size) {
    this.field = field;
    this.vector = vector;
    this.size = size;
    type = field.type();
    isIntegral = type.isIntegral();
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public boolean isNull(int row) {
    return vector.isNull(Objects.checkIndex(row, size));
  }

  @Override
  public boolean getBoolean(int row) {
    require(type.kind() == Kind.BOOLEAN, "boolean");
    return !isNull(row) && ((IntVector) vector).values[row] != 0;
  }

  @Override
  public int getInt(int row) {
    require(isIntegral && vector instanceof IntVector, "int");
    return isNull(row) ? 0 : ((IntVector) vector).values[row];
  }

  @Override
  public long getLong(int row) {
    require(isIntegral, "long");
    return isNull(row) ? 0 : vector.integerAt(row);
  }

  @Override
  public double getDouble(int row) {
    if (vector instanceof DoubleVector doubles) {
      return isNull(row) ? 0 : doubles.values[row];
    }
    require(type.isNumeric(), "double");
    return isIntegral
        ? (double) getLong(row)
        : isNull(row) ? 0 : Values.decimal(vector, row, type.scale()).doubleValue();
  }

  @Override
  public @Nullable BigDecimal getDecimal(int row) {
    return get(row, BigDecimal.class, type.isDecimal());
  }

  @Override
  public @Nullable String getString(int row) {
    return get(row, String.class, type.isText());
  }

  @Override
  public byte @Nullable [] getBytes(int row) {
    return get(row, byte[].class, type.kind() == Kind.BINARY);
  }

  @Override
  public @Nullable LocalDate getDate(int row) {
    return get(row, LocalDate.class, type.kind() == Kind.DATE);
  }

  @Override
  public @Nullable LocalDateTime getTimestamp(int row) {
    return get(row, LocalDateTime.class, type.kind() == Kind.TIMESTAMP);
  }

  @Override
  public @Nullable Object get(int row) {
    return Values.get(type, vector, Objects.checkIndex(row, size));
  }

  private <T> @Nullable T get(int row, Class<T> as, boolean fits) {
    if (!fits) {
      throw mismatch(as.getSimpleName());
    }
    return as.cast(get(row));
  }

  private void require(boolean fits, String as) {
    if (!fits) {
      throw mismatch(as);
    }
  }

  private ForagerException mismatch(String as) {
    return new ForagerException(
        ErrorCode.TYPE_MISMATCH,
        "Column " + field.name() + " is " + type + ", which cannot be read as " + as);
  }
}
