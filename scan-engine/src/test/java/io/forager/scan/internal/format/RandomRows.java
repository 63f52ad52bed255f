package io.forager.scan.internal.format;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;

/** Rows whose columns change between constant, rising, narrow, spiky and random stretches. */
public final class RandomRows {
  private RandomRows() {}

  public static List<List<Object>> of(DataType struct, int count, Random random) {
    List<Supplier<Object>> columns = fields(struct, random);
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      rows.add(columns.stream().map(Supplier::get).toList());
    }
    return rows;
  }

  private static List<Supplier<Object>> fields(DataType type, Random random) {
    return type.fields().stream().map(field -> nullable(field.type(), random)).toList();
  }

  private static Supplier<Object> nullable(DataType type, Random random) {
    double nulls = new double[] {0, 0, 0.0002, 0.1, 0.9}[random.nextInt(5)];
    Supplier<Object> values = values(type, random);
    return () -> random.nextDouble() < nulls ? null : values.get();
  }

  private static Supplier<Object> values(DataType type, Random random) {
    Numbers numbers = new Numbers(random);
    List<Supplier<Object>> children = fields(type, random);
    long distinct = random.nextBoolean() ? 1 + random.nextInt(300) : Long.MAX_VALUE;
    return switch (type.kind()) {
      case VOID, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> () -> null;
      case BOOLEAN -> () -> (numbers.next() & 1) == 0;
      case TINYINT -> () -> (byte) numbers.next();
      case SMALLINT -> () -> (short) numbers.next();
      case INT -> () -> (int) numbers.next();
      case BIGINT -> numbers::next;
      case FLOAT -> () -> numbers.next() / 8f;
      case DOUBLE -> () -> numbers.next() / 7.0;
      case DECIMAL -> () -> decimal(type, numbers.next());
      case CHAR, VARCHAR, STRING -> () -> text(numbers.next() % distinct);
      case BINARY -> () -> text(numbers.next()).getBytes(StandardCharsets.UTF_16BE);
      case DATE -> () -> LocalDate.ofEpochDay(numbers.next() % 100_000);
      case TIMESTAMP -> () -> timestamp(numbers.next());
      case ARRAY -> () -> list(children.get(0), (int) (numbers.next() & 3));
      case MAP -> {
        Supplier<Object> keys = values(type.child(0), random);
        yield () -> map(keys, children.get(1), random.nextInt(4));
      }
      case STRUCT -> () -> struct(type.fields(), children);
    };
  }

  private static BigDecimal decimal(DataType type, long number) {
    BigInteger digits = BigInteger.valueOf(number).pow(type.precision() > 18 ? 3 : 1);
    return new BigDecimal(digits.remainder(BigInteger.TEN.pow(type.precision())), type.scale());
  }

  private static String text(long number) {
    return number % 11 == 0 ? "" : (number % 3 == 0 ? "é" : "v") + number;
  }

  /** Never in the last second of 1969, which ORC cannot store with a fraction. */
  private static LocalDateTime timestamp(long number) {
    return LocalDateTime.of(1980, 1, 1, 12, 0)
        .plusDays(number % 20_000)
        .plusNanos(Math.floorMod(number, 1_000_000) * 1000L);
  }

  private static List<Object> list(Supplier<Object> elements, int length) {
    List<Object> list = new ArrayList<>();
    while (list.size() < length) {
      list.add(elements.get());
    }
    return list;
  }

  private static Map<Object, Object> map(Supplier<Object> keys, Supplier<Object> values, int size) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      map.put(keys.get(), values.get());
    }
    return map;
  }

  private static Map<String, Object> struct(List<Field> fields, List<Supplier<Object>> values) {
    Map<String, Object> struct = new LinkedHashMap<>();
    for (int i = 0; i < fields.size(); i++) {
      struct.put(fields.get(i).name(), values.get(i).get());
    }
    return struct;
  }

  private static final class Numbers {
    private final Random random;
    private int left;
    private int shape;
    private int bits;
    private long last;

    Numbers(Random random) {
      this.random = random;
    }

    long next() {
      if (left-- == 0) {
        left = random.nextInt(random.nextBoolean() ? 12 : 1500);
        shape = random.nextInt(7);
        bits = 1 + random.nextInt(random.nextBoolean() ? 10 : 64);
        last = signed(bits);
      }
      return switch (shape) {
        case 0 -> last;
        case 1 -> last += bits - 5;
        case 2 -> last += random.nextInt(bits * 3);
        case 3 -> last -= 1 + random.nextInt(bits);
        case 4 -> random.nextInt(40) == 0 ? random.nextLong() >>> 20 : signed(5);
        case 5 -> {
          last = random.nextInt(3) == 0 ? signed(bits) : last;
          yield last;
        }
        default -> signed(bits);
      };
    }

    private long signed(int width) {
      return random.nextLong() >> -width;
    }
  }
}
