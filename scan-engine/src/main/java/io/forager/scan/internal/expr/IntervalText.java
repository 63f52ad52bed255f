package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and spells intervals, which are counts of months or of microseconds. */
public final class IntervalText {
  /** For each of {@link DataType#INTERVAL_FIELDS}, its months or microseconds. */
  private static final long[] SIZES = {
    12, 1, Values.MICROS_PER_DAY, 3_600_000_000L, 60_000_000, Values.MICROS_PER_SECOND
  };

  /** What stands before each field, unless it is the first. */
  private static final String SEPARATORS = " -  ::";

  private static final int DAY = DataType.INTERVAL_FIELDS.indexOf("day");
  private static final int SECOND = DataType.INTERVAL_FIELDS.indexOf("second");
  private static final Pattern LITERAL = Pattern.compile("(?i)interval\\s+([+-]?)'(.*)'\\s+(.*)");
  private static final Pattern FIELD = Pattern.compile("([-: ]?)(\\d{1,19})(\\.\\d{1,9})?");

  private IntervalText() {}

  /** The months or microseconds of the field at a position. */
  public static long size(int field) {
    return SIZES[field];
  }

  /** As in {@code INTERVAL '1 02:03' DAY TO MINUTE}. */
  public static String of(DataType type, long count) {
    StringBuilder text = new StringBuilder(count < 0 ? "INTERVAL '-" : "INTERVAL '");
    long rest = count;
    for (int field = type.precision(); field <= type.scale(); field++) {
      long amount = Math.abs(rest / SIZES[field]);
      rest %= SIZES[field];
      if (field > type.precision()) {
        text.append(SEPARATORS.charAt(field));
      }
      text.append(field > DAY && amount < 10 ? "0" : "").append(amount);
    }
    if (type.scale() == SECOND && rest != 0) {
      String fraction = BigDecimal.valueOf(Math.abs(rest), 6).stripTrailingZeros().toPlainString();
      text.append(fraction, 1, fraction.length());
    }
    return text + "' " + fields(type).toUpperCase(Locale.ROOT);
  }

  /** Reads a literal of the type, or only the text between its quotes; null if it is neither. */
  public static @Nullable Long parse(DataType type, String text) {
    Matcher literal = LITERAL.matcher(text);
    if (!literal.matches()) {
      return parse(type, text, false);
    }
    return literal.group(3).replaceAll("\\s+", " ").equalsIgnoreCase(fields(type))
        ? parse(type, literal.group(2), literal.group(1).equals("-"))
        : null;
  }

  /** Reads the type's fields, such as {@code -1 02:03}; null if they are malformed or too large. */
  public static @Nullable Long parse(DataType type, String text, boolean negated) {
    int position = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    Matcher matcher = FIELD.matcher(text);
    BigDecimal total = BigDecimal.ZERO;
    for (int field = type.precision(); field <= type.scale(); field++) {
      boolean first = field == type.precision();
      if (!matcher.region(position, text.length()).lookingAt()
          || !matcher.group(1).equals(first ? "" : SEPARATORS.substring(field, field + 1))
          || (matcher.group(3) != null && field != SECOND)) {
        return null;
      }
      BigDecimal amount =
          new BigDecimal(text.substring(matcher.start(2), matcher.end()))
              .multiply(BigDecimal.valueOf(SIZES[field]));
      if (!first && amount.compareTo(BigDecimal.valueOf(SIZES[field - 1])) >= 0) {
        return null;
      }
      total = total.add(amount);
      position = matcher.end();
    }
    BigInteger count = (negated != text.startsWith("-") ? total.negate() : total).toBigInteger();
    return position == text.length() && fits(type, count) ? count.longValue() : null;
  }

  public static boolean fits(DataType type, BigInteger count) {
    return count.bitLength()
        < (type.kind() == DataType.Kind.YEAR_MONTH_INTERVAL ? Integer.SIZE : Long.SIZE);
  }

  private static String fields(DataType type) {
    return type.toString().substring("interval ".length());
  }
}
