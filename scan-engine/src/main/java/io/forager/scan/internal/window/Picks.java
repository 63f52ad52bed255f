package io.forager.scan.internal.window;

import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.vector.FlatVector;

/** The functions that give another row's value: {@code lead} and {@code nth_value}. */
final class Picks {
  /** The values that count, numbered in order. */
  interface Counted {
    /** How many come before a row. */
    int before(int row);

    void copy(int number, FlatVector target, int to);
  }

  private record InMemory(FlatVector values, int[] before, int[] rows) implements Counted {
    @Override
    public int before(int row) {
      return before[row];
    }

    @Override
    public void copy(int number, FlatVector target, int to) {
      target.copyRow(to, values, rows[number]);
    }
  }

  private Picks() {}

  static FlatVector of(Slice slice, WindowCall call) {
    FlatVector values = slice.columns[call.arguments().get(0)];
    int[] before = valuesBefore(values, slice.size, call.skipsNulls());
    int[] rows = new int[slice.size];
    for (int row = 0; row < slice.size; row++) {
      rows[before[row]] = row;
    }
    return of(
        call, slice.columns, 0, slice.frames(call.frame()), new InMemory(values, before, rows));
  }

  /** The results for the rows in {@code columns}, whose numbers start at {@code offset}. */
  static FlatVector of(
      WindowCall call, FlatVector[] columns, int offset, Slice.Ranges frames, Counted counted) {
    boolean lead = call.function().equals("lead");
    long position = call.constant();
    if (lead && position == 0) {
      return columns[call.arguments().get(0)];
    }
    int size = frames.starts().length;
    FlatVector result = FlatVector.create(call.type(), size);
    for (int i = 0; i < size; i++) {
      // To look ahead is to count from the start of the rows after; behind, from the end.
      int first = counted.before(lead && position > 0 ? offset + i + 1 : frames.starts()[i]);
      int end = counted.before(lead && position < 0 ? offset + i : frames.ends()[i]);
      long picked = position > 0 ? first + position - 1 : end + position;
      if (picked >= first && picked < end) {
        counted.copy((int) picked, result, i);
      } else if (lead) {
        result.copyRow(i, columns[call.arguments().get(1)], i);
      } else {
        result.setNull(i);
      }
    }
    return result;
  }

  /** For each row, and for the end, how many rows that count come before it. */
  static int[] valuesBefore(FlatVector values, int size, boolean skipsNulls) {
    int[] before = new int[size + 1];
    for (int row = 0; row < size; row++) {
      before[row + 1] = before[row] + (skipsNulls && values.isNull(row) ? 0 : 1);
    }
    return before;
  }
}
