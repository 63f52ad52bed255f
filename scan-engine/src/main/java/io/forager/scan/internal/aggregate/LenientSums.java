package io.forager.scan.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.IntervalFunctions;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums and means that are NULL where the result, or the sum behind it, does not fit its type. */
final class LenientSums {
  /** Sums of ten billion values of this many digits fit a decimal. */
  private static final int SAFE_DIGITS = 28;

  private static final int HALF_DIGITS = DataType.MAX_DECIMAL_PRECISION / 2;
  private static final BigInteger HALF = BigInteger.TEN.pow(HALF_DIGITS);

  private LenientSums() {}

  static void declare() {
    Aggregates.declare(
        "try_sum", "x", "As sum, but NULL where that overflows.", 1, 1, LenientSums::sum);
    Aggregates.declare(
        "try_avg", "x", "As avg, but NULL where that overflows.", 1, 1, LenientSums::mean);
  }

  private static @Nullable Expr sum(Folds folds, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    Expr value = arguments.get(0);
    DataType type = value.type();
    if (!type.isInterval() && !type.isIntegral() && !type.isDecimal()) {
      return Aggregates.sum(folds, arguments);
    }
    DataType result = type.isInterval() ? type : new Fold(Fold.Kind.SUM, value).stateType();
    Expr number = exprs.toDecimal(type.isInterval() ? IntervalFunctions.count(value) : value);
    if (number.type().precision() <= SAFE_DIGITS) {
      Expr total = folds.state(Fold.Kind.SUM, number);
      return type.isInterval()
          ? IntervalFunctions.ofCount(exprs.cast(total, DataType.BIGINT, true), type, true)
          : exprs.cast(total, result, true);
    }
    return AggregateResults.lenientStep(
        "sum_of_halves",
        result,
        row ->
            row.setDecimal(
                row.getDecimal(0)
                    .movePointRight(HALF_DIGITS)
                    .add(row.getDecimal(1))
                    .movePointLeft(result.scale())),
        folds.state(Fold.Kind.SUM, half(number, 0)),
        folds.state(Fold.Kind.SUM, half(number, 1)));
  }

  /** The upper or the lower digits of a decimal. */
  private static Expr half(Expr number, int which) {
    return AggregateResults.step(
        "half" + which,
        DataType.decimal(HALF_DIGITS, 0),
        row ->
            row.setDecimal(
                new BigDecimal(row.getDecimal(0).unscaledValue().divideAndRemainder(HALF)[which])),
        number);
  }

  private static @Nullable Expr mean(Folds folds, List<Expr> arguments) {
    DataType type = arguments.get(0).type();
    if (!type.isInterval() && !type.isDecimal()) {
      return Aggregates.average(folds, arguments);
    }
    Expr total = requireNonNull(sum(folds, arguments));
    Expr count = folds.state(Fold.Kind.COUNT, arguments.get(0));
    return type.isInterval()
        ? folds.exprs().call("/", total, count)
        : AggregateResults.decimalMean(total, count, Aggregates.meanType(type), true);
  }
}
