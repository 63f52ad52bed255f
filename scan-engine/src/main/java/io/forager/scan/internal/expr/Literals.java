package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr.Literal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Types Java values. */
final class Literals {
  private static final Map<Class<?>, DataType> TYPES =
      Map.of(
          Boolean.class, DataType.BOOLEAN,
          Byte.class, DataType.TINYINT,
          Short.class, DataType.SMALLINT,
          Integer.class, DataType.INT,
          Long.class, DataType.BIGINT,
          Float.class, DataType.FLOAT,
          Double.class, DataType.DOUBLE,
          String.class, DataType.STRING,
          byte[].class, DataType.BINARY,
          LocalDate.class, DataType.DATE);

  private static final int REPLACEMENT_CHARACTER = 0xfffd;

  private Literals() {}

  static Literal of(@Nullable Object value, ZoneId zone) {
    if (value == null) {
      return new Literal(null, DataType.VOID);
    }
    DataType type = TYPES.get(value.getClass());
    if (type != null) {
      return new Literal(value, type, true);
    }
    if (value instanceof Duration time) {
      return new Literal(time.truncatedTo(ChronoUnit.MICROS), DataType.DAY_TO_SECOND);
    }
    if (value instanceof Period period && period.equals(period.withDays(0))) {
      return new Literal(period.normalized(), DataType.YEAR_TO_MONTH);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal(decimal);
    }
    if (value instanceof BigInteger integer) {
      return decimal(new BigDecimal(integer));
    }
    if (value instanceof LocalDateTime time) {
      return new Literal(time.truncatedTo(ChronoUnit.MICROS), DataType.TIMESTAMP);
    }
    if (value instanceof Instant instant) {
      return of(LocalDateTime.ofInstant(instant, zone), zone);
    }
    if (value instanceof OffsetDateTime time) {
      return of(time.toInstant(), zone);
    }
    throw new ForagerException(
        ErrorCode.TYPE_MISMATCH, "A " + value.getClass().getName() + " is not a SQL value");
  }

  /** Whether a value holds a String that may stand for bytes that are not UTF-8. */
  static boolean mayHaveLostBytes(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return mayHaveLostBytes(map.keySet()) || mayHaveLostBytes(map.values());
    }
    if (value instanceof Collection<?> members) {
      return members.stream().anyMatch(Literals::mayHaveLostBytes);
    }
    return value instanceof String text && text.indexOf(REPLACEMENT_CHARACTER) >= 0;
  }

  /** A decimal of as few digits as the value needs. */
  static Literal decimal(BigDecimal value) {
    int scale = Math.max(value.scale(), 0);
    long precision = Math.max((long) value.precision() - value.scale(), 0) + scale;
    if (precision > DataType.MAX_DECIMAL_PRECISION) {
      throw new ForagerException(
          ErrorCode.NUMERIC_OVERFLOW, value + " has more than the 38 digits of a DECIMAL");
    }
    return new Literal(
        value.setScale(scale), DataType.decimal((int) Math.max(precision, 1), scale));
  }
}
