package io.forager.jdbc.internal;

import static java.util.Map.entry;

import io.forager.catalog.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns the engine's values into the classes that a JDBC caller asks for, and back. */
final class Conversions {
  /** More whole digits than any integer type holds. */
  private static final int TOO_MANY_DIGITS = 40;

  private static final Map<Class<?>, Function<Object, Object>> CONVERTERS =
      Map.ofEntries(
          entry(String.class, Conversions::text),
          entry(Boolean.class, Conversions::truth),
          entry(Byte.class, value -> whole(value).byteValueExact()),
          entry(Short.class, value -> whole(value).shortValueExact()),
          entry(Integer.class, value -> whole(value).intValueExact()),
          entry(Long.class, value -> whole(value).longValueExact()),
          entry(BigInteger.class, Conversions::whole),
          entry(Float.class, value -> (float) floating(value)),
          entry(Double.class, Conversions::floating),
          entry(BigDecimal.class, Conversions::decimal),
          entry(byte[].class, value -> ((String) value).getBytes(StandardCharsets.UTF_8)),
          entry(LocalDateTime.class, Conversions::dateTime),
          entry(LocalDate.class, value -> dateTime(value).toLocalDate()),
          entry(LocalTime.class, value -> dateTime(value).toLocalTime()),
          entry(Timestamp.class, value -> Timestamp.valueOf(dateTime(value))),
          entry(Date.class, value -> Date.valueOf(dateTime(value).toLocalDate())),
          entry(Time.class, value -> Time.valueOf(dateTime(value).toLocalTime())));

  private static final List<Class<?>> PARAMETER_CLASSES =
      List.of(
          Boolean.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigDecimal.class,
          String.class,
          LocalDate.class,
          LocalDateTime.class,
          Period.class,
          Duration.class);

  private Conversions() {}

  /** A number loses its fraction in a whole type, and fails if it is out of the type's range. */
  static <T> T convert(Object value, Class<T> type) throws SQLException {
    if (type.isInstance(value)) {
      return type.cast(value);
    }
    Function<Object, Object> converter = CONVERTERS.get(type);
    if (converter == null) {
      throw SqlErrors.of(ErrorCode.INVALID_CAST, cannotConvert(value, type));
    }
    try {
      return type.cast(converter.apply(value));
    } catch (ArithmeticException e) {
      throw SqlErrors.of(ErrorCode.NUMERIC_OVERFLOW, cannotConvert(value, type), e);
    } catch (IllegalArgumentException | ClassCastException | DateTimeException e) {
      throw SqlErrors.of(ErrorCode.INVALID_CAST, cannotConvert(value, type), e);
    }
  }

  /**
   * A parameter as the engine spells it. An instant becomes the wall-clock time in {@code zone}.
   */
  static @Nullable Object fromJdbc(@Nullable Object value, ZoneId zone) throws SQLException {
    if (value == null || PARAMETER_CLASSES.contains(value.getClass())) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    } else if (value instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, zone);
    } else if (value instanceof OffsetDateTime time) {
      return LocalDateTime.ofInstant(time.toInstant(), zone);
    } else if (value instanceof ZonedDateTime time) {
      return LocalDateTime.ofInstant(time.toInstant(), zone);
    } else if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return value.toString();
    }
    throw SqlErrors.unsupported("parameters of " + value.getClass());
  }

  /** The zone in which JDBC reads a date or timestamp that comes with {@code calendar}. */
  static ZoneId zone(@Nullable Calendar calendar) {
    return calendar == null ? ZoneId.systemDefault() : calendar.getTimeZone().toZoneId();
  }

  private static String cannotConvert(Object value, Class<?> type) {
    return "Cannot convert the %s '%.100s' to %s"
        .formatted(value.getClass().getSimpleName(), value, type.getSimpleName());
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      return Timestamp.valueOf(time).toString();
    }
    return value instanceof byte[] utf8
        ? new String(utf8, StandardCharsets.UTF_8)
        : value.toString();
  }

  private static boolean truth(Object value) {
    return switch (value.toString().strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> decimal(value).signum() != 0;
    };
  }

  private static BigDecimal decimal(Object value) {
    if (value instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return value instanceof BigDecimal decimal ? decimal : new BigDecimal(value.toString().strip());
  }

  private static BigInteger whole(Object value) {
    BigDecimal decimal = decimal(value);
    // Text such as 1e999999999 must not be written out.
    long digits = (long) decimal.precision() - decimal.scale();
    if (digits >= TOO_MANY_DIGITS) {
      throw new ArithmeticException("Out of range");
    }
    return digits <= 0 ? BigInteger.ZERO : decimal.setScale(0, RoundingMode.DOWN).unscaledValue();
  }

  private static double floating(Object value) {
    if (value instanceof String text) {
      return Double.parseDouble(text);
    }
    return (value instanceof Number number ? number : decimal(value)).doubleValue();
  }

  private static LocalDateTime dateTime(Object value) {
    if (value instanceof String text) {
      String iso = text.strip().replace(' ', 'T');
      return iso.contains("T") ? LocalDateTime.parse(iso) : LocalDate.parse(iso).atStartOfDay();
    }
    return value instanceof LocalDate date ? date.atStartOfDay() : (LocalDateTime) value;
  }
}
