package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.DATE;
import static io.forager.catalog.DataType.DAY_TO_SECOND;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.catalog.DataType.TIMESTAMP;
import static io.forager.catalog.DataType.VOID;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.Arithmetic.Operator;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One arithmetic operator, where an operand is a date, a timestamp or an interval. */
record IntervalArithmetic(Exprs exprs, String name, Operator operator, Mode mode) {
  private static final DataType DAYS = DataType.interval("day", "day");

  static boolean concerns(Expr operand) {
    return operand.type().isTemporal() || isSpan(operand);
  }

  /** Null if the operator takes no such operands. */
  @Nullable Expr bind(Expr left, Expr right) {
    return switch (operator) {
      case ADD -> comesFirst(right) > comesFirst(left) ? add(right, left) : add(left, right);
      case SUBTRACT -> isDifference(left, right) ? difference(left, right) : add(left, right);
      case MULTIPLY -> right.type().isInterval() ? scale(right, left) : scale(left, right);
      case DIVIDE -> scale(left, right);
      case INTEGER_DIVIDE ->
          left.type().isInterval() && left.type().kind() == right.type().kind()
              ? call(BIGINT, Arithmetic.onIntegers(operator), left, right)
              : null;
      case REMAINDER -> null;
    };
  }

  /** In a sum, a time stands before an interval, and that before a number. */
  private static int comesFirst(Expr operand) {
    return operand.type().isTemporal() ? 3 : operand.type().isText() ? 2 : isSpan(operand) ? 1 : 0;
  }

  private static boolean isSpan(Expr operand) {
    return operand.type().isInterval() || IntervalFunctions.isMixed(operand);
  }

  private static boolean isDifference(Expr left, Expr right) {
    return Stream.of(left, right)
        .allMatch(
            operand ->
                operand.type().isTemporal()
                    || operand.type().isText()
                    || (operand.type().equals(VOID) && !isSpan(operand)));
  }

  /** As in Spark, it is the difference of two wall-clock times. */
  private Expr difference(Expr left, Expr right) {
    return call(
        left.type().equals(TIMESTAMP) || right.type().equals(TIMESTAMP) ? DAY_TO_SECOND : DAYS,
        row -> row.setLong(Math.subtractExact(row.getLong(0), row.getLong(1))),
        asTimestamp(left, right),
        asTimestamp(right, left));
  }

  private Expr asTimestamp(Expr operand, Expr other) {
    boolean isDay = operand.type().isText() && other.type().equals(DATE);
    return convert(isDay ? convert(operand, DATE) : operand, TIMESTAMP);
  }

  /** Adds or subtracts. */
  private @Nullable Expr add(Expr start, Expr amount) {
    DataType type = start.type();
    if (IntervalFunctions.isMixed(amount)) {
      Expr later = type.isTemporal() ? add(start, amount.children().get(0)) : null;
      Expr sum = later == null ? null : add(later, amount.children().get(1));
      return sum == null ? null : exprs.cast(sum, type, false);
    }
    if (type.equals(DATE) && amount.type().isIntegral()) {
      return call(
          DATE,
          row -> row.setInt(Math.toIntExact(row.getLong(0) + signed(row.getLong(1)))),
          start,
          convert(amount, INT));
    }
    if (type.isTemporal() && amount.type().equals(VOID)) {
      return new Expr.Literal(null, TIMESTAMP);
    }
    if ((type.isTemporal() || type.isText()) && amount.type().isInterval()) {
      Expr sum = shift(start, amount);
      return type.isText() ? convert(exprs.fold(sum), STRING) : sum;
    }
    DataType common = TypeRules.common(type, amount.type());
    return common == null || !common.isInterval()
        ? null
        : call(
            common,
            Arithmetic.onIntegers(operator),
            convert(start, common),
            convert(amount, common));
  }

  private Expr shift(Expr start, Expr interval) {
    boolean months = interval.type().kind() == Kind.YEAR_MONTH_INTERVAL;
    if (start.type().equals(DATE) && (months || interval.type().equals(DAYS))) {
      return call(
          DATE,
          row -> {
            long amount = signed(row.getLong(1));
            row.setInt(
                Math.toIntExact(
                    months
                        ? DateFunctions.date(row).plusMonths(amount).toEpochDay()
                        : row.getInt(0) + amount / Values.MICROS_PER_DAY));
          },
          start,
          interval);
    }
    return call(
        TIMESTAMP, months ? this::addMonths : this::addMicros, convert(start, TIMESTAMP), interval);
  }

  private void addMonths(Row row) {
    long later = Values.micros(Values.dateTime(row.getLong(0)).plusMonths(signed(row.getLong(1))));
    row.setLong(Zones.toWallClock(Zones.toInstant(later, row.zone()), row.zone()));
  }

  /**
   * Each 24 hours are a day of the calendar, however long that is; the rest is time that passes.
   */
  private void addMicros(Row row) {
    long amount = signed(row.getLong(1));
    long rest = amount % Values.MICROS_PER_DAY;
    long instant = Zones.toInstant(Math.addExact(row.getLong(0), amount - rest), row.zone());
    row.setLong(Zones.toWallClock(Math.addExact(instant, rest), row.zone()));
  }

  private long signed(long amount) {
    return operator == Operator.ADD ? amount : Math.negateExact(amount);
  }

  private @Nullable Expr scale(Expr interval, Expr factor) {
    Expr number = exprs.toNumber(factor);
    return number == null || !interval.type().isInterval()
        ? null
        : call(IntervalFunctions.widest(interval.type()), this::scale, interval, number);
  }

  private void scale(Row row) {
    boolean divides = operator == Operator.DIVIDE;
    BigDecimal result;
    if (row.type(1).isFloating()) {
      double factor = row.getDouble(1);
      if (divides && !Arithmetic.isDivisor(row, factor != 0)) {
        return;
      }
      double count = (double) row.getLong(0);
      result = new BigDecimal(divides ? count / factor : count * factor);
    } else {
      BigDecimal factor =
          row.type(1).isDecimal() ? row.getDecimal(1) : BigDecimal.valueOf(row.getLong(1));
      if (divides && !Arithmetic.isDivisor(row, factor.signum() != 0)) {
        return;
      }
      BigDecimal count = BigDecimal.valueOf(row.getLong(0));
      result = divides ? count.divide(factor, 0, RoundingMode.HALF_UP) : count.multiply(factor);
    }
    Arithmetic.setInteger(row, result.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private Expr convert(Expr value, DataType type) {
    return exprs.cast(value, type, mode == Mode.LENIENT);
  }

  private Expr call(DataType result, RowFunction function, Expr left, Expr right) {
    return Builtin.of(name, mode, function).call(result, List.of(left, right));
  }
}
