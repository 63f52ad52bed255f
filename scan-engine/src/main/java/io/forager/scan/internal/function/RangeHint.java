package io.forager.scan.internal.function;

/** A hint on one column of integers that can also rule out a page or row group by its bounds. */
public interface RangeHint extends ScalarFunction {
  /** False if no value from {@code least} to {@code greatest}, as a vector holds them, passes. */
  boolean admits(long least, long greatest);

  boolean admitsNull();

  @Override
  default boolean isHint() {
    return true;
  }
}
