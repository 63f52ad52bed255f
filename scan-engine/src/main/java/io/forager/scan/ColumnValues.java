package io.forager.scan;

import io.forager.catalog.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** One column of a batch. As in JDBC, a getter of a primitive gives 0 or false for NULL. */
public interface ColumnValues {
  DataType type();

  boolean isNull(int row);

  boolean getBoolean(int row);

  /** An INT or a smaller integer. */
  int getInt(int row);

  /** Any integer. */
  long getLong(int row);

  /** Any number, as the nearest double. */
  double getDouble(int row);

  @Nullable BigDecimal getDecimal(int row);

  @Nullable String getString(int row);

  byte @Nullable [] getBytes(int row);

  @Nullable LocalDate getDate(int row);

  @Nullable LocalDateTime getTimestamp(int row);

  /** A value of any type, boxed. An array is a List; a map is a Map, and so is a struct. */
  @Nullable Object get(int row);
}
