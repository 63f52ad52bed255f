package io.forager.spark.internal.vector;

import io.forager.catalog.DataType;
import io.forager.scan.internal.format.time.StoredTimes;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Single flat values, as Spark holds them in a row and as {@link Values} spells them. */
public final class SparkValues {
  private SparkValues() {}

  public static @Nullable Object fromSpark(@Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case STRING, VARCHAR, CHAR -> value.toString();
      case DECIMAL -> ((Decimal) value).toJavaBigDecimal();
      case DATE -> LocalDate.ofEpochDay((Integer) value);
      case TIMESTAMP -> Values.dateTime(WallClock.in(zone).convert((Long) value));
      default -> value;
    };
  }

  public static @Nullable Object toSpark(@Nullable Object value, ZoneId zone) {
    if (value instanceof String text) {
      return UTF8String.fromString(text);
    } else if (value instanceof BigDecimal number) {
      return Decimal.apply(number);
    } else if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    } else if (value instanceof LocalDateTime time) {
      return StoredTimes.micros(WallClock.in(zone), Values.micros(time));
    }
    return value;
  }
}
