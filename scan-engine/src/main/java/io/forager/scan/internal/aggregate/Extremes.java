package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.Range;
import io.forager.scan.internal.read.ValueDemand;
import io.forager.scan.internal.sort.SortWords;
import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * For a column that only gives its least or greatest value, the extremes so far, so that pages
 * which cannot beat them are not read. Statistics need not be tight, so they never stand in for a
 * value.
 */
public final class Extremes implements ValueDemand {
  private final DataType type;
  private final List<Fold.Kind> kinds;

  /** For each kind, the values that would beat the best so far. */
  private final AtomicReferenceArray<Range> better;

  private Extremes(DataType type, List<Fold.Kind> kinds) {
    this.type = type;
    this.kinds = kinds;
    better =
        new AtomicReferenceArray<>(kinds.stream().map(kind -> Range.ALL).toArray(Range[]::new));
  }

  /** The demands of an aggregation, by its input's column. */
  public static Map<Integer, ValueDemand> of(Plan.Aggregate plan) {
    Map<Integer, ValueDemand> demands = new HashMap<>();
    List<DataType> types = plan.input().types();
    for (int column = 0; plan.keys().isEmpty() && column < types.size(); column++) {
      int read = column;
      List<AggregateCall> calls =
          plan.calls().stream()
              .filter(call -> call.arguments().contains(read) || call.filter().orElse(-1) == read)
              .toList();
      DataType type = types.get(column);
      // Writers leave NaN, the greatest value, out of their statistics.
      if (!calls.isEmpty()
          && !type.isFloating()
          && !type.isNested()
          && calls.stream().allMatch(Extremes::isExtreme)) {
        demands.put(
            column,
            new Extremes(
                type,
                calls.stream()
                    .map(call -> call.function().equals("max") ? Fold.Kind.MAX : Fold.Kind.MIN)
                    .distinct()
                    .toList()));
      }
    }
    return demands;
  }

  @Override
  public boolean admits(Bounds bounds) {
    Range within = new Range(bounds.min(), true, bounds.max(), true);
    for (int i = 0; i < kinds.size() && bounds.mayHoldValues(); i++) {
      if (better.get(i).intersect(within) != null) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void saw(Vector values, int count) {
    for (int i = 0; i < kinds.size(); i++) {
      boolean greatest = kinds.get(i) == Fold.Kind.MAX;
      int at = best(values.base(), Rows.of(values), count, greatest);
      if (at >= 0) {
        Object best = asBound(values.base(), at);
        better.accumulateAndGet(
            i,
            greatest ? new Range(best, false, null, false) : new Range(null, false, best, false),
            (old, found) -> Objects.requireNonNull(old.intersect(found)));
      }
    }
  }

  private static boolean isExtreme(AggregateCall call) {
    return (call.function().equals("min") || call.function().equals("max"))
        && call.filter().isEmpty();
  }

  /** The index of the extreme, or -1 if all are NULL. */
  private static int best(FlatVector column, int[] indexes, int count, boolean greatest) {
    long flip = greatest ? -1 : 0;
    long least = Long.MAX_VALUE;
    int best = -1;
    for (int row = 0; row < count; row++) {
      int at = indexes[row];
      if (!column.isNull(at)) {
        long word = SortWords.leading(column, at) ^ flip;
        if (word < least || (word == least && (best < 0 || beats(column, at, best, greatest)))) {
          least = word;
          best = at;
        }
      }
    }
    return best;
  }

  private static boolean beats(FlatVector column, int at, int best, boolean greatest) {
    return at != best && (greatest ? 1 : -1) * column.compare(at, column, best) > 0;
  }

  private Object asBound(FlatVector column, int at) {
    if (column instanceof BytesVector bytes) {
      return Arrays.copyOfRange(bytes.data, bytes.starts[at], bytes.starts[at] + bytes.lengths[at]);
    }
    if (type.isDecimal()) {
      return Objects.requireNonNull(Values.get(type, column, at));
    }
    return column instanceof IntVector ints
        ? (long) ints.values[at]
        : ((LongVector) column).values[at];
  }
}
