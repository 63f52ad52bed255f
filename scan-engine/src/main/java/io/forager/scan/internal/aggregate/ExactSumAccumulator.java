package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.hash.IntegerKeys;
import io.forager.scan.internal.vector.Decimals;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.math.BigInteger;
import java.util.Arrays;

/** Sums integers or decimals. A group's sum is its signed low word plus its carry times 2^64. */
final class ExactSumAccumulator implements Accumulator {
  /** A batch of values below this cannot overflow a long. */
  private static final long SMALL = Long.MAX_VALUE / Vector.MAX_ROWS / 2;

  private final DataType type;
  private final LongVector lows = new LongVector(0);
  private final LongVector carries = new LongVector(0);
  private final PresentValues present = new PresentValues();
  private final IntegerKeys widened = new IntegerKeys();

  private final long[] lanes = Groups.newLanes();

  ExactSumAccumulator(DataType sumType) {
    type = sumType;
  }

  @Override
  public void add(Groups all, Vector input) {
    lows.ensureCapacity(all.total);
    Groups groups = present.of(all, input);
    FlatVector base = input.base();
    boolean narrow = base instanceof IntVector;
    long[] values = narrow ? widened.of(base, present.indexes, groups.rows) : Decimals.lows(base);
    int[] indexes = narrow ? Rows.all() : present.indexes;
    if (!groups.areFew() || !addSmall(groups, values, indexes)) {
      addEach(groups, values, indexes);
    }
    if (base instanceof WideDecimalVector wide
        && (indexes != Rows.all() || !Decimals.fitLongs(wide, groups.rows))) {
      for (int i = 0; i < groups.rows; i++) {
        int at = indexes[i];
        if (!wide.fitsLong(at)) {
          carry(groups.ids[i], wide.high[at] - (wide.low[at] >> 63));
        }
      }
    }
  }

  /** Sums without overflow checks, and keeps the sums only if the values were small enough. */
  private boolean addSmall(Groups groups, long[] values, int[] indexes) {
    int rows = groups.rows;
    long[] sums = lanes;
    long magnitudes = 0;
    Arrays.fill(sums, 0, groups.total * Groups.LANES, 0);
    if (groups.total == 1 && indexes == Rows.all()) {
      long sum = 0;
      for (int i = 0; i < rows; i++) {
        sum += values[i];
        magnitudes |= values[i] + SMALL;
      }
      sums[0] = sum;
    } else if (groups.total == 1) {
      long sum = 0;
      for (int i = 0; i < rows; i++) {
        long value = values[indexes[i]];
        sum += value;
        magnitudes |= value + SMALL;
      }
      sums[0] = sum;
    } else {
      int[] laneOf = groups.lanes();
      for (int i = 0; i < rows; i++) {
        long value = values[indexes[i]];
        sums[laneOf[i]] += value;
        magnitudes |= value + SMALL;
      }
    }
    if (magnitudes < 0 || magnitudes > 2 * SMALL + 1) {
      return false;
    }
    for (int lane = 0; lane < groups.total * Groups.LANES; lane++) {
      addTo(lane / Groups.LANES, sums[lane]);
    }
    return true;
  }

  private void addEach(Groups groups, long[] values, int[] indexes) {
    int[] ids = groups.ids;
    for (int i = 0; i < groups.rows; i++) {
      addTo(ids[i], values[indexes[i]]);
    }
  }

  private void addTo(int group, long value) {
    long before = lows.values[group];
    long sum = before + value;
    lows.values[group] = sum;
    if (((before ^ sum) & (value ^ sum)) < 0) {
      carry(group, Long.signum(value));
    }
  }

  private void carry(int group, long amount) {
    carries.ensureCapacity(group + 1);
    try {
      carries.values[group] = Math.addExact(carries.values[group], amount);
    } catch (ArithmeticException e) {
      throw overflow();
    }
  }

  @Override
  public FlatVector states(int groups) {
    lows.ensureCapacity(groups);
    FlatVector sums =
        FlatVector.create(type, 0) instanceof LongVector ? lows : new WideDecimalVector(groups);
    for (int group = 0; group < groups; group++) {
      long low = lows.values[group];
      long carry = group < carries.capacity() ? carries.values[group] : 0;
      if (carry == 0 && (!type.isDecimal() || Decimals.fits(low, type.precision()))) {
        Decimals.set(sums, group, low);
        continue;
      }
      BigInteger sum = BigInteger.valueOf(carry).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
      if (!(sums instanceof WideDecimalVector wide)
          || sum.abs().compareTo(BigInteger.TEN.pow(type.precision())) >= 0) {
        throw overflow();
      }
      wide.set(group, sum);
    }
    return present.mark(sums, groups);
  }

  @Override
  public long sizeInBytes() {
    return lows.sizeInBytes() + carries.sizeInBytes();
  }

  private ForagerException overflow() {
    return new ForagerException(ErrorCode.NUMERIC_OVERFLOW, "A sum is out of the range of " + type);
  }
}
