package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.math.RoundingMode;
import java.util.List;

/** The last steps of aggregate functions that no SQL function computes. */
public final class AggregateResults {
  private AggregateResults() {}

  /** A step that gives NULL for a NULL input. Its name and types must decide its code. */
  public static Expr step(String name, DataType type, RowFunction function, Expr... inputs) {
    return Builtin.of(name, Mode.STRICT, function).call(type, List.of(inputs));
  }

  /** A step that also gives NULL where it fails. */
  public static Expr lenientStep(String name, DataType type, RowFunction function, Expr... inputs) {
    return Builtin.of(name, Mode.LENIENT, function).call(type, List.of(inputs));
  }

  /** A sum over a count, rounded once. */
  public static Expr decimalMean(Expr sum, Expr count, DataType type, boolean lenient) {
    RowFunction divide =
        row -> {
          if (!row.setQuotient(0, 1)) {
            row.setDecimal(
                row.getDecimal(0)
                    .divide(row.getDecimal(1), row.resultType().scale(), RoundingMode.HALF_UP));
          }
        };
    return lenient
        ? lenientStep("try_decimal_mean", type, divide, sum, count)
        : step("decimal_mean", type, divide, sum, count);
  }
}
