package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.DATE;
import static io.forager.catalog.DataType.DOUBLE;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.catalog.DataType.TIMESTAMP;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds dates and times on the calendar. */
final class CalendarFunctions {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final double SECONDS_PER_LONG_MONTH = 31.0 * SECONDS_PER_DAY;
  private static final double EIGHT_PLACES = 1e8;
  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;

  private CalendarFunctions() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "date_trunc",
            "unit, timestamp",
            "The start of the 'year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second' or 'millisecond'.")
        .overload(TIMESTAMP, List.of(STRING, TIMESTAMP), CalendarFunctions::truncateTime);
    functions
        .declare(
            "trunc",
            "date, unit",
            "The first day of the 'year', 'quarter', 'month' or 'week'. As in Hive, it also cuts a number to so many places.")
        .binder(1, 2, CalendarFunctions::bindNumber)
        .overload(
            DATE,
            List.of(DATE, STRING),
            row -> row.set(firstDay(DateFunctions.date(row), lowerCase(row, 1))));
    functions
        .declare("last_day", "date", "The last day of the month.")
        .overload(
            DATE,
            List.of(DATE),
            row -> row.set(DateFunctions.date(row).with(TemporalAdjusters.lastDayOfMonth())));
    functions
        .declare(
            "next_day",
            "date, weekday",
            "The first later date on a weekday, such as 'MO', 'Mon' or 'Monday'.")
        .overload(
            DATE,
            List.of(DATE, STRING),
            row ->
                row.set(
                    DateFunctions.date(row)
                        .with(
                            TemporalAdjusters.next(
                                row.derive(1, DayOfWeek.class, CalendarFunctions::weekday)))));
    functions
        .declare(
            "months_between",
            "end, start[, rounded]",
            "The months from start to end. Their fraction takes a month as 31 days, and is rounded to 8 places unless told not to.")
        .defaults(true)
        .overload(DOUBLE, List.of(TIMESTAMP, TIMESTAMP, BOOLEAN), CalendarFunctions::monthsBetween);
    functions
        .declare("dayname", "date", "The weekday's three letters.")
        .overload(
            STRING,
            List.of(DATE),
            row ->
                row.setString(
                    DateFunctions.date(row)
                        .getDayOfWeek()
                        .getDisplayName(TextStyle.SHORT, Locale.US)));
    functions
        .declare("monthname", "date", "The month's three letters.")
        .overload(
            STRING,
            List.of(DATE),
            row ->
                row.setString(
                    DateFunctions.date(row).getMonth().getDisplayName(TextStyle.SHORT, Locale.US)));
    functions
        .declare("make_date", "year, month, day", "A date from its fields.")
        .overload(
            DATE,
            List.of(INT, INT, INT),
            row -> row.set(LocalDate.of(row.getInt(0), row.getInt(1), row.getInt(2))));
    String fields = "year, month, day, hour, minute, seconds[, zone]";
    maker(
        functions.declare(
            "make_timestamp make_timestamp_ltz make_timestamp_ntz",
            fields,
            "A timestamp from its fields."));
    maker(
        functions
            .declare("try_make_timestamp", fields, "As make_timestamp, but NULL where that fails.")
            .mode(Mode.LENIENT));
  }

  private static @Nullable Expr bindNumber(Exprs exprs, List<Expr> given) {
    Expr number = given.get(0);
    if (!number.type().isNumeric()) {
      return null;
    }
    Expr places = given.size() > 1 ? exprs.coerce(given.get(1), INT) : exprs.literal(0);
    return Builtin.of("trunc_number", Mode.STRICT, CalendarFunctions::cut)
        .call(number.type(), List.of(number, places));
  }

  private static void cut(Row row) {
    if (row.type(0).isFloating() && !Double.isFinite(row.getDouble(0))) {
      row.setDouble(row.getDouble(0));
      return;
    }
    BigDecimal value = new BigDecimal(String.valueOf(row.get(0)));
    // More places than the value has on either side change nothing, and would take long.
    int places =
        Math.max(value.scale() - value.precision(), Math.min(value.scale(), row.getInt(1)));
    row.set(value.setScale(places, RoundingMode.DOWN));
  }

  private static void maker(Declaration declaration) {
    DataType seconds = DataType.decimal(16, 6);
    declaration
        .overload(
            TIMESTAMP,
            List.of(INT, INT, INT, INT, INT, seconds),
            row -> makeTimestamp(row, row.zone()))
        .overload(
            TIMESTAMP,
            List.of(INT, INT, INT, INT, INT, seconds, STRING),
            row -> makeTimestamp(row, Zones.of(row, 6)));
  }

  /** Second 60, a leap second, is the start of the next minute. */
  private static void makeTimestamp(Row row, ZoneId zone) {
    if (row.getLong(5) < 0 || row.getLong(5) > MICROS_PER_MINUTE) {
      throw new IllegalArgumentException("the seconds must be from 0 to 60");
    }
    long minute =
        Values.micros(
            LocalDateTime.of(
                row.getInt(0), row.getInt(1), row.getInt(2), row.getInt(3), row.getInt(4)));
    row.setLong(
        Zones.toWallClock(
            Zones.toInstant(Math.addExact(minute, row.getLong(5)), zone), row.zone()));
  }

  private static String lowerCase(Row row, int argument) {
    return row.derive(argument, String.class, text -> text.toLowerCase(Locale.ROOT));
  }

  private static @Nullable LocalDate firstDay(LocalDate date, String unit) {
    return switch (unit) {
      case "year", "yyyy", "yy" -> date.withDayOfYear(1);
      case "quarter" -> LocalDate.of(date.getYear(), date.getMonth().firstMonthOfQuarter(), 1);
      case "month", "mon", "mm" -> date.withDayOfMonth(1);
      case "week" -> date.with(DayOfWeek.MONDAY);
      default -> null;
    };
  }

  private static void truncateTime(Row row) {
    String unit = lowerCase(row, 0);
    long micros = row.getLong(1);
    long size =
        switch (unit) {
          case "day", "dd" -> Values.MICROS_PER_DAY;
          case "hour" -> 60 * MICROS_PER_MINUTE;
          case "minute" -> MICROS_PER_MINUTE;
          case "second" -> Values.MICROS_PER_SECOND;
          case "millisecond" -> 1000;
          case "microsecond" -> 1;
          default -> 0;
        };
    if (size > 0) {
      row.setLong(micros - Math.floorMod(micros, size));
    } else {
      LocalDate first = firstDay(row.day((int) Math.floorDiv(micros, Values.MICROS_PER_DAY)), unit);
      if (first == null) {
        row.setNull();
      } else {
        row.setLong(Math.multiplyExact(first.toEpochDay(), Values.MICROS_PER_DAY));
      }
    }
  }

  private static DayOfWeek weekday(String text) {
    String name = text.toUpperCase(Locale.ROOT);
    for (DayOfWeek day : DayOfWeek.values()) {
      if (day.name().equals(name)
          || ((name.length() == 2 || name.length() == 3) && day.name().startsWith(name))) {
        return day;
      }
    }
    throw new IllegalArgumentException("'" + text + "' is not a weekday");
  }

  private static void monthsBetween(Row row) {
    LocalDateTime end = Values.dateTime(row.getLong(0));
    LocalDateTime start = Values.dateTime(row.getLong(1));
    double months =
        (double)
            (end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH));
    if (end.getDayOfMonth() != start.getDayOfMonth() && !(endsMonth(end) && endsMonth(start))) {
      months +=
          (secondOfMonth(end, row.zone()) - secondOfMonth(start, row.zone()))
              / SECONDS_PER_LONG_MONTH;
    }
    row.setDouble(row.getBoolean(2) ? Math.round(months * EIGHT_PLACES) / EIGHT_PLACES : months);
  }

  private static boolean endsMonth(LocalDateTime time) {
    return time.getDayOfMonth() == time.toLocalDate().lengthOfMonth();
  }

  private static long secondOfMonth(LocalDateTime time, ZoneId zone) {
    return time.getDayOfMonth() * SECONDS_PER_DAY
        + ChronoUnit.SECONDS.between(time.toLocalDate().atStartOfDay(zone), time.atZone(zone));
  }
}
