package io.forager.scan.internal.format.text;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Values;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.chrono.IsoEra;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and timestamps in a pattern that a table declares. */
public final class TimePatterns {
  /** A fraction of a second, whose digits Hive and Spark let vary. */
  private static final Pattern FRACTION = Pattern.compile("\\.S+");

  private TimePatterns() {}

  /** Each of Hive's timestamp.formats in turn, and then the usual spelling. */
  public static ValueParser hiveTimestamps(List<String> patterns, ZoneId zone) {
    ValueParser parser = Scalars.of(DataType.TIMESTAMP, zone);
    for (int i = patterns.size() - 1; i >= 0; i--) {
      String pattern = patterns.get(i);
      parser = (pattern.equalsIgnoreCase("millis") ? epoch(3, zone) : of(pattern, zone)).or(parser);
    }
    return parser;
  }

  /** A date or timestamp as the options of a Spark table spell it. */
  public static ValueParser spark(DataType type, TextProperties options, ZoneId zone) {
    String pattern = sparkPattern(type, options);
    return pattern == null ? Scalars.of(type, zone) : of(pattern, zone);
  }

  /** Writes what {@link #spark} reads. */
  public static ValueWriter sparkWriter(DataType type, WriteOptions options) {
    String pattern = sparkPattern(type, options.properties());
    if (pattern == null) {
      return PlainText.writer(type);
    }
    DateTimeFormatter formatter = formatter(pattern);
    long unit = type.kind() == DataType.Kind.DATE ? Values.MICROS_PER_DAY : 1;
    return (vector, row, out) ->
        out.append(
            formatter.format(Values.dateTime(vector.integerAt(row) * unit).atZone(options.zone())));
  }

  private static @Nullable String sparkPattern(DataType type, TextProperties options) {
    return type.kind() == DataType.Kind.DATE
        ? options.find("dateFormat")
        : options.find("timestampFormat", "timestampNTZFormat");
  }

  /** A number since 1970, in units of which a microsecond is the {@code digits}th decimal. */
  public static ValueParser epoch(int digits, ZoneId zone) {
    ValueParser micros = Scalars.of(DataType.decimal(FlatVector.MAX_LONG_DIGITS, digits), zone);
    WallClock clock = WallClock.in(zone);
    return (bytes, start, end, vector, row) -> {
      boolean parsed = micros.parse(bytes, start, end, vector, row);
      long[] values = ((LongVector) vector).values;
      values[row] = parsed ? clock.convert(values[row]) : 0;
      return parsed;
    };
  }

  /** Fills a vector of dates or of timestamps. A time with an offset is shown in {@code zone}. */
  public static ValueParser of(String pattern, ZoneId zone) {
    DateTimeFormatter formatter = formatter(pattern);
    return (bytes, start, end, vector, row) -> {
      try {
        LocalDateTime time = resolve(formatter.parse(Bytes.string(bytes, start, end)), zone);
        if (vector instanceof IntVector days) {
          days.values[row] = Math.toIntExact(time.toLocalDate().toEpochDay());
        } else {
          ((LongVector) vector).values[row] = Values.micros(time);
        }
        return true;
      } catch (DateTimeException | ArithmeticException e) {
        return false;
      }
    };
  }

  private static LocalDateTime resolve(TemporalAccessor parsed, ZoneId zone) {
    LocalTime clock = parsed.query(TemporalQueries.localTime());
    LocalDateTime time = LocalDate.from(parsed).atTime(clock == null ? LocalTime.MIDNIGHT : clock);
    ZoneId named = parsed.query(TemporalQueries.zone());
    return named == null ? time : time.atZone(named).withZoneSameInstant(zone).toLocalDateTime();
  }

  private static DateTimeFormatter formatter(String pattern) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      Matcher fraction = FRACTION.matcher(pattern);
      if (fraction.find()) {
        builder.appendPattern(pattern.substring(0, fraction.start()));
        builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true);
        builder.appendPattern(pattern.substring(fraction.end()));
      } else {
        builder.appendPattern(pattern);
      }
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "The time pattern " + pattern + " is not valid", e);
    }
    if (pattern.indexOf('d') < 0 && pattern.indexOf('D') < 0) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    return builder
        .parseDefaulting(ChronoField.ERA, IsoEra.CE.getValue())
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
