package io.forager.scan.internal.output;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.IntervalText;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Values;
import java.time.LocalDate;
import java.util.Base64;

/** Values with no quotes around them. Binary is base64; arrays, maps and structs are JSON. */
public final class PlainText {
  private static final int MICROSECOND_DIGITS = 6;

  private PlainText() {}

  /** A writer of values that are not NULL. */
  public static ValueWriter writer(DataType type) {
    return switch (type.kind()) {
      case VOID, ARRAY, MAP, STRUCT -> JsonText.RESULTS.writer(type);
      case BOOLEAN -> (vector, row, out) -> out.append(ints(vector)[row] != 0 ? "true" : "false");
      case TINYINT, SMALLINT, INT -> (vector, row, out) -> out.appendDecimal(ints(vector)[row], 0);
      case BIGINT -> (vector, row, out) -> out.appendDecimal(longs(vector)[row], 0);
      case DECIMAL -> (vector, row, out) -> writeDecimal(vector, row, type.scale(), out);
      case FLOAT -> (vector, row, out) -> out.append(Float.toString((float) doubles(vector)[row]));
      case DOUBLE -> (vector, row, out) -> out.append(Double.toString(doubles(vector)[row]));
      case CHAR, VARCHAR, STRING -> PlainText::writeString;
      case BINARY ->
          (vector, row, out) ->
              out.append(Base64.getEncoder().encode(((BytesVector) vector).bytes(row)));
      case DATE -> (vector, row, out) -> writeDate(ints(vector)[row], out);
      case TIMESTAMP -> (vector, row, out) -> writeTimestamp(longs(vector)[row], out);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL ->
          (vector, row, out) -> out.append(IntervalText.of(type, vector.integerAt(row)));
    };
  }

  private static void writeString(FlatVector vector, int row, TextBuffer out) {
    BytesVector strings = (BytesVector) vector;
    if (strings.lengths[row] > 0) {
      out.append(strings.data, strings.starts[row], strings.lengths[row]);
    }
  }

  private static void writeDecimal(FlatVector vector, int row, int scale, TextBuffer out) {
    if (vector instanceof LongVector longs) {
      out.appendDecimal(longs.values[row], scale);
    } else {
      out.append(Values.decimal(vector, row, scale).toPlainString());
    }
  }

  private static void writeDate(long epochDay, TextBuffer out) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 0 || date.getYear() > 9999) {
      out.append(date.toString());
      return;
    }
    out.appendDigits(date.getYear(), 4).append('-');
    out.appendDigits(date.getMonthValue(), 2).append('-').appendDigits(date.getDayOfMonth(), 2);
  }

  private static void writeTimestamp(long micros, TextBuffer out) {
    writeDate(Math.floorDiv(micros, Values.MICROS_PER_DAY), out);
    int second = (int) (Math.floorMod(micros, Values.MICROS_PER_DAY) / Values.MICROS_PER_SECOND);
    out.append(' ').appendDigits(second / 3600, 2);
    out.append(':').appendDigits(second / 60 % 60, 2).append(':').appendDigits(second % 60, 2);
    int fraction = (int) Math.floorMod(micros, Values.MICROS_PER_SECOND);
    if (fraction != 0) {
      int digits = MICROSECOND_DIGITS;
      for (; fraction % 10 == 0; fraction /= 10) {
        digits--;
      }
      out.append('.').appendDigits(fraction, digits);
    }
  }

  private static int[] ints(FlatVector vector) {
    return ((IntVector) vector).values;
  }

  private static long[] longs(FlatVector vector) {
    return ((LongVector) vector).values;
  }

  private static double[] doubles(FlatVector vector) {
    return ((DoubleVector) vector).values;
  }
}
