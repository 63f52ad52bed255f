package io.forager.scan.internal.vector;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Single values as Java objects: Boolean, Byte, Short, Integer, Long, Float, Double, BigDecimal,
 * String, byte[], LocalDate, LocalDateTime, Period, Duration, a List for an array, and a Map in
 * order for a map or, by field name, a struct.
 */
public final class Values {
  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private Values() {}

  public static @Nullable Object get(DataType type, Vector vector, int row) {
    if (vector.isNull(row)) {
      return null;
    }
    FlatVector base = vector.base();
    int at = vector.indexOf(row);
    return switch (type.kind()) {
      case VOID -> null;
      case BOOLEAN -> ((IntVector) base).values[at] != 0;
      case TINYINT -> (byte) ((IntVector) base).values[at];
      case SMALLINT -> (short) ((IntVector) base).values[at];
      case INT -> ((IntVector) base).values[at];
      case BIGINT -> ((LongVector) base).values[at];
      case FLOAT -> (float) ((DoubleVector) base).values[at];
      case DOUBLE -> ((DoubleVector) base).values[at];
      case DECIMAL -> decimal(base, at, type.scale());
      case CHAR, VARCHAR, STRING -> ((BytesVector) base).string(at);
      case BINARY -> ((BytesVector) base).bytes(at);
      case DATE -> LocalDate.ofEpochDay(((IntVector) base).values[at]);
      case TIMESTAMP -> dateTime(((LongVector) base).values[at]);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> interval(type, base.integerAt(at));
      case ARRAY -> list(type.child(0), (ArrayVector) base, at);
      case MAP -> map(type, (ArrayVector) base, at);
      case STRUCT -> struct(type.fields(), (StructVector) base, at);
    };
  }

  /** Stores a value that fits {@code type}, in a row that was not set since the last reset. */
  public static void set(DataType type, FlatVector vector, int row, @Nullable Object value) {
    if (value == null) {
      vector.setNull(row);
      return;
    }
    switch (type.kind()) {
      case VOID -> vector.setNull(row);
      case BOOLEAN -> ((IntVector) vector).values[row] = (Boolean) value ? 1 : 0;
      case TINYINT, SMALLINT, INT -> ((IntVector) vector).values[row] = ((Number) value).intValue();
      case BIGINT -> ((LongVector) vector).values[row] = ((Number) value).longValue();
      case FLOAT, DOUBLE -> ((DoubleVector) vector).values[row] = ((Number) value).doubleValue();
      case DECIMAL -> setDecimal(vector, row, ((BigDecimal) value).setScale(type.scale()));
      case CHAR, VARCHAR, STRING -> ((BytesVector) vector).set(row, (String) value);
      case BINARY -> ((BytesVector) vector).set(row, (byte[]) value);
      case DATE ->
          ((IntVector) vector).values[row] = Math.toIntExact(((LocalDate) value).toEpochDay());
      case TIMESTAMP -> ((LongVector) vector).values[row] = micros((LocalDateTime) value);
      case YEAR_MONTH_INTERVAL -> ((IntVector) vector).values[row] = Math.toIntExact(count(value));
      case DAY_TIME_INTERVAL -> ((LongVector) vector).values[row] = count(value);
      case ARRAY -> setList(type.child(0), (ArrayVector) vector, row, (List<?>) value);
      case MAP -> setMap(type, (ArrayVector) vector, row, (Map<?, ?>) value);
      case STRUCT -> setStruct(type.fields(), (StructVector) vector, row, (Map<?, ?>) value);
    }
  }

  /** A vector of the given values. */
  public static FlatVector vector(DataType type, List<? extends @Nullable Object> values) {
    FlatVector vector = FlatVector.create(type, values.size());
    for (int row = 0; row < values.size(); row++) {
      set(type, vector, row, values.get(row));
    }
    return vector;
  }

  public static DictionaryVector constant(DataType type, @Nullable Object value) {
    FlatVector vector = FlatVector.create(type, 1);
    set(type, vector, 0, value);
    return DictionaryVector.constant(vector);
  }

  public static BigDecimal decimal(FlatVector vector, int row, int scale) {
    if (vector instanceof WideDecimalVector wide) {
      return wide.fitsLong(row)
          ? BigDecimal.valueOf(wide.low[row], scale)
          : new BigDecimal(wide.get(row), scale);
    }
    return BigDecimal.valueOf(((LongVector) vector).values[row], scale);
  }

  /** Stores a decimal that already has the vector's scale, and fits its precision. */
  public static void setDecimal(FlatVector vector, int row, BigDecimal value) {
    if (vector instanceof WideDecimalVector wide) {
      wide.set(row, value.unscaledValue());
    } else {
      ((LongVector) vector).values[row] = value.unscaledValue().longValue();
    }
  }

  public static LocalDateTime dateTime(long micros) {
    int nanos = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
    return LocalDateTime.ofEpochSecond(
        Math.floorDiv(micros, MICROS_PER_SECOND), nanos, ZoneOffset.UTC);
  }

  public static long micros(LocalDateTime time) {
    return Math.addExact(
        Math.multiplyExact(time.toEpochSecond(ZoneOffset.UTC), MICROS_PER_SECOND),
        time.get(ChronoField.MICRO_OF_SECOND));
  }

  /** The Period of so many months, or the Duration of so many microseconds. */
  public static Object interval(DataType type, long count) {
    return type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL
        ? Period.ofMonths((int) count).normalized()
        : Duration.of(count, ChronoUnit.MICROS);
  }

  /** The months of a Period, or the microseconds of a Duration. */
  public static long count(Object interval) {
    if (interval instanceof Duration time) {
      // The whole seconds of the least Duration are one too many for a long of microseconds.
      long carry = time.isNegative() ? 1 : 0;
      return Math.addExact(
          Math.multiplyExact(time.toSeconds() + carry, MICROS_PER_SECOND),
          time.toNanosPart() / 1000 - carry * MICROS_PER_SECOND);
    }
    return ((Period) interval).toTotalMonths();
  }

  private static List<@Nullable Object> list(DataType element, ArrayVector arrays, int row) {
    List<@Nullable Object> list = new ArrayList<>(arrays.lengths[row]);
    for (int i = 0; i < arrays.lengths[row]; i++) {
      list.add(get(element, arrays.elements, arrays.starts[row] + i));
    }
    return list;
  }

  private static Map<@Nullable Object, @Nullable Object> map(
      DataType type, ArrayVector maps, int row) {
    FlatVector[] entry = ((StructVector) maps.elements).fields;
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = maps.starts[row]; i < maps.starts[row] + maps.lengths[row]; i++) {
      map.put(get(type.child(0), entry[0], i), get(type.child(1), entry[1], i));
    }
    return map;
  }

  private static Map<String, @Nullable Object> struct(
      List<Field> fields, StructVector structs, int row) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      struct.put(fields.get(i).name(), get(fields.get(i).type(), structs.fields[i], row));
    }
    return struct;
  }

  private static void setList(DataType element, ArrayVector arrays, int row, List<?> list) {
    int at = arrays.allocate(row, list.size());
    for (Object value : list) {
      set(element, arrays.elements, at++, value);
    }
  }

  private static void setMap(DataType type, ArrayVector maps, int row, Map<?, ?> map) {
    int at = maps.allocate(row, map.size());
    FlatVector[] entry = ((StructVector) maps.elements).fields;
    for (Map.Entry<?, ?> pair : map.entrySet()) {
      set(type.child(0), entry[0], at, pair.getKey());
      set(type.child(1), entry[1], at++, pair.getValue());
    }
  }

  private static void setStruct(
      List<Field> fields, StructVector structs, int row, Map<?, ?> struct) {
    for (int i = 0; i < fields.size(); i++) {
      set(fields.get(i).type(), structs.fields[i], row, struct.get(fields.get(i).name()));
    }
  }
}
