package io.forager.scan.internal.prune;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one column for which a condition can be true.
 *
 * @param isExact whether the condition is true for all of them, whatever the other columns hold
 */
public record ValueSet(List<Range> ranges, boolean hasNull, boolean isExact) {
  private static final ValueSet UNKNOWN = new ValueSet(List.of(Range.ALL), true, false);
  private static final ValueSet NONE = new ValueSet(List.of(), false, true);
  private static final int MOST_RANGES = 10_000;

  /** The values of {@code column} for which all the conditions can be true. */
  public static ValueSet of(List<Expr> conditions, int column) {
    return of(new Expr.And(conditions), column, false);
  }

  public boolean isEverything() {
    return hasNull && ranges.contains(Range.ALL);
  }

  /** Whether any value within the bounds is in this set. */
  public boolean meets(Bounds bounds, boolean floating) {
    if (hasNull && bounds.mayHoldNulls()) {
      return true;
    }
    Range within = new Range(bounds.min(), true, bounds.max(), true);
    for (Range range : ranges) {
      // Writers leave NaN out of their statistics.
      if ((bounds.mayHoldValues() && range.intersect(within) != null)
          || (floating && range.intersect(Range.point(Double.NaN)) != null)) {
        return true;
      }
    }
    return false;
  }

  private static ValueSet of(Expr condition, int column, boolean negated) {
    if (condition instanceof Expr.Not not) {
      return of(not.input(), column, !negated);
    }
    if (condition instanceof Expr.And || condition instanceof Expr.Or) {
      return combine(
          condition.children(), (condition instanceof Expr.And) != negated, column, negated);
    }
    Expr operand = condition.children().isEmpty() ? condition : condition.children().get(0);
    if (!(operand instanceof Expr.Column tested)
        || tested.index() != column
        || tested.type().isNested()) {
      return UNKNOWN;
    }
    if (condition == operand) {
      return new ValueSet(List.of(Range.point(negated ? 0L : 1L)), false, true);
    }
    if (condition instanceof Expr.IsNull) {
      return new ValueSet(negated ? List.of(Range.ALL) : List.of(), !negated, true);
    }
    if (condition instanceof Expr.In in && !negated) {
      return new ValueSet(
          in.values().stream().map(value -> Range.point(key(value))).toList(), false, true);
    }
    if (condition instanceof Expr.Compare compare
        && compare.right() instanceof Expr.Literal literal) {
      return compared(compare.comparison(), literal.value(), negated);
    }
    return UNKNOWN;
  }

  /** By halves, so that a long chain is not copied once for each of its conditions. */
  private static ValueSet combine(List<Expr> conditions, boolean all, int column, boolean negated) {
    if (conditions.isEmpty()) {
      return all ? new ValueSet(List.of(Range.ALL), true, true) : NONE;
    }
    if (conditions.size() == 1) {
      return of(conditions.get(0), column, negated);
    }
    int half = conditions.size() / 2;
    ValueSet first = combine(conditions.subList(0, half), all, column, negated);
    ValueSet second = combine(conditions.subList(half, conditions.size()), all, column, negated);
    return all ? first.intersect(second) : first.union(second);
  }

  private static ValueSet compared(Comparison comparison, @Nullable Object value, boolean negated) {
    if (value == null) {
      return comparison == Comparison.NOT_DISTINCT ? UNKNOWN : NONE;
    }
    Object key = key(value);
    boolean below = comparison.holds(-1) != negated;
    boolean at = comparison.holds(0) != negated;
    boolean above = comparison.holds(1) != negated;
    List<Range> ranges = new ArrayList<>();
    if (below) {
      ranges.add(new Range(null, false, key, at));
    }
    if (above) {
      ranges.add(new Range(key, at, null, false));
    }
    return new ValueSet(
        ranges.isEmpty() ? List.of(Range.point(key)) : ranges,
        negated && comparison == Comparison.NOT_DISTINCT,
        true);
  }

  private ValueSet union(ValueSet other) {
    if (ranges.size() + other.ranges.size() > MOST_RANGES) {
      return UNKNOWN;
    }
    return new ValueSet(
        Stream.concat(ranges.stream(), other.ranges.stream()).toList(),
        hasNull || other.hasNull,
        isExact && other.isExact);
  }

  private ValueSet intersect(ValueSet other) {
    if (Math.min(ranges.size(), other.ranges.size()) > 1
        && (long) ranges.size() * other.ranges.size() > MOST_RANGES) {
      return new ValueSet(ranges, hasNull, false);
    }
    List<Range> shared = new ArrayList<>();
    for (Range left : ranges) {
      for (Range right : other.ranges) {
        Range both = left.intersect(right);
        if (both != null) {
          shared.add(both);
        }
      }
    }
    return new ValueSet(shared, hasNull && other.hasNull, isExact && other.isExact);
  }

  private static Object key(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? 1L : 0L;
    }
    if (value instanceof String text) {
      return text.getBytes(UTF_8);
    }
    if (value instanceof LocalDate date) {
      return date.toEpochDay();
    }
    if (value instanceof LocalDateTime time) {
      return Values.micros(time);
    }
    if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue();
    }
    return value instanceof Number number && !(value instanceof BigDecimal)
        ? (Object) number.longValue()
        : value;
  }
}
