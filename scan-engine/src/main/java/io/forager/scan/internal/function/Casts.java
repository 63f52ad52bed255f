package io.forager.scan.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.TextParsing;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.expr.ValueText;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.output.PlainText;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.output.ValueWriter;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Utf8;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Converts vectors from one type to another. */
public final class Casts {
  private static final int LONGEST_QUOTED_VALUE = 100;
  private static final int MICRO_DIGITS = 6;
  private static final int DIGITS_EXACT_IN_DOUBLE = 15;

  private static final Pattern TIME_ONLY = Pattern.compile("T?(\\d\\d?:.*)");

  private Casts() {}

  /** The code for a cast that {@link TypeRules#casts} allows. */
  public static Kernel kernel(DataType from, DataType to, boolean lenient, ZoneId zone) {
    if (isSameVector(from, to)) {
      return (arguments, count) -> arguments[0];
    }
    if (from.kind() == Kind.VOID) {
      Vector nulls = Values.constant(to, null);
      return (arguments, count) -> nulls;
    }
    if (to.isNested()) {
      return new NestedCast(
          from, to, (source, target) -> kernel(source, target, lenient, zone), false);
    }
    return new RowKernel(
        "cast", function(from, to), lenient ? Mode.LENIENT : Mode.STRICT, List.of(from), to, zone);
  }

  /** Pads the strings that {@code cast} gives to the length of a CHAR type. */
  public static Kernel thenPad(Kernel cast, DataType type, ZoneId zone) {
    Kernel pad = new RowKernel("cast", Casts::pad, Mode.STRICT, List.of(type), type, zone);
    return (arguments, count) -> pad.apply(new Vector[] {cast.apply(arguments, count)}, count);
  }

  private static void pad(Row row) {
    int length = row.length(0);
    int spaces =
        Math.max(
            0, row.resultType().precision() - Utf8.length(row.data(0), row.start(0), row.end(0)));
    BytesVector result = (BytesVector) row.result();
    int at = result.allocate(row.resultIndex(), length + spaces);
    System.arraycopy(row.data(0), row.start(0), result.data, at, length);
    Arrays.fill(result.data, at + length, at + length + spaces, (byte) ' ');
  }

  /** Whether a vector of one type already is one of the other. */
  public static boolean isSameVector(DataType from, DataType to) {
    if (from.equals(to) || (isBytes(from) && isBytes(to))) {
      return true;
    }
    if (!TypeRules.widens(from, to) || from.scale() != to.scale()) {
      return false;
    }
    return FlatVector.create(from, 0).getClass() == FlatVector.create(to, 0).getClass();
  }

  private static boolean isBytes(DataType type) {
    return type.isText() || type.kind() == Kind.BINARY;
  }

  private static RowFunction function(DataType from, DataType to) {
    if (to.isText()) {
      return from.isIntegral() || from.isDecimal() || from.isTemporal()
          ? toPlainText(from)
          : row -> row.setString(ValueText.of(from, row.get(0)));
    }
    if (from.isText()) {
      return Casts::parse;
    }
    if (from.isInterval() || to.isInterval()) {
      return IntervalFunctions.cast(from, to);
    }
    return switch (from.kind()) {
      case DATE -> row -> row.setLong(Math.multiplyExact(row.getInt(0), Values.MICROS_PER_DAY));
      case TIMESTAMP ->
          to.kind() == Kind.DATE
              ? row -> row.setInt((int) Math.floorDiv(row.getLong(0), Values.MICROS_PER_DAY))
              : Casts::fromTimestamp;
      case FLOAT, DOUBLE -> fromFloating(to);
      case DECIMAL -> fromDecimal(from, to);
      default -> fromInteger(to);
    };
  }

  private static RowFunction toPlainText(DataType from) {
    ValueWriter writer = PlainText.writer(from);
    TextBuffer text = new TextBuffer();
    return row -> {
      text.clear();
      writer.write(row.vector(0), row.index(0), text);
      ((BytesVector) row.result()).set(row.resultIndex(), text.array(), 0, text.size());
    };
  }

  private static RowFunction fromInteger(DataType to) {
    return switch (to.kind()) {
      case BIGINT -> row -> row.setLong(row.getLong(0));
      case TINYINT, SMALLINT, INT -> row -> Arithmetic.setInteger(row, row.getLong(0));
      case FLOAT -> row -> row.setDouble((float) row.getLong(0));
      case DOUBLE -> row -> row.setDouble((double) row.getLong(0));
      case DECIMAL -> row -> rescale(row, row.getLong(0), 0);
      default -> row -> setNumber(row, BigDecimal.valueOf(row.getLong(0)));
    };
  }

  private static RowFunction fromDecimal(DataType from, DataType to) {
    int scale = from.scale();
    if (to.isDecimal() && from.precision() <= FlatVector.MAX_LONG_DIGITS) {
      return row -> rescale(row, row.getLong(0), scale);
    }
    if (to.kind() == Kind.DOUBLE && from.precision() <= DIGITS_EXACT_IN_DOUBLE) {
      double divisor = (double) Decimals.powerOfTen(scale);
      return row -> row.setDouble(row.getLong(0) / divisor);
    }
    return row -> setNumber(row, row.getDecimal(0));
  }

  private static RowFunction fromFloating(DataType to) {
    if (to.isFloating()) {
      return row -> row.setDouble(row.getDouble(0));
    }
    return row -> {
      double value = row.getDouble(0);
      if (to.kind() == Kind.BOOLEAN) {
        row.setBoolean(value != 0);
      } else if (to.isIntegral() && Math.abs(value) <= 0x1p63) {
        Arithmetic.setInteger(row, (long) value);
      } else if (Double.isFinite(value)) {
        setNumber(row, BigDecimal.valueOf(value));
      } else if (to.isDecimal()) {
        row.setNull();
      } else {
        row.overflow(value);
      }
    };
  }

  /** A timestamp as a number is its seconds since 1970. */
  private static void fromTimestamp(Row row) {
    Instant instant = Values.dateTime(row.getLong(0)).atZone(row.zone()).toInstant();
    BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond());
    setNumber(
        row,
        row.resultType().isIntegral()
            ? seconds
            : seconds.add(BigDecimal.valueOf(instant.getNano(), 9)));
  }

  private static void rescale(Row row, long unscaled, int scale) {
    DataType to = row.resultType();
    int shift = to.scale() - scale;
    if (Math.abs(shift) <= FlatVector.MAX_LONG_DIGITS) {
      long power = Decimals.powerOfTen(Math.abs(shift));
      long rescaled = shift < 0 ? Decimals.divideRounding(unscaled, power) : unscaled * power;
      if ((shift < 0 || Decimals.productFits(unscaled, power))
          && Decimals.fits(rescaled, to.precision())) {
        Decimals.set(row.result(), row.resultIndex(), rescaled);
        return;
      }
    }
    row.setDecimal(BigDecimal.valueOf(unscaled, scale));
  }

  private static void setNumber(Row row, BigDecimal value) {
    switch (row.resultType().kind()) {
      case BOOLEAN -> row.setBoolean(value.signum() != 0);
      case FLOAT -> row.setDouble(value.floatValue());
      case DOUBLE -> row.setDouble(value.doubleValue());
      case DECIMAL -> row.setDecimal(value);
      case TIMESTAMP -> {
        long micros =
            value.movePointRight(MICRO_DIGITS).setScale(0, RoundingMode.DOWN).longValueExact();
        Instant instant =
            Instant.ofEpochSecond(
                micros / Values.MICROS_PER_SECOND, micros % Values.MICROS_PER_SECOND * 1000);
        row.set(LocalDateTime.ofInstant(instant, row.zone()));
      }
      default -> {
        if (value.toBigInteger().bitLength() < Long.SIZE) {
          Arithmetic.setInteger(row, value.longValue());
        } else {
          row.overflow(value);
        }
      }
    }
  }

  private static void parse(Row row) {
    if (!parse(row, row.data(0), row.start(0), row.end(0)) && !parseTimeOfToday(row)) {
      String text = row.getString(0);
      String shown =
          text.length() > LONGEST_QUOTED_VALUE
              ? text.substring(0, LONGEST_QUOTED_VALUE) + "..."
              : text;
      row.reject(
          ErrorCode.INVALID_CAST,
          "Cannot cast '" + shown + "' to " + row.resultType() + "; try_cast gives NULL instead");
    }
  }

  /** As in Spark, a time with no date is today's. */
  private static boolean parseTimeOfToday(Row row) {
    if (row.resultType().kind() != Kind.TIMESTAMP) {
      return false;
    }
    Matcher time = TIME_ONLY.matcher(row.getString(0).strip());
    if (!time.matches()) {
      return false;
    }
    byte[] text = (LocalDate.now(row.zone()) + " " + time.group(1)).getBytes(UTF_8);
    return parse(row, text, 0, text.length);
  }

  private static boolean parse(Row row, byte[] text, int start, int end) {
    return TextParsing.parse(
        row.resultType(), text, start, end, row.zone(), row.result(), row.resultIndex());
  }
}
