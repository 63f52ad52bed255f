package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DAY_TO_SECOND;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.TINYINT;
import static io.forager.catalog.DataType.YEAR_TO_MONTH;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.IntervalText;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Makes intervals, takes them apart, and casts them. */
public final class IntervalFunctions {
  private static final DataType SECONDS = DataType.decimal(18, 6);
  private static final int MOST_WINDOWS = 10_000;
  private static final int DAY = DAY_TO_SECOND.precision();
  private static final int SECOND = DAY_TO_SECOND.scale();

  /** Months and time together, which no type holds. Its arguments are the two intervals. */
  private enum Mixed implements ScalarFunction {
    make_interval;

    @Override
    public boolean isDeterministic() {
      return false;
    }

    @Override
    public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "make_interval is supported only where it is added to or subtracted from a date or"
              + " timestamp; make_ym_interval and make_dt_interval give values");
    }
  }

  private IntervalFunctions() {}

  static void declare(Functions functions) {
    functions
        .declare("make_ym_interval", "[years[, months]]", "An interval of years and months.")
        .defaults(0, 0)
        .overload(
            YEAR_TO_MONTH,
            List.of(INT, INT),
            row -> Arithmetic.setInteger(row, row.getLong(0) * 12 + row.getLong(1)));
    functions
        .declare(
            "make_dt_interval",
            "[days[, hours[, minutes[, seconds]]]]",
            "An interval of days and time.")
        .defaults(0, 0, 0, 0)
        .overload(DAY_TO_SECOND, List.of(INT, INT, INT, SECONDS), IntervalFunctions::makeDayTime);
    functions
        .declare(
            "make_interval",
            "[years[, months[, weeks[, days[, hours[, minutes[, seconds]]]]]]]",
            "An interval of any units, only to be added to or subtracted from a date or timestamp.")
        .binder(0, 7, IntervalFunctions::bindMixed);
    Declaration windows =
        functions.declare(
            "time_windows",
            "timestamp, length[, slide[, offset]]",
            "The spans (start, end) of a length that hold a time. One starts every slide, from an offset after 1970 began in UTC.");
    windows.generic(2, 4, IntervalFunctions::typeWindows, IntervalFunctions::windows);
  }

  static boolean isMixed(Expr value) {
    return value instanceof Expr.Call call && call.function() == Mixed.make_interval;
  }

  /** The type of an interval's kind that has all its fields. */
  public static DataType widest(DataType interval) {
    return interval.kind() == Kind.YEAR_MONTH_INTERVAL ? YEAR_TO_MONTH : DAY_TO_SECOND;
  }

  /** An interval's months or microseconds, as a BIGINT. */
  public static Expr count(Expr interval) {
    return Builtin.of("interval_count", Mode.STRICT, row -> row.setLong(row.getLong(0)))
        .call(BIGINT, List.of(interval));
  }

  /** The interval of a BIGINT of months or microseconds. */
  public static Expr ofCount(Expr count, DataType type, boolean lenient) {
    return Builtin.of(
            lenient ? "try_interval_of" : "interval_of",
            lenient ? Mode.LENIENT : Mode.STRICT,
            row -> Arithmetic.setInteger(row, row.getLong(0)))
        .call(type, List.of(count));
  }

  /** Lets a function of numbers take intervals of one kind as its first arguments. */
  static Declaration.Binder onCounts(String function, int intervals) {
    return (exprs, given) -> {
      List<Expr> counted = new ArrayList<>(given);
      for (int i = 0; i < intervals; i++) {
        DataType type = given.get(i).type();
        if (!type.isInterval() || type.kind() != given.get(0).type().kind()) {
          return null;
        }
        counted.set(i, count(given.get(i)));
      }
      return exprs.fold(exprs.call(function, counted));
    };
  }

  /** One of an interval's fields, without what the larger ones take. */
  static Expr extract(String name, Expr interval) {
    int field = DataType.INTERVAL_FIELDS.indexOf(name);
    if (field < interval.type().precision() || field > interval.type().scale()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "An " + interval.type() + " has no field " + name);
    }
    boolean largest = field == widest(interval.type()).precision();
    long divisor = field == SECOND ? 1 : IntervalText.size(field);
    return Builtin.of(
            "interval_" + name,
            Mode.STRICT,
            row ->
                row.setLong(
                    (largest ? row.getLong(0) : row.getLong(0) % IntervalText.size(field - 1))
                        / divisor))
        .call(
            largest ? INT : field == SECOND ? DataType.decimal(8, 6) : TINYINT, List.of(interval));
  }

  /** Between intervals and numbers, which count the interval's last field. */
  static RowFunction cast(DataType from, DataType to) {
    if (to.isInterval()) {
      long unit = IntervalText.size(to.scale());
      long finest = to.scale() == SECOND ? 1 : unit;
      if (from.isInterval()) {
        return row -> row.setLong(row.getLong(0) - row.getLong(0) % finest);
      }
      return row -> {
        BigDecimal amount =
            from.isDecimal() ? row.getDecimal(0) : BigDecimal.valueOf(row.getLong(0));
        BigDecimal count = amount.multiply(BigDecimal.valueOf(unit));
        long rounded = count.setScale(0, RoundingMode.HALF_UP).longValueExact();
        Arithmetic.setInteger(row, rounded - rounded % finest);
      };
    }
    long unit = IntervalText.size(from.scale());
    if (to.isIntegral()) {
      return row -> Arithmetic.setInteger(row, row.getLong(0) / unit);
    }
    return row ->
        row.setDecimal(
            from.scale() == SECOND
                ? BigDecimal.valueOf(row.getLong(0), SECONDS.scale())
                : BigDecimal.valueOf(row.getLong(0) / unit));
  }

  private static void makeDayTime(Row row) {
    long micros = row.getLong(SECOND - DAY);
    for (int field = DAY; field < SECOND; field++) {
      micros =
          Math.addExact(
              micros, Math.multiplyExact(row.getLong(field - DAY), IntervalText.size(field)));
    }
    row.setLong(micros);
  }

  private static DataType typeWindows(Arguments call) {
    DataType time = call.coerce(0, DataType.TIMESTAMP);
    call.coerceFrom(1, DAY_TO_SECOND);
    return DataType.array(
        DataType.struct(List.of(new Field("start", time), new Field("end", time))));
  }

  private static void windows(Row row) {
    long length = row.getLong(1);
    long slide = row.argumentCount() > 2 ? row.getLong(2) : length;
    long offset = row.argumentCount() > 3 ? row.getLong(3) : 0;
    if (slide <= 0 || slide > length || length / slide > MOST_WINDOWS) {
      throw new IllegalArgumentException(
          "the slide must be from the length down to 1/" + MOST_WINDOWS + " of it");
    }
    long instant = Zones.toInstant(row.getLong(0), row.zone());
    List<Map<String, LocalDateTime>> spans = new ArrayList<>();
    for (long start = instant - Math.floorMod(instant - offset, slide);
        Math.addExact(start, length) > instant;
        start -= slide) {
      spans.add(
          Map.of(
              "start", Values.dateTime(Zones.toWallClock(start, row.zone())),
              "end", Values.dateTime(Zones.toWallClock(start + length, row.zone()))));
    }
    row.setList(spans);
  }

  private static Expr bindMixed(Exprs exprs, List<Expr> given) {
    List<Expr> all = new ArrayList<>(given);
    all.addAll(Collections.nCopies(7 - given.size(), exprs.literal(0)));
    Expr weeks = exprs.call("*", all.get(2), exprs.literal(7));
    all.set(3, exprs.call("+", weeks, all.get(3)));
    return new Expr.Call(
        Mixed.make_interval,
        List.of(
            exprs.call("make_ym_interval", all.subList(0, 2)),
            exprs.call("make_dt_interval", all.subList(3, 7))),
        DataType.VOID);
  }
}
