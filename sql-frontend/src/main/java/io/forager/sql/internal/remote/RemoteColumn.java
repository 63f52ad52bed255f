package io.forager.sql.internal.remote;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.vector.Decimals;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of another database, and how its values become the engine's.
 *
 * @param isExact whether they are read as they are stored, so that a filter can be tried there
 */
record RemoteColumn(Field field, boolean isExact, Reader reader) {
  /** Of a number with no declared scale, as Spark reads it. */
  private static final int USUAL_SCALE = 18;

  /** The most years that the engine's timestamps hold. PostgreSQL's infinity is beyond. */
  private static final int MAX_YEAR = 290_000;

  interface Reader {
    @Nullable Object read(ResultSet rows, int position, ZoneId zone) throws SQLException;
  }

  interface InstantReader {
    @Nullable OffsetDateTime read(ResultSet rows, int position) throws SQLException;
  }

  static RemoteColumn exact(String name, DataType type) {
    return new RemoteColumn(new Field(name, type), true, (rows, at, zone) -> read(rows, at, type));
  }

  static RemoteColumn converted(String name, DataType type) {
    return new RemoteColumn(new Field(name, type), false, exact(name, type).reader);
  }

  /** A precision of 0 is unknown. What no DECIMAL holds is read as text. */
  static RemoteColumn decimal(String name, int precision, int scale) {
    if (precision == 0) {
      return converted(name, DataType.decimal(DataType.MAX_DECIMAL_PRECISION, USUAL_SCALE));
    }
    return precision > DataType.MAX_DECIMAL_PRECISION || scale < 0 || scale > precision
        ? converted(name, DataType.STRING)
        : exact(name, DataType.decimal(precision, scale));
  }

  /** A point in time, which is shown in the session's zone. */
  static RemoteColumn instant(String name, InstantReader reader) {
    return new RemoteColumn(
        new Field(name, DataType.TIMESTAMP),
        false,
        (rows, at, zone) -> {
          OffsetDateTime time = reader.read(rows, at);
          return time == null ? null : inRange(time).atZoneSameInstant(zone).toLocalDateTime();
        });
  }

  RemoteColumn inArrays() {
    return new RemoteColumn(
        new Field(field.name(), DataType.array(field.type())),
        false,
        (rows, at, zone) -> {
          Array array = rows.getArray(at);
          if (array == null) {
            return null;
          }
          List<@Nullable Object> values = new ArrayList<>();
          try (ResultSet elements = array.getResultSet()) {
            while (elements.next()) {
              values.add(reader.read(elements, 2, zone));
            }
          }
          return values;
        });
  }

  private static @Nullable Object read(ResultSet rows, int at, DataType type) throws SQLException {
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> rows.getBoolean(at);
          case TINYINT, SMALLINT, INT, BIGINT -> rows.getLong(at);
          case FLOAT -> rows.getFloat(at);
          case DOUBLE -> rows.getDouble(at);
          case DECIMAL -> rows.getBigDecimal(at);
          case BINARY -> rows.getBytes(at);
          case DATE -> rows.getObject(at, LocalDate.class);
          case TIMESTAMP -> rows.getObject(at, LocalDateTime.class);
          default -> rows.getString(at);
        };
    if (rows.wasNull()) {
      return null;
    }
    if (value instanceof BigDecimal number) {
      value = Decimals.round(number, type.precision(), type.scale());
      if (value == null) {
        throw new SQLException("a number is too large for " + type + "; cast it in a remote query");
      }
    }
    return value instanceof TemporalAccessor time ? inRange(time) : value;
  }

  private static <T extends TemporalAccessor> T inRange(T time) throws SQLException {
    if (Math.abs(time.get(ChronoField.YEAR)) > MAX_YEAR) {
      throw new SQLException("a date is infinite or out of range; replace it in a remote query");
    }
    return time;
  }
}
