package io.forager.scan.internal.function;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.vector.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One of Spark's date and time patterns: java.time's, with y for the proleptic year. */
final class TimePattern {
  private static final Pattern PART = Pattern.compile("'[^']*+'?|([a-zA-Z])\\1*+|[^'a-zA-Z]++");
  private static final Pattern UNSUPPORTED = Pattern.compile("[YWwuecABnNp]+|[GMLEQq]{5,}|y{7,}");
  private static final Pattern NOT_FOR_PARSING = Pattern.compile("[EFQq]+");
  private static final int EPOCH_YEAR = 1970;
  private static final int HOURS_PER_HALF_DAY = 12;

  private final DateTimeFormatter formatter;
  private final @Nullable DigitPattern digits;

  private TimePattern(String pattern, boolean parses) {
    List<String> parts = PART.matcher(pattern).results().map(part -> part.group()).toList();
    digits = DigitPattern.of(parts);
    boolean hasEra = parts.stream().anyMatch(part -> part.startsWith("G"));
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder pending = new StringBuilder();
    for (String part : parts) {
      if (UNSUPPORTED.matcher(part).matches()
          || (parses && NOT_FOR_PARSING.matcher(part).matches())) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "The pattern '"
                + pattern
                + "' cannot have "
                + part
                + (part.startsWith("Y")
                    ? "; the year is y"
                    : part.matches("[uw]+") ? "; see weekday and weekofyear" : ""));
      }
      if (part.startsWith("S")) {
        // Straight after other digits, only a fixed width tells where the fraction starts.
        boolean anyWidth = parses && !pending.toString().endsWith("s");
        builder
            .appendPattern(pending.toString())
            .appendFraction(
                ChronoField.NANO_OF_SECOND, anyWidth ? 1 : part.length(), part.length(), false);
        pending.setLength(0);
      } else {
        pending.append(part.startsWith("y") && !hasEra ? part.replace('y', 'u') : part);
      }
    }
    formatter =
        builder
            .appendPattern(pending.toString())
            .toFormatter(Locale.US)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  /** A malformed pattern is an error even in a {@code try_} function. */
  static TimePattern of(String pattern, boolean parses) {
    try {
      return new TimePattern(pattern, parses);
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + pattern + "' is no pattern of a date or time: " + e.getMessage(),
          e);
    }
  }

  /** Sets a wall-clock time, spelled in the pattern of the second argument. */
  static void format(Row row, long wallClock) {
    TimePattern pattern = row.derive(1, TimePattern.class, text -> of(text, false));
    long shown = Zones.existing(wallClock, row.zone());
    if (pattern.digits == null || !pattern.digits.format(row, shown)) {
      row.setString(pattern.format(wallClock, row.zone()));
    }
  }

  String format(long wallClock, ZoneId zone) {
    return formatter.format(Values.dateTime(wallClock).atZone(zone));
  }

  /** The wall-clock time that the first argument spells in the pattern of the second. */
  static long parse(Row row) {
    TimePattern pattern = row.derive(1, TimePattern.class, text -> of(text, true));
    long micros =
        pattern.digits == null
            ? DigitPattern.DECLINED
            : pattern.digits.parse(row.data(0), row.start(0), row.length(0));
    return micros == DigitPattern.DECLINED
        ? pattern.parse(row.getString(0), row.zone())
        : Zones.existing(micros, row.zone());
  }

  /** The same, whatever zone the text names. */
  static long parseLocal(Row row) {
    TimePattern pattern = row.derive(1, TimePattern.class, text -> of(text, true));
    return wallClock(pattern.formatter.parse(row.getString(0)));
  }

  long parse(String text, ZoneId session) {
    TemporalAccessor fields = formatter.parse(text);
    ZoneId zone = fields.query(TemporalQueries.zone());
    return Zones.toWallClock(
        Zones.toInstant(wallClock(fields), zone == null ? session : zone), session);
  }

  private static long wallClock(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    LocalTime time = fields.query(TemporalQueries.localTime());
    return Values.micros(
        LocalDateTime.of(
            date == null ? partialDate(fields) : date, time == null ? partialTime(fields) : time));
  }

  private static LocalDate partialDate(TemporalAccessor fields) {
    int year = get(fields, ChronoField.YEAR, EPOCH_YEAR);
    LocalDate usual = LocalDate.ofYearDay(year, get(fields, ChronoField.DAY_OF_YEAR, 1));
    LocalDate date =
        LocalDate.of(
            year,
            get(fields, ChronoField.MONTH_OF_YEAR, usual.getMonthValue()),
            get(fields, ChronoField.DAY_OF_MONTH, usual.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(usual)) {
      throw new DateTimeException("the day of the year is not that day of the month");
    }
    return date;
  }

  private static LocalTime partialTime(TemporalAccessor fields) {
    int hour =
        get(fields, ChronoField.HOUR_OF_AMPM, 0)
            + HOURS_PER_HALF_DAY * get(fields, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        get(fields, ChronoField.HOUR_OF_DAY, hour),
        get(fields, ChronoField.MINUTE_OF_HOUR, 0),
        get(fields, ChronoField.SECOND_OF_MINUTE, 0),
        get(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int get(TemporalAccessor fields, ChronoField field, int otherwise) {
    return fields.isSupported(field) ? fields.get(field) : otherwise;
  }
}
