package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.function.Arithmetic.Operator;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.util.List;

/**
 * Adds, subtracts, multiplies or divides whole batches in tight loops. A batch in which anything
 * may have overflowed, or was divided by zero, goes to the row-by-row code, which knows the errors.
 */
final class ArithmeticKernel implements Kernel {
  private final Kernel rowByRow;
  private final Operator operator;
  private final View leftView;
  private final View rightView;
  private final FlatVector result;
  private final long leftFactor;
  private final long rightFactor;
  private final int quotientShift;
  private final int precision;

  private ArithmeticKernel(
      Kernel rowByRow, Operator operator, List<DataType> types, DataType type) {
    this.rowByRow = rowByRow;
    this.operator = operator;
    leftView = new View(types.get(0));
    rightView = new View(types.get(1));
    result = FlatVector.create(type, 0);
    boolean aligned = operator == Operator.ADD || operator == Operator.SUBTRACT;
    leftFactor = aligned ? Decimals.powerOfTen(type.scale() - types.get(0).scale()) : 1;
    rightFactor = aligned ? Decimals.powerOfTen(type.scale() - types.get(1).scale()) : 1;
    quotientShift = type.scale() - types.get(0).scale() + types.get(1).scale();
    precision = type.precision();
  }

  static Kernel over(Kernel rowByRow, Operator operator, List<DataType> types, DataType type) {
    int left = types.get(0).scale();
    int right = types.get(1).scale();
    boolean exact =
        switch (operator) {
          case ADD, SUBTRACT ->
              type.scale() == Math.max(left, right)
                  && Math.abs(left - right) <= FlatVector.MAX_LONG_DIGITS;
          case MULTIPLY -> type.scale() == left + right;
          case DIVIDE -> true;
          default -> false;
        };
    boolean fullWidth =
        type.kind() != Kind.TINYINT && type.kind() != Kind.SMALLINT && type.kind() != Kind.FLOAT;
    return exact && fullWidth ? new ArithmeticKernel(rowByRow, operator, types, type) : rowByRow;
  }

  @Override
  public Vector apply(Vector[] arguments, int count) {
    FlatVector left = leftView.flatten(arguments[0], count);
    FlatVector right = rightView.flatten(arguments[1], count);
    result.reset();
    result.ensureCapacity(count);
    result.unionNulls(left, right, count);
    return compute(left, right, count) ? result : rowByRow.apply(arguments, count);
  }

  private boolean compute(FlatVector left, FlatVector right, int count) {
    if (result instanceof DoubleVector doubles) {
      return onDoubles(
          ((DoubleVector) left).values, ((DoubleVector) right).values, doubles.values, count);
    }
    if (result instanceof IntVector ints) {
      return onInts(((IntVector) left).values, ((IntVector) right).values, ints.values, count);
    }
    if (!Decimals.fitLongs(left, count) || !Decimals.fitLongs(right, count)) {
      return false;
    }
    long[] a = Decimals.lows(left);
    long[] b = Decimals.lows(right);
    if (operator == Operator.DIVIDE) {
      return divide(a, b, count);
    }
    long[] low = Decimals.lows(result);
    if (operator == Operator.MULTIPLY && result instanceof WideDecimalVector wide) {
      multiplyWide(a, b, wide.high, low, count);
      return true;
    }
    boolean exact =
        operator == Operator.MULTIPLY ? multiply(a, b, low, count) : add(a, b, low, count);
    if (result instanceof WideDecimalVector wide) {
      wide.extendSigns(count);
    }
    return exact;
  }

  private boolean onDoubles(double[] a, double[] b, double[] out, int count) {
    if (operator == Operator.DIVIDE) {
      for (int i = 0; i < count; i++) {
        if (b[i] == 0 && !result.isNull(i)) {
          return false;
        }
        out[i] = a[i] / b[i];
      }
    } else if (operator == Operator.MULTIPLY) {
      for (int i = 0; i < count; i++) {
        out[i] = a[i] * b[i];
      }
    } else {
      double sign = operator == Operator.ADD ? 1 : -1;
      for (int i = 0; i < count; i++) {
        out[i] = a[i] + sign * b[i];
      }
    }
    return true;
  }

  private boolean onInts(int[] a, int[] b, int[] out, int count) {
    long lost = 0;
    long sign = operator == Operator.ADD ? 1 : -1;
    boolean multiply = operator == Operator.MULTIPLY;
    for (int i = 0; i < count; i++) {
      long value = multiply ? (long) a[i] * b[i] : a[i] + sign * b[i];
      out[i] = (int) value;
      lost |= value ^ (int) value;
    }
    return lost == 0;
  }

  private boolean add(long[] a, long[] b, long[] out, int count) {
    long first = leftFactor;
    long second = operator == Operator.ADD ? rightFactor : -rightFactor;
    long magnitudes = 0;
    for (int i = 0; i < count; i++) {
      out[i] = a[i] * first + b[i] * second;
      magnitudes |= (a[i] ^ (a[i] >> 63)) | (b[i] ^ (b[i] >> 63));
    }
    return magnitudes < Long.MAX_VALUE / 2 / Math.max(leftFactor, rightFactor);
  }

  private static boolean multiply(long[] a, long[] b, long[] out, int count) {
    long lost = 0;
    for (int i = 0; i < count; i++) {
      long product = a[i] * b[i];
      lost |= Math.multiplyHigh(a[i], b[i]) ^ (product >> 63);
      out[i] = product;
    }
    return lost == 0;
  }

  private boolean divide(long[] a, long[] b, int count) {
    for (int i = 0; i < count; i++) {
      if (!Decimals.divide(a[i], b[i], quotientShift, precision, result, i) && !result.isNull(i)) {
        return false;
      }
    }
    return true;
  }

  /** The product of two longs always has fewer than 39 digits. */
  private static void multiplyWide(long[] a, long[] b, long[] high, long[] low, int count) {
    for (int i = 0; i < count; i++) {
      long left = a[i];
      long right = b[i];
      low[i] = left * right;
      high[i] = Math.multiplyHigh(left, right);
    }
  }
}
