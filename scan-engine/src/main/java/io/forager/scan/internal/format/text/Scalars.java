package io.forager.scan.internal.format.text;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.TextParsing;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Utf8;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;

/**
 * The parsers of flat values. They are stricter than CAST, as the readers of Hive and Spark are:
 * "yes" is no boolean, "2024" no date, and " 7" no integer.
 */
public final class Scalars {
  /** Text that stays where it is. No other parser may fill the same vector. */
  public static final ValueParser SLICE = Scalars::slice;

  public static final ValueParser COPY =
      (bytes, start, end, vector, row) -> {
        ((BytesVector) vector).set(row, bytes, start, end - start);
        return true;
      };

  public static final ValueParser BASE64 = Scalars::base64;

  private Scalars() {}

  /** A timestamp that names an offset is shown in {@code zone}. */
  public static ValueParser of(DataType type, ZoneId zone) {
    return switch (type.kind()) {
      case VOID -> (bytes, start, end, vector, row) -> false;
      case BOOLEAN -> Scalars::truthValue;
      case TINYINT, SMALLINT, INT, BIGINT ->
          (bytes, start, end, vector, row) ->
              start < end
                  && bytes[start] > ' '
                  && bytes[end - 1] > ' '
                  && TextParsing.parse(type, bytes, start, end, zone, vector, row);
      case FLOAT, DOUBLE, DECIMAL, YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          (bytes, start, end, vector, row) ->
              TextParsing.parse(type, bytes, start, end, zone, vector, row);
      case DATE, TIMESTAMP ->
          (bytes, start, end, vector, row) ->
              startsWithWholeDate(bytes, start, end)
                  && TextParsing.parse(type, bytes, start, end, zone, vector, row);
      case CHAR, VARCHAR, STRING, BINARY -> fitted(type, SLICE);
      case ARRAY, MAP, STRUCT ->
          (bytes, start, end, vector, row) -> {
            throw new ForagerException(
                ErrorCode.UNSUPPORTED, "A CSV file cannot hold a value of type " + type);
          };
    };
  }

  /** Cuts text to the characters that a CHAR or VARCHAR holds. */
  public static ValueParser fitted(DataType type, ValueParser text) {
    int characters = type.precision();
    if (characters == 0) {
      return text;
    }
    return (bytes, start, end, vector, row) -> {
      text.parse(bytes, start, end, vector, row);
      BytesVector strings = (BytesVector) vector;
      if (strings.lengths[row] > characters) {
        int first = strings.starts[row];
        strings.lengths[row] =
            Utf8.skip(strings.data, first, first + strings.lengths[row], characters) - first;
      }
      return true;
    };
  }

  /** Hive reads 1.9 as the integer 1. */
  public static ValueParser droppingFraction(ValueParser integer) {
    return (bytes, start, end, vector, row) -> {
      if (integer.parse(bytes, start, end, vector, row)) {
        return true;
      }
      int point = end - 1;
      while (point > start && isDigit(bytes[point])) {
        point--;
      }
      return point > start
          && bytes[point] == '.'
          && integer.parse(bytes, start, point, vector, row);
    };
  }

  private static boolean slice(byte[] bytes, int start, int end, FlatVector vector, int row) {
    BytesVector strings = (BytesVector) vector;
    if (strings.data != bytes) {
      strings.data = bytes;
    }
    strings.starts[row] = start;
    strings.lengths[row] = end - start;
    return true;
  }

  private static boolean base64(byte[] bytes, int start, int end, FlatVector vector, int row) {
    try {
      ((BytesVector) vector)
          .set(row, Base64.getDecoder().decode(Arrays.copyOfRange(bytes, start, end)));
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  private static boolean truthValue(byte[] bytes, int start, int end, FlatVector vector, int row) {
    String word = end - start == "true".length() ? "true" : "false";
    boolean same = end - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = (bytes[start + i] | 0x20) == word.charAt(i);
    }
    ((IntVector) vector).values[row] = word.equals("true") ? 1 : 0;
    return same;
  }

  /** Year, month and day, of which the year has four digits or more. */
  private static boolean startsWithWholeDate(byte[] bytes, int start, int end) {
    int dash = start + 4;
    while (dash < end && isDigit(bytes[dash])) {
      dash++;
    }
    return dash + 3 < end
        && bytes[dash] == '-'
        && (bytes[dash + 3] == '-' || bytes[dash + 2] == '-');
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }
}
