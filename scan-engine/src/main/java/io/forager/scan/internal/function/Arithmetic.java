package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.VOID;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.DoubleVector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators, with Spark's result types. Overflow is an error. */
final class Arithmetic {
  /** A binary operator. */
  enum Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    INTEGER_DIVIDE,
    REMAINDER
  }

  private Arithmetic() {}

  static void declare(Functions functions) {
    declare(
        functions,
        "+",
        "try_add",
        Operator.ADD,
        "The sum. Days can be added to a date, and an interval to a date or timestamp.");
    declare(
        functions,
        "-",
        "try_subtract",
        Operator.SUBTRACT,
        "The difference. That of two dates or timestamps is an interval.");
    declare(functions, "*", "try_multiply", Operator.MULTIPLY, "The product.");
    declare(functions, "/", "try_divide", Operator.DIVIDE, "The quotient, as a DOUBLE or DECIMAL.");
    declare(
        functions, "% mod", "try_mod", Operator.REMAINDER, "The remainder, with the sign of a.");
    functions
        .declare("div", "a, b", "The quotient, cut to a BIGINT.")
        .binder(
            2,
            2,
            (exprs, arguments) ->
                bind(exprs, "div", Operator.INTEGER_DIVIDE, Mode.STRICT, arguments));
    functions
        .declare("negative", "x", "x with the other sign.")
        .binder(
            1,
            1,
            (exprs, arguments) ->
                signChange(exprs, "negative", arguments.get(0), Arithmetic::negate));
    functions
        .declare("abs", "x", "x without its sign.")
        .binder(
            1,
            1,
            (exprs, arguments) -> signChange(exprs, "abs", arguments.get(0), Arithmetic::abs));
    functions
        .declare("positive", "x", "x itself.")
        .binder(1, 1, (exprs, arguments) -> numberOrInterval(exprs, arguments.get(0)));
    bitwise(functions, "&", "AND", row -> row.setLong(row.getLong(0) & row.getLong(1)));
    bitwise(functions, "|", "OR", row -> row.setLong(row.getLong(0) | row.getLong(1)));
    bitwise(functions, "^", "XOR", row -> row.setLong(row.getLong(0) ^ row.getLong(1)));
    functions
        .declare("~", "x", "The bitwise NOT.")
        .binder(
            1,
            1,
            (exprs, arguments) ->
                integral(exprs, "~", arguments, row -> row.setLong(~row.getLong(0))));
  }

  private static void declare(
      Functions functions,
      String names,
      String lenientName,
      Operator operator,
      String description) {
    Declaration strict = functions.declare(names, "a, b", description);
    strict.binder(
        2, 2, (exprs, arguments) -> bind(exprs, strict.name(), operator, Mode.STRICT, arguments));
    functions
        .declare(lenientName, "a, b", "As a " + strict.name() + " b, but NULL where that fails.")
        .binder(
            2,
            2,
            (exprs, arguments) -> bind(exprs, lenientName, operator, Mode.LENIENT, arguments));
  }

  private static void bitwise(Functions functions, String name, String word, RowFunction function) {
    functions
        .declare(name, "a, b", "The bitwise " + word + ".")
        .binder(2, 2, (exprs, arguments) -> integral(exprs, name, arguments, function));
  }

  private static @Nullable Expr integral(
      Exprs exprs, String name, List<Expr> arguments, RowFunction function) {
    List<Expr> operands = exprs.unify(arguments);
    DataType type = operands.get(0).type();
    return type.isIntegral() || type.kind() == Kind.VOID
        ? Builtin.of(name, Mode.STRICT, function).call(type, operands)
        : null;
  }

  private static @Nullable Expr numberOrInterval(Exprs exprs, Expr value) {
    return value.type().isInterval() ? value : exprs.toNumber(value);
  }

  private static @Nullable Expr signChange(
      Exprs exprs, String name, Expr argument, RowFunction function) {
    Expr number = numberOrInterval(exprs, argument);
    return number == null
        ? null
        : Builtin.of(name, Mode.STRICT, function).call(number.type(), List.of(number));
  }

  private static @Nullable Expr bind(
      Exprs exprs, String name, Operator operator, Mode mode, List<Expr> arguments) {
    Expr left = arguments.get(0);
    Expr right = arguments.get(1);
    if (IntervalArithmetic.concerns(left) || IntervalArithmetic.concerns(right)) {
      return new IntervalArithmetic(exprs, name, operator, mode).bind(left, right);
    }
    DataType type = TypeRules.common(left.type(), right.type());
    if (type != null
        && type.isDecimal()
        && (left.type().equals(VOID) || right.type().equals(VOID))) {
      DataType ofNull = operator == Operator.DIVIDE ? DataType.DOUBLE : type;
      return bind(
          exprs,
          name,
          operator,
          mode,
          List.of(exprs.coerce(left, ofNull), exprs.coerce(right, ofNull)));
    }
    if (type == null || !(type.isNumeric() || type.isText() || type.kind() == Kind.VOID)) {
      return null;
    }
    List<Expr> operands;
    DataType result;
    RowFunction function;
    if (type.isDecimal()) {
      operands = List.of(exprs.toDecimal(left), exprs.toDecimal(right));
      result = decimalResult(operator, operands.get(0).type(), operands.get(1).type());
      function = onDecimals(operator);
    } else {
      if (operator == Operator.INTEGER_DIVIDE && type.isFloating()) {
        return null;
      }
      result =
          operator == Operator.INTEGER_DIVIDE
              ? DataType.BIGINT
              : type.isNumeric() && operator != Operator.DIVIDE ? type : DataType.DOUBLE;
      operands = List.of(exprs.coerce(left, result), exprs.coerce(right, result));
      function = result.isFloating() ? onDoubles(operator) : onIntegers(operator);
    }
    Builtin rowByRow = Builtin.of(name, mode, function);
    return new Builtin(
            name,
            true,
            (types, resultType, zone) ->
                ArithmeticKernel.over(
                    rowByRow.newKernel(types, resultType, zone), operator, types, resultType))
        .call(result, operands);
  }

  private static DataType decimalResult(Operator operator, DataType left, DataType right) {
    int leftDigits = TypeRules.integerDigits(left);
    int rightDigits = TypeRules.integerDigits(right);
    int scale = Math.max(left.scale(), right.scale());
    return switch (operator) {
      case ADD, SUBTRACT ->
          TypeRules.adjustedDecimal(Math.max(leftDigits, rightDigits) + scale + 1, scale);
      case MULTIPLY ->
          TypeRules.adjustedDecimal(
              left.precision() + right.precision() + 1, left.scale() + right.scale());
      case DIVIDE -> {
        int quotientScale = Math.max(6, left.scale() + right.precision() + 1);
        yield TypeRules.adjustedDecimal(leftDigits + right.scale() + quotientScale, quotientScale);
      }
      case INTEGER_DIVIDE -> DataType.BIGINT;
      case REMAINDER ->
          TypeRules.adjustedDecimal(Math.max(1, Math.min(leftDigits, rightDigits) + scale), scale);
    };
  }

  static RowFunction onIntegers(Operator operator) {
    return switch (operator) {
      case ADD -> row -> setInteger(row, Math.addExact(row.getLong(0), row.getLong(1)));
      case SUBTRACT -> row -> setInteger(row, Math.subtractExact(row.getLong(0), row.getLong(1)));
      case MULTIPLY -> row -> setInteger(row, Math.multiplyExact(row.getLong(0), row.getLong(1)));
      case DIVIDE, INTEGER_DIVIDE ->
          row -> {
            long divisor = row.getLong(1);
            if (isDivisor(row, divisor != 0)) {
              row.setLong(
                  divisor == -1 ? Math.negateExact(row.getLong(0)) : row.getLong(0) / divisor);
            }
          };
      case REMAINDER ->
          row -> {
            if (isDivisor(row, row.getLong(1) != 0)) {
              row.setLong(row.getLong(0) % row.getLong(1));
            }
          };
    };
  }

  private static RowFunction onDoubles(Operator operator) {
    return switch (operator) {
      case ADD -> row -> row.setDouble(row.getDouble(0) + row.getDouble(1));
      case SUBTRACT -> row -> row.setDouble(row.getDouble(0) - row.getDouble(1));
      case MULTIPLY -> row -> row.setDouble(row.getDouble(0) * row.getDouble(1));
      case DIVIDE, INTEGER_DIVIDE ->
          row -> {
            if (isDivisor(row, row.getDouble(1) != 0)) {
              row.setDouble(row.getDouble(0) / row.getDouble(1));
            }
          };
      case REMAINDER ->
          row -> {
            if (isDivisor(row, row.getDouble(1) != 0)) {
              row.setDouble(row.getDouble(0) % row.getDouble(1));
            }
          };
    };
  }

  private static RowFunction onDecimals(Operator operator) {
    return row -> {
      if (operator == Operator.DIVIDE && row.setQuotient(0, 1)) {
        return;
      }
      BigDecimal left = row.getDecimal(0);
      BigDecimal right = row.getDecimal(1);
      if (operator.compareTo(Operator.DIVIDE) >= 0 && !isDivisor(row, right.signum() != 0)) {
        return;
      }
      switch (operator) {
        case ADD -> row.setDecimal(left.add(right));
        case SUBTRACT -> row.setDecimal(left.subtract(right));
        case MULTIPLY -> row.setDecimal(left.multiply(right));
        case DIVIDE ->
            row.setDecimal(left.divide(right, row.resultType().scale(), RoundingMode.HALF_UP));
        case INTEGER_DIVIDE ->
            row.setLong(left.divide(right, 0, RoundingMode.DOWN).longValueExact());
        case REMAINDER -> row.setDecimal(left.remainder(right));
      }
    };
  }

  private static void negate(Row row) {
    if (row.resultType().isIntegral() || row.resultType().isInterval()) {
      setInteger(row, Math.negateExact(row.getLong(0)));
    } else if (row.result() instanceof DoubleVector) {
      row.setDouble(-row.getDouble(0));
    } else {
      row.setDecimal(row.getDecimal(0).negate());
    }
  }

  private static void abs(Row row) {
    if (row.resultType().isIntegral() || row.resultType().isInterval()) {
      setInteger(row, Math.absExact(row.getLong(0)));
    } else if (row.result() instanceof DoubleVector) {
      row.setDouble(Math.abs(row.getDouble(0)));
    } else {
      row.setDecimal(row.getDecimal(0).abs());
    }
  }

  /** Sets an integer, or rejects one that the result's type cannot hold. */
  static void setInteger(Row row, long value) {
    long greatest = TypeRules.greatest(row.resultType());
    if (value > greatest || value < -greatest - 1) {
      row.overflow(value);
    } else {
      row.setLong(value);
    }
  }

  static boolean isDivisor(Row row, boolean nonZero) {
    if (!nonZero) {
      row.reject(ErrorCode.DIVISION_BY_ZERO, "Division by zero; try_divide gives NULL instead");
    }
    return nonZero;
  }
}
