package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;

/** Operations on BOOLEAN vectors. */
public final class Conditions {
  private static final Vector FALSE = Values.constant(DataType.BOOLEAN, false);

  private static final Vector TRUE = Values.constant(DataType.BOOLEAN, true);

  private Conditions() {}

  static Vector constant(boolean value) {
    return value ? TRUE : FALSE;
  }

  /** Writes the positions at which {@code condition} is true, and returns how many there are. */
  public static int positionsOfTrue(Vector condition, int count, int[] positions) {
    int[] values = ((IntVector) condition.base()).values;
    boolean[] nulls = condition.base().nulls;
    int[] indexes = Rows.of(condition);
    int found = 0;
    if (condition.isConstant()) {
      found = condition.isNull(0) ? 0 : values[0] * count;
      System.arraycopy(Rows.all(), 0, positions, 0, found);
    } else if (nulls != null) {
      for (int i = 0; i < count; i++) {
        positions[found] = i;
        found += values[indexes[i]] & ((nulls[indexes[i]] ? 1 : 0) - 1);
      }
    } else if (indexes == Rows.all()) {
      found = positionsOfOnes(values, count, positions);
    } else {
      for (int i = 0; i < count; i++) {
        positions[found] = i;
        found += values[indexes[i]];
      }
    }
    return found;
  }

  static int positionsOfOnes(int[] flags, int count, int[] positions) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      positions[found] = i;
      found += flags[i];
    }
    return found;
  }

  static Kernel isNull() {
    IntVector result = new IntVector(0);
    return (arguments, count) -> {
      boolean[] nulls = arguments[0].base().nulls;
      if (nulls == null) {
        return FALSE;
      }
      result.ensureCapacity(count);
      int[] indexes = Rows.of(arguments[0]);
      for (int i = 0; i < count; i++) {
        result.values[i] = nulls[indexes[i]] ? 1 : 0;
      }
      return result;
    };
  }

  static Kernel not() {
    View view = new View(DataType.BOOLEAN);
    IntVector result = new IntVector(0);
    return (arguments, count) -> {
      IntVector input = (IntVector) view.flatten(arguments[0], count);
      result.reset();
      result.ensureCapacity(count);
      for (int i = 0; i < count; i++) {
        result.values[i] = input.values[i] ^ 1;
      }
      result.nulls = input.nulls;
      return result;
    };
  }
}
