package io.forager.scan.internal.prune;

import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A range of values, spelled as {@link io.forager.scan.internal.format.Bounds} are. A null end is
 * open.
 */
public record Range(
    @Nullable Object low, boolean lowIncluded, @Nullable Object high, boolean highIncluded) {
  public static final Range ALL = new Range(null, false, null, false);

  static Range point(Object value) {
    return new Range(value, true, value, true);
  }

  public boolean isPoint() {
    return low != null && high != null && compare(low, high) == 0;
  }

  /** The values in both, or null if there are none. */
  public @Nullable Range intersect(Range other) {
    int lows = low == null ? -1 : other.low == null ? 1 : compare(low, other.low);
    int highs = high == null ? 1 : other.high == null ? -1 : compare(high, other.high);
    Range start = lows > 0 || (lows == 0 && !lowIncluded) ? this : other;
    Range end = highs < 0 || (highs == 0 && !highIncluded) ? this : other;
    int order = start.low == null || end.high == null ? -1 : compare(start.low, end.high);
    return order < 0 || (order == 0 && start.lowIncluded && end.highIncluded)
        ? new Range(start.low, start.lowIncluded, end.high, end.highIncluded)
        : null;
  }

  private static int compare(Object left, Object right) {
    if (left instanceof Long number) {
      return number.compareTo((Long) right);
    }
    if (left instanceof Double number) {
      return Double.compare(number + 0.0, (Double) right + 0.0);
    }
    return left instanceof BigDecimal number
        ? number.compareTo((BigDecimal) right)
        : Arrays.compareUnsigned((byte[]) left, (byte[]) right);
  }
}
