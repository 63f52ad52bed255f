package io.forager.scan.internal.api;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.ValueText;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Values;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Picks the reader for a SQL type and a Java type.
 *
 * @param target the record component that takes the values, for messages
 */
record ValueReaders(String target, ZoneId zone) {
  /** The integer types, and beside them the classes that hold them, from the narrowest. */
  private static final List<Kind> INTEGERS =
      List.of(Kind.TINYINT, Kind.SMALLINT, Kind.INT, Kind.BIGINT);

  private static final List<Class<?>> INTEGER_CLASSES =
      List.of(Byte.class, Short.class, Integer.class, Long.class);

  ValueReader reader(DataType type, Type javaType) {
    Class<?> raw = rawClass(javaType);
    if (raw == Optional.class) {
      ValueReader inner = reader(type, argument(javaType, 0));
      return (vector, row) -> Optional.ofNullable(inner.read(vector, row));
    }
    ValueReader present =
        type.isNested() && raw != Object.class ? nested(type, javaType) : flat(type, raw);
    boolean primitive = raw.isPrimitive();
    return (vector, row) -> {
      if (!vector.isNull(row)) {
        return present.read(vector.base(), vector.indexOf(row));
      }
      if (primitive) {
        throw new ForagerException(
            ErrorCode.TYPE_MISMATCH,
            target
                + " is a primitive "
                + raw
                + ", but a row has NULL; use "
                + box(raw).getSimpleName());
      }
      return null;
    };
  }

  private ValueReader flat(DataType type, Class<?> raw) {
    UnaryOperator<Object> conversion = conversion(type, box(raw));
    if (conversion == null) {
      throw mismatch(type, raw);
    }
    return (vector, row) -> conversion.apply(Objects.requireNonNull(Values.get(type, vector, row)));
  }

  private @Nullable UnaryOperator<Object> conversion(DataType type, Class<?> to) {
    if (to == Object.class || to == naturalClass(type) || type.kind() == Kind.VOID) {
      return UnaryOperator.identity();
    }
    if (to == String.class && type.kind() != Kind.BINARY) {
      return value -> ValueText.of(type, value);
    }
    if (type.isIntegral() && INTEGER_CLASSES.indexOf(to) > INTEGERS.indexOf(type.kind())) {
      return to == Long.class
          ? value -> ((Number) value).longValue()
          : to == Integer.class
              ? value -> ((Number) value).intValue()
              : value -> ((Number) value).shortValue();
    }
    if (type.isIntegral() && to == BigDecimal.class) {
      return value -> BigDecimal.valueOf(((Number) value).longValue());
    }
    if (type.isNumeric() && to == Double.class) {
      return value -> ((Number) value).doubleValue();
    }
    if (type.kind() == Kind.TIMESTAMP && to == Instant.class) {
      return value -> ((LocalDateTime) value).atZone(zone).toInstant();
    }
    return type.isText() && to.isEnum() ? value -> constant(to, ((String) value).strip()) : null;
  }

  private Object constant(Class<?> enumType, String name) {
    return Arrays.stream(enumType.getEnumConstants())
        .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.INVALID_CAST, target + " has no constant for '" + name + "'"));
  }

  private ValueReader nested(DataType type, Type javaType) {
    Class<?> raw = rawClass(javaType);
    if (type.kind() == Kind.STRUCT && raw.isRecord()) {
      RecordMapper<?> mapper = RecordMapper.of(raw, type.fields(), zone);
      return (vector, row) -> mapper.ofStruct(((StructVector) vector).fields, row);
    }
    if (type.kind() == Kind.STRUCT && raw == Map.class && argument(javaType, 1) == Object.class) {
      return flat(type, Object.class);
    }
    if (type.kind() == Kind.ARRAY && raw.isAssignableFrom(List.class)) {
      return list(reader(type.child(0), argument(javaType, 0)));
    }
    if (type.kind() == Kind.MAP && raw == Map.class) {
      return map(
          reader(type.child(0), argument(javaType, 0)),
          reader(type.child(1), argument(javaType, 1)));
    }
    throw mismatch(type, javaType);
  }

  private static ValueReader list(ValueReader element) {
    return (vector, row) -> {
      ArrayVector arrays = (ArrayVector) vector;
      List<@Nullable Object> list = new ArrayList<>(arrays.lengths[row]);
      for (int i = 0; i < arrays.lengths[row]; i++) {
        list.add(element.read(arrays.elements, arrays.starts[row] + i));
      }
      return list;
    };
  }

  private static ValueReader map(ValueReader key, ValueReader value) {
    return (vector, row) -> {
      ArrayVector maps = (ArrayVector) vector;
      FlatVector[] entry = ((StructVector) maps.elements).fields;
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = maps.starts[row]; i < maps.starts[row] + maps.lengths[row]; i++) {
        map.put(key.read(entry[0], i), value.read(entry[1], i));
      }
      return map;
    };
  }

  private ForagerException mismatch(DataType type, Type javaType) {
    return new ForagerException(
        ErrorCode.TYPE_MISMATCH,
        target + " has type " + javaType.getTypeName() + ", which cannot hold every " + type);
  }

  private static Class<?> naturalClass(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Boolean.class;
      case TINYINT, SMALLINT, INT, BIGINT -> INTEGER_CLASSES.get(INTEGERS.indexOf(type.kind()));
      case FLOAT -> Float.class;
      case DOUBLE -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case CHAR, VARCHAR, STRING -> String.class;
      case BINARY -> byte[].class;
      case DATE -> LocalDate.class;
      case TIMESTAMP -> LocalDateTime.class;
      case YEAR_MONTH_INTERVAL -> Period.class;
      case DAY_TIME_INTERVAL -> Duration.class;
      case VOID, ARRAY, MAP, STRUCT -> Object.class;
    };
  }

  private static Class<?> box(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static Class<?> rawClass(Type type) {
    if (type instanceof ParameterizedType generic) {
      return rawClass(generic.getRawType());
    }
    return type instanceof Class<?> plain ? plain : Object.class;
  }

  private static Type argument(Type type, int index) {
    return type instanceof ParameterizedType generic
        ? generic.getActualTypeArguments()[index]
        : Object.class;
  }
}
