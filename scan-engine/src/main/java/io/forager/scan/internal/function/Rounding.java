package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DOUBLE;
import static io.forager.catalog.DataType.FLOAT;
import static io.forager.catalog.DataType.INT;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.FlatVector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Rounds numbers, with Spark's result types. */
final class Rounding {
  /** No value has a digit this far from its point. */
  private static final int FARTHEST_PLACE = 400;

  private Rounding() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "round",
            "x[, places]",
            "x rounded to a constant number of places, with halves away from zero.")
        .generic(1, 2, Rounding::roundedType, row -> round(row, RoundingMode.HALF_UP));
    functions
        .declare("bround", "x[, places]", "As round, with halves to the even neighbour.")
        .generic(1, 2, Rounding::roundedType, row -> round(row, RoundingMode.HALF_EVEN));
    functions
        .declare("floor", "x[, places]", "x rounded down.")
        .generic(1, 2, Rounding::directedType, row -> round(row, RoundingMode.FLOOR));
    functions
        .declare("ceil ceiling", "x[, places]", "x rounded up.")
        .generic(1, 2, Rounding::directedType, row -> round(row, RoundingMode.CEILING));
  }

  private static DataType roundedType(Arguments call) {
    call.optional(1, 0);
    DataType type = call.number(0);
    long places = call.constant(1, INT) instanceof Integer given ? given : 0;
    if (!type.isDecimal()) {
      return type;
    }
    int whole = TypeRules.integerDigits(type) + 1;
    int scale = (int) Math.max(0, Math.min(type.scale(), places));
    return TypeRules.boundedDecimal(
        (int) Math.min(FARTHEST_PLACE, Math.max(whole + scale, 1 - places)), scale);
  }

  private static DataType directedType(Arguments call) {
    DataType type = call.number(0);
    if (call.count() == 2) {
      call.coerce(
          0,
          type.equals(DOUBLE)
              ? DataType.decimal(30, 15)
              : type.equals(FLOAT) ? DataType.decimal(14, 7) : TypeRules.asDecimal(type));
      return roundedType(call);
    }
    call.optional(1, 0);
    return !type.isDecimal() ? BIGINT : type.scale() == 0 ? type : roundedType(call);
  }

  private static void round(Row row, RoundingMode mode) {
    int places = Math.max(-FARTHEST_PLACE, Math.min(row.getInt(1), FARTHEST_PLACE));
    DataType type = row.type(0);
    int cut = type.scale() - row.resultType().scale();
    if (type.isDecimal()
        && places >= 0
        && cut <= FlatVector.MAX_LONG_DIGITS
        && row.isShortDecimal(0)) {
      // The result's type has room for the digit that rounding may add.
      Decimals.set(
          row.result(),
          row.resultIndex(),
          Decimals.divideRounding(row.getUnscaled(0), Decimals.powerOfTen(cut), mode));
    } else if (type.isDecimal()) {
      row.setDecimal(row.getDecimal(0).setScale(Math.min(places, type.scale()), mode));
    } else if (type.isIntegral()) {
      long value = row.getLong(0);
      Arithmetic.setInteger(
          row,
          places >= 0 ? value : BigDecimal.valueOf(value).setScale(places, mode).longValueExact());
    } else if (row.resultType().isIntegral()) {
      double value = row.getDouble(0);
      if (Math.abs(value) > 0x1p63) {
        row.overflow(value);
      } else {
        row.setLong((long) (mode == RoundingMode.FLOOR ? Math.floor(value) : Math.ceil(value)));
      }
    } else {
      roundFloating(row, row.getDouble(0), places, mode);
    }
  }

  /** Rounds the shortest decimal that spells the value, which matters only very near a half. */
  private static void roundFloating(Row row, double value, int places, RoundingMode mode) {
    if (places >= 0 && places <= FlatVector.MAX_LONG_DIGITS && row.type(0).kind() == Kind.DOUBLE) {
      double power = (double) Decimals.powerOfTen(places);
      double scaled = value * power;
      double nearest = Math.rint(scaled);
      if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
        row.setDouble(nearest / power + 0.0);
        return;
      }
    }
    if (Double.isFinite(value)) {
      BigDecimal rounded = BigDecimal.valueOf(value).setScale(places, mode);
      row.setDouble(
          row.type(0).kind() == Kind.FLOAT ? rounded.floatValue() : rounded.doubleValue());
    } else {
      row.setDouble(value);
    }
  }
}
