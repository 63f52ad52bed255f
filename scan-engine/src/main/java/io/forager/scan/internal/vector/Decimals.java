package io.forager.scan.internal.vector;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Arithmetic on unscaled decimals. */
public final class Decimals {
  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(FlatVector.MAX_LONG_DIGITS + 1).toArray();

  private Decimals() {}

  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean fits(long unscaled, int precision) {
    return precision > FlatVector.MAX_LONG_DIGITS
        || (unscaled < POWERS_OF_TEN[precision] && unscaled > -POWERS_OF_TEN[precision]);
  }

  /** The quotient, with halves rounded away from zero. The divisor is positive. */
  public static long divideRounding(long value, long divisor) {
    long quotient = value / divisor;
    long remainder = Math.abs(value - quotient * divisor);
    return remainder >= divisor - remainder ? quotient + Long.signum(value) : quotient;
  }

  /**
   * Stores {@code dividend * 10^shift / divisor}, rounded half up, by long division. Returns false,
   * with nothing stored, if the numbers are too large for that or the result is near its limit.
   */
  public static boolean divide(
      long dividend, long divisor, int shift, int precision, FlatVector target, int row) {
    long by = Math.abs(divisor);

    int step = spareDigits(by);
    if (by <= 0 || step == 0 || shift < 0 || shift > precision || dividend == Long.MIN_VALUE) {
      return false;
    }
    int ahead = Math.min(shift, spareDigits(Math.abs(dividend)));
    long scaled = Math.abs(dividend) * POWERS_OF_TEN[ahead];
    long low = scaled / by;
    long rest = scaled - low * by;
    if (!fits(low + 1, precision - shift + ahead)) {
      return false;
    }
    long high = 0;
    for (int left = shift - ahead; left > 0; left -= step) {
      long power = POWERS_OF_TEN[Math.min(left, step)];
      long digits = rest * power / by;
      rest = rest * power - digits * by;
      high = high * power + Math.multiplyHigh(low, power) + ((low >> 63) & power);
      low = low * power + digits;
      high += Long.compareUnsigned(low, digits) < 0 ? 1 : 0;
    }
    if (rest >= by - rest && ++low == 0) {
      high++;
    }
    if ((dividend ^ divisor) < 0) {
      high = low == 0 ? -high : ~high;
      low = -low;
    }
    lows(target)[row] = low;
    if (target instanceof WideDecimalVector wide) {
      wide.high[row] = high;
    }
    return true;
  }

  /** The quotient by a positive divisor, rounded half up, half even, down or up. */
  public static long divideRounding(long value, long divisor, RoundingMode mode) {
    long floor = Math.floorDiv(value, divisor);
    long rest = value - floor * divisor;
    return switch (mode) {
      case FLOOR -> floor;
      case CEILING -> rest == 0 ? floor : floor + 1;
      case HALF_EVEN ->
          rest == divisor - rest ? floor + (floor & 1) : divideRounding(value, divisor);
      default -> divideRounding(value, divisor);
    };
  }

  /** Whether {@link #lows} holds all of a row's value. */
  public static boolean fitsLong(FlatVector vector, int row) {
    return !(vector instanceof WideDecimalVector wide) || wide.fitsLong(row);
  }

  /** Whether {@code left * right} is exact in a long. */
  public static boolean productFits(long left, long right) {
    return Math.multiplyHigh(left, right) == (left * right) >> 63;
  }

  /** The value rounded half up to {@code scale}, or null if it then has too many digits. */
  public static @Nullable BigDecimal round(BigDecimal value, int precision, int scale) {
    // Judged before rescaling, which is slow for a huge exponent.
    long integerDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || integerDigits < -scale) {
      return BigDecimal.valueOf(0, scale);
    }
    if (integerDigits > precision - scale) {
      return null;
    }
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    return rounded.precision() <= precision ? rounded : null;
  }

  /** Stores an unscaled value in either kind of decimal vector. */
  public static void set(FlatVector vector, int row, long unscaled) {
    if (vector instanceof WideDecimalVector wide) {
      wide.set(row, unscaled);
    } else {
      ((LongVector) vector).values[row] = unscaled;
    }
  }

  /** The low 64 bits of each value of either kind of decimal vector. */
  public static long[] lows(FlatVector vector) {
    return vector instanceof WideDecimalVector wide ? wide.low : ((LongVector) vector).values;
  }

  /** Whether {@link #lows} holds all of the first {@code count} values. */
  public static boolean fitLongs(FlatVector vector, int count) {
    if (!(vector instanceof WideDecimalVector wide)) {
      return true;
    }
    long[] high = wide.high;
    long[] low = wide.low;
    long excess = 0;
    for (int i = 0; i < count; i++) {
      excess |= high[i] ^ (low[i] >> 63);
    }
    return excess == 0;
  }

  /** A number that is not negative, times ten to this power, still fits a long. */
  private static int spareDigits(long number) {
    return (Long.numberOfLeadingZeros(number) - 1) * 3 / 10;
  }
}
