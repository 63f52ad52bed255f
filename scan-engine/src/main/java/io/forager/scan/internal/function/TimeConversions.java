package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DATE;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.catalog.DataType.TIMESTAMP;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Values;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Converts dates and timestamps to and from text, Unix time and other zones. */
public final class TimeConversions {
  private static final String USUAL_PATTERN = "yyyy-MM-dd HH:mm:ss";
  private static final long MICROS_PER_MILLI = 1000;

  private TimeConversions() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "date_format",
            "timestamp, pattern",
            "The timestamp as text, in a pattern such as 'yyyy-MM-dd HH:mm:ss'.")
        .overload(
            STRING, List.of(TIMESTAMP, STRING), row -> TimePattern.format(row, row.getLong(0)));
    functions
        .declare(
            "to_char to_varchar",
            "x, pattern",
            "A date or timestamp as date_format spells it, a number in a pattern of to_number, or bytes as 'base64', 'hex' or 'utf-8'.")
        .built(2, 2, TimeConversions::bindToChar);
    functions
        .declare("from_unixtime", "seconds[, pattern]", "Seconds since 1970 as text.")
        .defaults(USUAL_PATTERN)
        .overload(
            STRING,
            List.of(BIGINT, STRING),
            row ->
                TimePattern.format(
                    row,
                    Zones.toWallClock(
                        Math.multiplyExact(row.getLong(0), Values.MICROS_PER_SECOND), row.zone())));
    parser(functions, "to_date", "try_to_date", DATE, "A date from a timestamp, or from text.");
    parser(
        functions,
        "to_timestamp to_timestamp_ltz",
        "try_to_timestamp",
        TIMESTAMP,
        "A timestamp from text.");
    parser(
        functions,
        "unix_timestamp to_unix_timestamp",
        "try_to_unix_timestamp",
        BIGINT,
        "The seconds since 1970 of a date, a timestamp, or text.");
    unit(functions, "seconds", Values.MICROS_PER_SECOND)
        .binder(
            1,
            1,
            (exprs, given) ->
                given.get(0).type().isNumeric() && !given.get(0).type().isIntegral()
                    ? exprs.cast(given.get(0), TIMESTAMP, false)
                    : null);
    unit(functions, "millis", MICROS_PER_MILLI);
    unit(functions, "micros", 1);
    functions
        .declare("unix_date", "date", "The days since 1970.")
        .overload(INT, List.of(DATE), row -> row.setInt(row.getInt(0)));
    functions
        .declare("date_from_unix_date", "days", "The date so many days after 1970 began.")
        .overload(DATE, List.of(INT), row -> row.setInt(row.getInt(0)));
    functions
        .declare(
            "to_timestamp_ntz", "x[, pattern]", "As to_timestamp, but ignoring a zone in the text.")
        .overload(
            TIMESTAMP, List.of(STRING, STRING), row -> row.setLong(TimePattern.parseLocal(row)))
        .binder(
            1,
            2,
            (exprs, given) ->
                given.size() == 1 || given.get(0).type().isTemporal()
                    ? exprs.call("to_timestamp", withoutZone(exprs, given.get(0)))
                    : null);
    declareZones(functions);
  }

  /** The text of a timestamp without a zone that ends it. Other values stay as they are. */
  public static Expr withoutZone(Exprs exprs, Expr value) {
    return value.type().isText()
        ? exprs.call(
            "regexp_replace",
            value,
            exprs.literal("(:\\d\\d?:\\d\\d?(\\.\\d*)?)\\s*[A-Za-z+-].*"),
            exprs.literal("$1"))
        : value;
  }

  private static Expr bindToChar(Arguments call) {
    if (call.type(0).isTemporal()) {
      return call.exprs().call("date_format", call.list());
    }
    if (!call.type(0).equals(DataType.BINARY)) {
      return NumberPattern.formatter(call);
    }
    String format = call.constantText(1).toLowerCase(Locale.ROOT);
    call.require(Set.of("base64", "hex", "utf-8").contains(format));
    return format.equals("utf-8")
        ? call.exprs().call("decode", call.list())
        : call.exprs().call(format, call.get(0));
  }

  private static void declareZones(Functions functions) {
    functions
        .declare(
            "from_utc_timestamp",
            "timestamp, zone",
            "What clocks in the zone show when those in UTC show the timestamp.")
        .overload(
            TIMESTAMP,
            List.of(TIMESTAMP, STRING),
            row -> setInstant(row, Zones.toWallClock(instant(row), Zones.of(row, 1))));
    functions
        .declare(
            "to_utc_timestamp",
            "timestamp, zone",
            "What clocks in UTC show when those in the zone show the timestamp.")
        .overload(
            TIMESTAMP,
            List.of(TIMESTAMP, STRING),
            row -> setInstant(row, Zones.toInstant(instant(row), Zones.of(row, 1))));
    functions
        .declare(
            "convert_timezone",
            "[from, ]to, timestamp",
            "A wall-clock time of one zone, by default the session's, in another.")
        .overload(
            TIMESTAMP,
            List.of(STRING, TIMESTAMP),
            row ->
                row.setLong(
                    Zones.toWallClock(
                        Zones.toInstant(row.getLong(1), row.zone()), Zones.of(row, 0))))
        .overload(
            TIMESTAMP,
            List.of(STRING, STRING, TIMESTAMP),
            row ->
                row.setLong(
                    Zones.toWallClock(
                        Zones.toInstant(row.getLong(2), Zones.of(row, 0)), Zones.of(row, 1))));
  }

  /** Declares both directions, and returns the function that makes a timestamp. */
  private static Declaration unit(Functions functions, String unit, long micros) {
    functions
        .declare("unix_" + unit, "timestamp", "The whole " + unit + " since 1970.")
        .overload(
            BIGINT, List.of(TIMESTAMP), row -> row.setLong(Math.floorDiv(instant(row), micros)));
    return functions
        .declare("timestamp_" + unit, unit, "The timestamp so many " + unit + " after 1970 began.")
        .overload(
            TIMESTAMP,
            List.of(BIGINT),
            row -> setInstant(row, Math.multiplyExact(row.getLong(0), micros)));
  }

  private static void parser(
      Functions functions, String names, String lenientName, DataType type, String description) {
    Declaration strict = functions.declare(names, "x[, pattern]", description);
    strict.binder(
        1, 2, (exprs, given) -> bindParser(exprs, strict.name(), Mode.STRICT, type, given));
    functions
        .declare(
            lenientName, "x[, pattern]", "As " + strict.name() + ", but NULL where that fails.")
        .binder(1, 2, (exprs, given) -> bindParser(exprs, lenientName, Mode.LENIENT, type, given));
  }

  private static Expr bindParser(
      Exprs exprs, String name, Mode mode, DataType type, List<Expr> arguments) {
    Expr value = arguments.get(0);
    boolean toSeconds = type.equals(BIGINT);
    if (!value.type().isTemporal() && (arguments.size() > 1 || toSeconds)) {
      Expr pattern =
          arguments.size() > 1
              ? exprs.coerce(arguments.get(1), STRING)
              : exprs.literal(USUAL_PATTERN);
      value =
          Builtin.of(name, mode, row -> row.setLong(TimePattern.parse(row)))
              .call(TIMESTAMP, List.of(exprs.coerce(value, STRING), pattern));
    } else if (type.equals(DATE) && value.type().isNumeric()) {
      value = exprs.coerce(value, STRING);
    }
    return exprs.fold(
        toSeconds
            ? exprs.call("unix_seconds", value)
            : exprs.cast(value, type, mode == Mode.LENIENT));
  }

  private static long instant(Row row) {
    return Zones.toInstant(row.getLong(0), row.zone());
  }

  private static void setInstant(Row row, long instant) {
    row.setLong(Zones.toWallClock(instant, row.zone()));
  }
}
