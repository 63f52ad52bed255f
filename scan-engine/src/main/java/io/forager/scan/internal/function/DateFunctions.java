package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DATE;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.catalog.DataType.TIMESTAMP;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The fields of dates and timestamps, and arithmetic on them. */
final class DateFunctions {
  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;
  private static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;

  private DateFunctions() {}

  static void declare(Functions functions) {
    field(functions, "year", "The year.", DATE, row -> row.setInt(date(row).getYear()));
    field(
        functions,
        "quarter",
        "The quarter, 1 to 4.",
        DATE,
        row -> row.setInt((date(row).getMonthValue() + 2) / 3));
    field(
        functions,
        "month",
        "The month, 1 to 12.",
        DATE,
        row -> row.setInt(date(row).getMonthValue()));
    field(
        functions,
        "day dayofmonth",
        "The day of the month.",
        DATE,
        row -> row.setInt(date(row).getDayOfMonth()));
    field(
        functions,
        "dayofyear",
        "The day of the year.",
        DATE,
        row -> row.setInt(date(row).getDayOfYear()));
    field(
        functions,
        "dayofweek",
        "1 for Sunday to 7 for Saturday.",
        DATE,
        row -> row.setInt(date(row).getDayOfWeek().getValue() % 7 + 1));
    field(
        functions,
        "weekday",
        "0 for Monday to 6 for Sunday.",
        DATE,
        row -> row.setInt(date(row).getDayOfWeek().getValue() - 1));
    field(
        functions,
        "weekofyear",
        "The ISO week.",
        DATE,
        row -> row.setInt(date(row).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)));
    field(
        functions,
        "yearofweek",
        "The year of the ISO week.",
        DATE,
        row -> row.setInt(date(row).get(IsoFields.WEEK_BASED_YEAR)));
    field(
        functions,
        "hour",
        "The hour, 0 to 23.",
        TIMESTAMP,
        row -> row.setLong(Math.floorMod(row.getLong(0), Values.MICROS_PER_DAY) / MICROS_PER_HOUR));
    field(
        functions,
        "minute",
        "The minute.",
        TIMESTAMP,
        row -> row.setLong(Math.floorMod(row.getLong(0), MICROS_PER_HOUR) / MICROS_PER_MINUTE));
    field(
        functions,
        "second",
        "The whole second.",
        TIMESTAMP,
        row ->
            row.setLong(
                Math.floorMod(row.getLong(0), MICROS_PER_MINUTE) / Values.MICROS_PER_SECOND));
    functions
        .declare(
            "date_part datepart",
            "field, x",
            "The named field of a date, timestamp or interval, as EXTRACT gives it.")
        .binder(2, 2, DateFunctions::bindPart);
    functions
        .declare("date_add dateadd", "date, days", "The date so many days later.")
        .overload(
            DATE,
            List.of(DATE, INT),
            row -> row.setInt(Math.addExact(row.getInt(0), row.getInt(1))));
    functions
        .declare("date_sub", "date, days", "The date so many days earlier.")
        .overload(
            DATE,
            List.of(DATE, INT),
            row -> row.setInt(Math.subtractExact(row.getInt(0), row.getInt(1))));
    functions
        .declare("datediff date_diff", "end, start", "The days from start to end.")
        .overload(
            INT,
            List.of(DATE, DATE),
            row -> row.setInt(Math.subtractExact(row.getInt(0), row.getInt(1))));
    functions
        .declare(
            "add_months",
            "date, months",
            "The date so many months later, or that month's last day.")
        .overload(
            DATE,
            List.of(DATE, INT),
            row -> row.setInt(Math.toIntExact(date(row).plusMonths(row.getInt(1)).toEpochDay())));
    functions
        .declare("timestampadd", "unit, amount, timestamp", "The timestamp so many units later.")
        .overload(TIMESTAMP, List.of(STRING, BIGINT, TIMESTAMP), DateFunctions::add);
    functions
        .declare("timestampdiff", "unit, start, end", "The whole units from start to end.")
        .overload(
            BIGINT,
            List.of(STRING, TIMESTAMP, TIMESTAMP),
            row -> row.setLong(time(row, 1).until(time(row, 2), unit(row))));
  }

  private static void field(
      Functions functions, String names, String description, DataType input, RowFunction function) {
    functions.declare(names, input.toString(), description).overload(INT, List.of(input), function);
  }

  private static @Nullable Expr bindPart(Exprs exprs, List<Expr> arguments) {
    Expr input = arguments.get(1);
    if (!(arguments.get(0) instanceof Expr.Literal literal)) {
      return null;
    }
    if (!(literal.value() instanceof String given)) {
      return literal.value() == null ? new Expr.Literal(null, DataType.DOUBLE) : null;
    }
    String field = fieldName(given.toLowerCase(Locale.ROOT));
    if (input.type().isInterval()) {
      return IntervalFunctions.extract(field, input);
    }
    return switch (field) {
      case "year", "yearofweek", "quarter", "month", "day", "dayofweek", "hour", "minute" ->
          exprs.call(field, input);
      case "week" -> exprs.call("weekofyear", input);
      case "dayofweek_iso", "dow_iso" ->
          exprs.call("+", exprs.call("weekday", input), exprs.literal(1));
      case "doy" -> exprs.call("dayofyear", input);
      case "second" ->
          Builtin.of(
                  "seconds_with_fraction",
                  Mode.STRICT,
                  row ->
                      Decimals.set(
                          row.result(),
                          row.resultIndex(),
                          Math.floorMod(row.getLong(0), MICROS_PER_MINUTE)))
              .call(DataType.decimal(8, 6), List.of(exprs.coerce(input, TIMESTAMP)));
      default ->
          throw new ForagerException(
              ErrorCode.INVALID_ARGUMENT, "'" + field + "' is not a field of a date or timestamp");
    };
  }

  private static String fieldName(String synonym) {
    return switch (synonym) {
      case "years", "y", "yr", "yrs" -> "year";
      case "qtr" -> "quarter";
      case "months", "mon", "mons" -> "month";
      case "weeks", "w" -> "week";
      case "days", "d" -> "day";
      case "dow" -> "dayofweek";
      case "hours", "h", "hr", "hrs" -> "hour";
      case "minutes", "m", "min", "mins" -> "minute";
      case "seconds", "s", "sec", "secs" -> "second";
      default -> synonym;
    };
  }

  /** Days and longer units are added on the calendar, and shorter ones as time that passes. */
  private static void add(Row row) {
    TemporalUnit unit = unit(row);
    long amount = row.getLong(1);
    ZonedDateTime start = time(row, 2).atZone(row.zone());
    // Java adds quarters as years and then months, which loses February 29.
    ZonedDateTime end =
        unit == IsoFields.QUARTER_YEARS
            ? start.plusMonths(Math.multiplyExact(amount, 3))
            : start.plus(amount, unit);
    row.set(end.toLocalDateTime());
  }

  static LocalDate date(Row row) {
    return row.day(row.getInt(0));
  }

  private static LocalDateTime time(Row row, int argument) {
    return Values.dateTime(row.getLong(argument));
  }

  private static TemporalUnit unit(Row row) {
    return row.derive(
        0,
        TemporalUnit.class,
        name ->
            switch (name.toLowerCase(Locale.ROOT)) {
              case "year" -> ChronoUnit.YEARS;
              case "quarter" -> IsoFields.QUARTER_YEARS;
              case "month" -> ChronoUnit.MONTHS;
              case "week" -> ChronoUnit.WEEKS;
              case "day", "dayofyear" -> ChronoUnit.DAYS;
              case "hour" -> ChronoUnit.HOURS;
              case "minute" -> ChronoUnit.MINUTES;
              case "second" -> ChronoUnit.SECONDS;
              case "millisecond" -> ChronoUnit.MILLIS;
              case "microsecond" -> ChronoUnit.MICROS;
              default -> throw new IllegalArgumentException("'" + name + "' is not a unit of time");
            });
  }
}
