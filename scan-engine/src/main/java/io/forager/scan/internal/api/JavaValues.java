package io.forager.scan.internal.api;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts a program's objects to the values of a type, as {@link Values} spells them. */
public final class JavaValues {
  private record Shape(Class<?> record, DataType struct) {}

  private final ZoneId zone;
  private final Map<Shape, RecordFields> shapes = new HashMap<>();

  public JavaValues(ZoneId zone) {
    this.zone = zone;
  }

  public @Nullable Object forColumn(Field column, @Nullable Object value) {
    try {
      return convert(column.type(), value);
    } catch (ArithmeticException | NumberFormatException e) {
      throw new ForagerException(
          ErrorCode.NUMERIC_OVERFLOW,
          "Column %s: %s does not fit %s".formatted(column.name(), value, column.type()),
          e);
    } catch (ForagerException e) {
      throw WriteOptions.inColumn(column, e);
    }
  }

  private @Nullable Object convert(DataType type, @Nullable Object given) {
    Object value = given instanceof Optional<?> optional ? optional.orElse(null) : given;
    if (value == null) {
      return null;
    }
    Object converted =
        switch (type.kind()) {
          case BOOLEAN -> value instanceof Boolean ? value : null;
          case TINYINT, SMALLINT, INT, BIGINT ->
              value instanceof Number number ? integer(type, number) : null;
          case FLOAT -> value instanceof Number number ? (Object) number.floatValue() : null;
          case DOUBLE -> value instanceof Number ? value : null;
          case DECIMAL -> value instanceof Number number ? decimal(type, number) : null;
          case CHAR, VARCHAR, STRING -> text(value);
          case BINARY -> value instanceof byte[] ? value : null;
          case DATE -> value instanceof LocalDate date ? day(date) : null;
          case TIMESTAMP -> timestamp(value);
          case ARRAY -> list(type.child(0), value);
          case MAP -> value instanceof Map<?, ?> map ? map(type, map) : null;
          case STRUCT -> struct(type, value);
          default -> null;
        };
    if (converted == null) {
      throw new ForagerException(
          ErrorCode.TYPE_MISMATCH, "a " + value.getClass().getName() + " is no " + type);
    }
    return converted;
  }

  private static Number integer(DataType type, Number number) {
    boolean isPlain =
        number instanceof Long
            || number instanceof Integer
            || number instanceof Short
            || number instanceof Byte;
    Number whole = isPlain ? number : (Number) new BigDecimal(number.toString()).longValueExact();
    long greatest = TypeRules.greatest(type);
    if (whole.longValue() > greatest || whole.longValue() < -greatest - 1) {
      throw new ArithmeticException();
    }
    return whole;
  }

  private static LocalDate day(LocalDate date) {
    if (Math.abs(date.toEpochDay()) > Integer.MAX_VALUE) {
      throw new ArithmeticException();
    }
    return date;
  }

  private static BigDecimal decimal(DataType type, Number number) {
    BigDecimal exact =
        number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    BigDecimal rounded = Decimals.round(exact, type.precision(), type.scale());
    if (rounded == null) {
      throw new ArithmeticException();
    }
    return rounded;
  }

  private static @Nullable String text(Object value) {
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return value instanceof CharSequence || value instanceof Character || value instanceof UUID
        ? value.toString()
        : null;
  }

  private @Nullable LocalDateTime timestamp(Object value) {
    LocalDateTime time = value instanceof LocalDateTime local ? local : null;
    if (value instanceof Instant
        || value instanceof OffsetDateTime
        || value instanceof ZonedDateTime) {
      time = LocalDateTime.ofInstant(Instant.from((TemporalAccessor) value), zone);
    }
    return time == null ? null : Values.dateTime(Values.micros(time));
  }

  private @Nullable List<@Nullable Object> list(DataType element, Object value) {
    List<@Nullable Object> list = new ArrayList<>();
    if (value instanceof Collection<?> collection) {
      collection.forEach(each -> list.add(convert(element, each)));
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
        list.add(convert(element, java.lang.reflect.Array.get(value, i)));
      }
    } else {
      return null;
    }
    return list;
  }

  private Map<Object, @Nullable Object> map(DataType type, Map<?, ?> given) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    given.forEach(
        (key, value) -> {
          Object converted = convert(type.child(0), key);
          if (converted == null || map.containsKey(converted)) {
            throw new ForagerException(
                ErrorCode.INVALID_ARGUMENT, "a map's key cannot be NULL, or stand twice");
          }
          map.put(converted, convert(type.child(1), value));
        });
    return map;
  }

  private @Nullable Map<String, @Nullable Object> struct(DataType type, Object value) {
    List<Field> fields = type.fields();
    @Nullable Object[] given = new Object[fields.size()];
    if (value instanceof Record) {
      given =
          shapes
              .computeIfAbsent(
                  new Shape(value.getClass(), type),
                  shape -> new RecordFields(shape.record, fields))
              .of(value);
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        given[Names.indexOf(fields, String.valueOf(entry.getKey()), "the struct")] =
            entry.getValue();
      }
    } else {
      return null;
    }
    Map<String, @Nullable Object> struct = new HashMap<>();
    for (int i = 0; i < given.length; i++) {
      struct.put(fields.get(i).name(), convert(type.child(i), given[i]));
    }
    return struct;
  }
}
