package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.DOUBLE;
import static io.forager.catalog.DataType.FLOAT;
import static io.forager.catalog.DataType.INT;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** Functions of numbers. Where Spark uses StrictMath, so do these, for the same last digit. */
final class MathFunctions {
  private static final List<DataType> ONE = List.of(DOUBLE);
  private static final List<DataType> TWO = List.of(DOUBLE, DOUBLE);
  private static final int GREATEST_FACTORIAL = 20;

  private MathFunctions() {}

  static void declare(Functions functions) {
    declarePowers(functions);
    declareAngles(functions);
    unary(
            functions,
            "sign signum",
            "-1.0, 0.0 or 1.0, as x is negative, zero or positive.",
            Math::signum)
        .binder(1, 1, IntervalFunctions.onCounts("sign", 1));
    unary(functions, "rint", "The nearest whole number, with halves to the even one.", Math::rint);
    functions
        .declare("isnan", "x", "Whether x is NaN; false for NULL.")
        .mode(Mode.SEES_NULLS)
        .overload(BOOLEAN, ONE, row -> row.setBoolean(isNaN(row)));
    functions
        .declare("nanvl", "x, other", "x, or other if x is NaN.")
        .mode(Mode.SEES_NULLS)
        .generic(
            2,
            2,
            call ->
                call.coerceFrom(
                    0, call.type(0).equals(FLOAT) && call.type(1).equals(FLOAT) ? FLOAT : DOUBLE),
            row -> row.setElement(row.element(isNaN(row) ? 1 : 0)));
    functions
        .declare("pmod", "a, b", "The remainder, which is not negative if b is positive.")
        .binder(2, 2, MathFunctions::bindPositiveRemainder);
    functions
        .declare("factorial", "n", "The factorial of 0 to 20, else NULL.")
        .overload(BIGINT, List.of(INT), MathFunctions::factorial);
    functions
        .declare(
            "width_bucket",
            "x, low, high, count",
            "Which of count equal ranges from low to high holds x: 0 before them, and count + 1 after.")
        .overload(BIGINT, List.of(DOUBLE, DOUBLE, DOUBLE, BIGINT), MathFunctions::widthBucket)
        .binder(4, 4, IntervalFunctions.onCounts("width_bucket", 3));
  }

  private static void declarePowers(Functions functions) {
    unary(functions, "sqrt", "The square root.", Math::sqrt);
    unary(functions, "cbrt", "The cube root.", Math::cbrt);
    unary(functions, "exp", "e to the power of x.", StrictMath::exp);
    unary(functions, "expm1", "exp(x) - 1.", StrictMath::expm1);
    binary(functions, "pow power", "x to the power of y.", StrictMath::pow);
    binary(functions, "hypot", "The square root of x * x + y * y.", Math::hypot);
    functions
        .declare("e", "", "Euler's number.")
        .binder(0, 0, (exprs, none) -> exprs.literal(Math.E));
    logarithm(
        functions.declare("ln", "x", "The natural logarithm; NULL unless x is positive."),
        0,
        StrictMath::log);
    logarithm(functions.declare("log10", "x", "The logarithm to base 10."), 0, StrictMath::log10);
    logarithm(
        functions.declare("log2", "x", "The logarithm to base 2."),
        0,
        x -> StrictMath.log(x) / StrictMath.log(2));
    logarithm(functions.declare("log1p", "x", "ln(1 + x)."), -1, StrictMath::log1p);
    logarithm(
            functions.declare("log", "[base, ]x", "The logarithm, by default the natural one."),
            0,
            StrictMath::log)
        .overload(
            DOUBLE,
            TWO,
            row -> {
              if (row.getDouble(0) <= 0 || row.getDouble(1) <= 0) {
                row.setNull();
              } else {
                row.setDouble(StrictMath.log(row.getDouble(1)) / StrictMath.log(row.getDouble(0)));
              }
            });
  }

  private static void declareAngles(Functions functions) {
    functions
        .declare("pi", "", "The number pi.")
        .binder(0, 0, (exprs, none) -> exprs.literal(Math.PI));
    unary(functions, "degrees", "Radians as degrees.", Math::toDegrees);
    unary(functions, "radians", "Degrees as radians.", Math::toRadians);
    unary(functions, "sin", "The sine.", Math::sin);
    unary(functions, "cos", "The cosine.", Math::cos);
    unary(functions, "tan", "The tangent.", Math::tan);
    unary(functions, "cot", "The cotangent.", x -> 1 / Math.tan(x));
    unary(functions, "sec", "The secant.", x -> 1 / Math.cos(x));
    unary(functions, "csc", "The cosecant.", x -> 1 / Math.sin(x));
    unary(functions, "asin", "The inverse sine.", Math::asin);
    unary(functions, "acos", "The inverse cosine.", Math::acos);
    unary(functions, "atan", "The inverse tangent.", Math::atan);
    binary(
        functions,
        "atan2",
        "The angle of the point that lies x up and y to the right.",
        (x, y) -> Math.atan2(x + 0.0, y + 0.0));
    unary(functions, "sinh", "The hyperbolic sine.", Math::sinh);
    unary(functions, "cosh", "The hyperbolic cosine.", Math::cosh);
    unary(functions, "tanh", "The hyperbolic tangent.", Math::tanh);
    unary(
        functions,
        "asinh",
        "The inverse hyperbolic sine.",
        x -> Math.copySign(inverseHyperbolic(Math.abs(x), 1), x));
    unary(
        functions,
        "acosh",
        "The inverse hyperbolic cosine.",
        x -> x < 1 ? Double.NaN : inverseHyperbolic(x, -1));
    unary(
        functions,
        "atanh",
        "The inverse hyperbolic tangent.",
        x -> (StrictMath.log1p(x) - StrictMath.log1p(-x)) / 2);
  }

  private static Declaration unary(
      Functions functions, String names, String description, DoubleUnaryOperator function) {
    return functions
        .declare(names, "x", description)
        .overload(DOUBLE, ONE, row -> row.setDouble(function.applyAsDouble(row.getDouble(0))));
  }

  private static void binary(
      Functions functions, String names, String description, DoubleBinaryOperator function) {
    functions
        .declare(names, "x, y", description)
        .overload(
            DOUBLE,
            TWO,
            row -> row.setDouble(function.applyAsDouble(row.getDouble(0), row.getDouble(1))));
  }

  private static Declaration logarithm(
      Declaration declaration, double pole, DoubleUnaryOperator function) {
    return declaration.overload(
        DOUBLE,
        ONE,
        row -> {
          if (row.getDouble(0) <= pole) {
            row.setNull();
          } else {
            row.setDouble(function.applyAsDouble(row.getDouble(0)));
          }
        });
  }

  /**
   * ln(x + sqrt(x * x + one)), in forms that neither overflow nor lose digits near a result of 0.
   */
  private static double inverseHyperbolic(double x, int one) {
    if (x > 0x1p28) {
      return StrictMath.log(x) + StrictMath.log(2);
    }
    if (x > 2) {
      return StrictMath.log(2 * x + one / (x + Math.sqrt(x * x + one)));
    }
    double excess = x - 1;
    return StrictMath.log1p(
        one > 0
            ? x + x * x / (1 + Math.sqrt(1 + x * x))
            : excess + Math.sqrt(2 * excess + excess * excess));
  }

  private static boolean isNaN(Row row) {
    return !row.isNull(0) && Double.isNaN(row.getDouble(0));
  }

  private static Expr bindPositiveRemainder(Exprs exprs, List<Expr> arguments) {
    Expr remainder = exprs.call("%", arguments);
    DataType type = remainder.type();
    Expr divisor =
        type.isDecimal() ? exprs.toDecimal(arguments.get(1)) : exprs.coerce(arguments.get(1), type);
    return Builtin.of("pmod", Mode.STRICT, MathFunctions::makePositive)
        .call(type, List.of(remainder, divisor));
  }

  private static void makePositive(Row row) {
    if (row.resultType().isIntegral()) {
      long remainder = row.getLong(0);
      row.setLong(remainder < 0 && row.getLong(1) > 0 ? remainder + row.getLong(1) : remainder);
    } else if (row.resultType().isFloating()) {
      double remainder = row.getDouble(0);
      double sum =
          row.resultType().kind() == Kind.FLOAT
              ? (float) (remainder + row.getDouble(1))
              : remainder + row.getDouble(1);
      row.setDouble(remainder < 0 ? sum % row.getDouble(1) : remainder);
    } else {
      BigDecimal remainder = row.getDecimal(0);
      row.setDecimal(
          remainder.signum() < 0 && row.getDecimal(1).signum() > 0
              ? remainder.add(row.getDecimal(1))
              : remainder);
    }
  }

  private static void factorial(Row row) {
    if (row.getInt(0) < 0 || row.getInt(0) > GREATEST_FACTORIAL) {
      row.setNull();
      return;
    }
    long product = 1;
    for (int factor = row.getInt(0); factor > 1; factor--) {
      product *= factor;
    }
    row.setLong(product);
  }

  private static void widthBucket(Row row) {
    double direction = row.getDouble(1) < row.getDouble(2) ? 1 : -1;
    double value = direction * row.getDouble(0);
    double low = direction * row.getDouble(1);
    double high = direction * row.getDouble(2);
    long count = row.getLong(3);
    if (count <= 0
        || count == Long.MAX_VALUE
        || Double.isNaN(value)
        || low == high
        || !Double.isFinite(low)
        || !Double.isFinite(high)) {
      row.setNull();
    } else {
      row.setLong(
          value < low
              ? 0
              : value >= high ? count + 1 : (long) (count * (value - low) / (high - low)) + 1);
    }
  }
}
