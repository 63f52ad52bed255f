package io.forager.scan.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.scan.internal.vector.Values;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time pattern of only fixed-width numbers and punctuation, such as {@code yyyy-MM-dd HH:mm},
 * read and written straight in bytes. It declines any value that needs a judgement or an error.
 */
final class DigitPattern {
  static final long DECLINED = Long.MIN_VALUE;

  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
  private static final Pattern PUNCTUATION = Pattern.compile("[-/:., _]+|'T'");
  private static final int[] GREATEST = {9999, 12, 31, 23, 59, 59};

  /** The text with zeros for its digits, and where each field starts in it; -1 if nowhere. */
  private final byte[] template;

  private final int[] starts;

  private DigitPattern(byte[] template, int[] starts) {
    this.template = template;
    this.starts = starts;
  }

  static @Nullable DigitPattern of(List<String> parts) {
    StringBuilder template = new StringBuilder();
    int[] starts = {-1, -1, -1, -1, -1, -1};
    for (String part : parts) {
      int field = FIELDS.indexOf(part);
      if (field >= 0 && starts[field] < 0) {
        starts[field] = template.length();
        template.append("0".repeat(part.length()));
      } else if (PUNCTUATION.matcher(part).matches()) {
        template.append(part.replace("'", ""));
      } else {
        return null;
      }
    }
    return new DigitPattern(template.toString().getBytes(UTF_8), starts);
  }

  /** Sets a wall-clock time as the row's result, unless its year has not four digits. */
  boolean format(Row row, long wallClock) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(wallClock, Values.MICROS_PER_DAY));
    if (date.getYear() < 0 || date.getYear() > GREATEST[0]) {
      return false;
    }
    int second = (int) (Math.floorMod(wallClock, Values.MICROS_PER_DAY) / Values.MICROS_PER_SECOND);
    int at = row.allocateBytes(template.length);
    byte[] text = row.resultData();
    System.arraycopy(template, 0, text, at, template.length);
    write(text, at, 0, date.getYear());
    write(text, at, 1, date.getMonthValue());
    write(text, at, 2, date.getDayOfMonth());
    write(text, at, 3, second / 3600);
    write(text, at, 4, second / 60 % 60);
    write(text, at, 5, second % 60);
    return true;
  }

  /** The wall-clock time that the text spells, or {@link #DECLINED}. */
  long parse(byte[] text, int at, int length) {
    if (length != template.length) {
      return DECLINED;
    }
    for (int i = 0; i < length; i++) {
      int offset = text[at + i] - template[i];
      if (offset < 0 || offset > (template[i] == '0' ? 9 : 0)) {
        return DECLINED;
      }
    }
    int year = read(text, at, 0, 1970);
    int month = read(text, at, 1, 1);
    int day = read(text, at, 2, 1);
    int hour = read(text, at, 3, 0);
    int minute = read(text, at, 4, 0);
    int second = read(text, at, 5, 0);
    if ((year | (month - 1) | (day - 1) | hour | minute | second) < 0
        || day > Month.of(month).length(Year.isLeap(year))) {
      return DECLINED;
    }
    return LocalDate.of(year, month, day).toEpochDay() * Values.MICROS_PER_DAY
        + (hour * 3600 + minute * 60 + second) * Values.MICROS_PER_SECOND;
  }

  private void write(byte[] text, int at, int field, int value) {
    int rest = value;
    for (int i = width(field) - 1; starts[field] >= 0 && i >= 0; i--, rest /= 10) {
      text[at + starts[field] + i] = (byte) ('0' + rest % 10);
    }
  }

  /** Negative if the number is too large for its field. */
  private int read(byte[] text, int at, int field, int absent) {
    if (starts[field] < 0) {
      return absent;
    }
    int value = 0;
    for (int i = 0; i < width(field); i++) {
      value = value * 10 + text[at + starts[field] + i] - '0';
    }
    return value <= GREATEST[field] ? value : -1;
  }

  private static int width(int field) {
    return field == 0 ? 4 : 2;
  }
}
