package io.forager.scan.internal.expr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads values from text as Spark's CAST does, straight from bytes to a vector. */
public final class TextParsing {
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final int LONGEST_NUMBER = 1000;
  private static final Pattern FLOATING =
      Pattern.compile(
          "[+-]?((\\d++\\.?\\d*+|\\.\\d++)(e[+-]?\\d++)?|0x[\\da-f]++\\.?[\\da-f]*+p[+-]?\\d++)[df]?");

  private TextParsing() {}

  /**
   * Stores the value that the bytes spell, ignoring white space around anything but a string.
   *
   * @param zone the zone to which a timestamp that names its own is converted
   * @return false, with nothing stored, if they spell no value of the flat type {@code type}
   */
  public static boolean parse(
      DataType type, byte[] data, int start, int end, ZoneId zone, FlatVector target, int row) {
    if (target instanceof BytesVector strings) {
      strings.set(row, data, start, end - start);
      return true;
    }
    int from = start;
    int to = end;
    while (from < to && isSpace(data[from])) {
      from++;
    }
    while (from < to && isSpace(data[to - 1])) {
      to--;
    }
    if (from == to || to - from > LONGEST_NUMBER) {
      return false;
    }
    return switch (type.kind()) {
      case BOOLEAN -> parseBoolean(lowerCase(data, from, to), (IntVector) target, row);
      case TINYINT -> parseInteger(data, from, to, Byte.MIN_VALUE, target, row);
      case SMALLINT -> parseInteger(data, from, to, Short.MIN_VALUE, target, row);
      case INT -> parseInteger(data, from, to, Integer.MIN_VALUE, target, row);
      case BIGINT -> parseInteger(data, from, to, Long.MIN_VALUE, target, row);
      case FLOAT, DOUBLE -> parseFloating(type, data, from, to, (DoubleVector) target, row);
      case DECIMAL -> parseDecimal(type, data, from, to, target, row);
      case DATE -> new DateTimeText(data, from, to).readDate((IntVector) target, row);
      case TIMESTAMP ->
          new DateTimeText(data, from, to).readTimestamp(zone, (LongVector) target, row);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          parseInterval(type, lowerCase(data, from, to), target, row);
      default -> false;
    };
  }

  private static boolean parseInterval(DataType type, String text, FlatVector target, int row) {
    Long count = IntervalText.parse(type, text);
    if (count != null) {
      Values.set(type, target, row, Values.interval(type, count));
    }
    return count != null;
  }

  private static boolean parseBoolean(String text, IntVector target, int row) {
    switch (text) {
      case "true", "t", "yes", "y", "1" -> target.values[row] = 1;
      case "false", "f", "no", "n", "0" -> target.values[row] = 0;
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean parseInteger(
      byte[] data, int from, int to, long least, FlatVector target, int row) {
    boolean negative = data[from] == '-';
    int position = negative || data[from] == '+' ? from + 1 : from;
    if (position == to) {
      return false;
    }
    // Summed below zero, where the range is one larger.
    long negated = 0;
    for (; position < to; position++) {
      int digit = data[position] - '0';
      if (digit < 0 || digit > 9 || negated < Long.MIN_VALUE / 10) {
        return false;
      }
      negated = negated * 10 - digit;
      if (negated > 0) {
        return false;
      }
    }
    if (negated < least || (!negative && negated == least)) {
      return false;
    }
    long value = negative ? negated : -negated;
    if (target instanceof IntVector ints) {
      ints.values[row] = (int) value;
    } else {
      ((LongVector) target).values[row] = value;
    }
    return true;
  }

  private static boolean parseFloating(
      DataType type, byte[] data, int from, int to, DoubleVector target, int row) {
    boolean single = type.kind() == DataType.Kind.FLOAT;
    long digits = single ? NOT_PLAIN : plainDigits(data, from, to);
    if (digits != NOT_PLAIN && digits != 0 && Math.abs(digits) < EXACT_IN_DOUBLE) {
      // Both operands are exact, so the quotient is correctly rounded.
      target.values[row] = digits / (double) Decimals.powerOfTen(fractionDigits(data, from, to));
      return true;
    }
    String text = lowerCase(data, from, to);
    switch (text) {
      case "nan" -> target.values[row] = Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> target.values[row] = Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> target.values[row] = Double.NEGATIVE_INFINITY;
      default -> {
        if (!FLOATING.matcher(text).matches()) {
          return false;
        }
        target.values[row] = single ? Float.parseFloat(text) : Double.parseDouble(text);
      }
    }
    return true;
  }

  private static boolean parseDecimal(
      DataType type, byte[] data, int from, int to, FlatVector target, int row) {
    long digits = plainDigits(data, from, to);
    int missing = type.scale() - fractionDigits(data, from, to);
    if (digits != NOT_PLAIN
        && missing >= 0
        && missing <= FlatVector.MAX_LONG_DIGITS
        && Decimals.productFits(digits, Decimals.powerOfTen(missing))) {
      long unscaled = digits * Decimals.powerOfTen(missing);
      if (!Decimals.fits(unscaled, type.precision())) {
        return false;
      }
      Decimals.set(target, row, unscaled);
      return true;
    }
    BigDecimal value;
    try {
      value =
          Decimals.round(new BigDecimal(lowerCase(data, from, to)), type.precision(), type.scale());
    } catch (NumberFormatException e) {
      return false;
    }
    if (value == null) {
      return false;
    }
    Values.setDecimal(target, row, value);
    return true;
  }

  /** The digits of a short number such as {@code -12.50}, without its point; else NOT_PLAIN. */
  private static long plainDigits(byte[] data, int from, int to) {
    boolean negative = data[from] == '-';
    int first = negative ? from + 1 : from;
    int points = 0;
    long value = 0;
    for (int position = first; position < to; position++) {
      int digit = data[position] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (data[position] == '.') {
        points++;
      } else {
        return NOT_PLAIN;
      }
    }
    int count = to - first - points;
    if (points > 1 || count == 0 || count > FlatVector.MAX_LONG_DIGITS) {
      return NOT_PLAIN;
    }
    return negative ? -value : value;
  }

  private static int fractionDigits(byte[] data, int from, int to) {
    for (int position = to - 1; position >= from; position--) {
      if (data[position] == '.') {
        return to - 1 - position;
      }
    }
    return 0;
  }

  private static String lowerCase(byte[] data, int from, int to) {
    return new String(data, from, to - from, ISO_8859_1).toLowerCase(Locale.ROOT);
  }

  private static boolean isSpace(byte b) {
    return b >= 0 && b <= ' ';
  }
}
