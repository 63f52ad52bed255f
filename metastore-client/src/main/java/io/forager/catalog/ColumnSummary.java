package io.forager.catalog;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one column. What a kind does not have is 0 or null.
 *
 * @param low a number: for a date in days, and for a timestamp in seconds, since the epoch
 * @param sketch Hive's sketch of the distinct values, in Base64
 * @param histogram Hive's sketch of the distribution, in Base64
 */
public record ColumnSummary(
    String column,
    String typeName,
    Kind kind,
    long analyzedAt,
    Counts counts,
    @Nullable String low,
    @Nullable String high,
    long maxLength,
    double averageLength,
    @Nullable String sketch,
    @Nullable String histogram) {
  /** Hive's kinds of statistics. */
  public enum Kind {
    BOOLEAN,
    LONG,
    DOUBLE,
    STRING,
    BINARY,
    DECIMAL,
    DATE,
    TIMESTAMP
  }

  /** Numbers of rows, and of distinct values. */
  public record Counts(long nulls, long distinct, long trues, long falses) {}

  /**
   * The statistics of both sets of rows. The distinct count is the larger one, which is a lower
   * bound, and sketches are dropped.
   */
  public ColumnSummary merge(ColumnSummary newer) {
    if (kind != newer.kind) {
      return newer;
    }
    Counts more = newer.counts;
    return new ColumnSummary(
        column,
        newer.typeName,
        kind,
        Math.max(analyzedAt, newer.analyzedAt),
        new Counts(
            counts.nulls + more.nulls,
            Math.max(counts.distinct, more.distinct),
            counts.trues + more.trues,
            counts.falses + more.falses),
        Stream.of(low, newer.low).filter(Objects::nonNull).min(this::compare).orElse(null),
        Stream.of(high, newer.high).filter(Objects::nonNull).max(this::compare).orElse(null),
        Math.max(maxLength, newer.maxLength),
        Math.max(averageLength, newer.averageLength),
        null,
        null);
  }

  private int compare(String left, String right) {
    return kind == Kind.DOUBLE
        ? Double.compare(Double.parseDouble(left), Double.parseDouble(right))
        : new BigDecimal(left).compareTo(new BigDecimal(right));
  }
}
