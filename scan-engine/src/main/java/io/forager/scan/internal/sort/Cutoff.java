package io.forager.scan.internal.sort;

import io.forager.catalog.DataType;
import io.forager.scan.internal.function.RangeHint;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The first key of the worst row that may still be among a sort's leading rows. It tightens as rows
 * arrive on any thread, and the scans below drop what lies behind it.
 */
public final class Cutoff implements RangeHint {
  private final SortKey key;

  /** Flipping all bits turns a descending order into an ascending one. */
  private final long flip;

  private final AtomicLong bound = new AtomicLong(Long.MAX_VALUE);

  public Cutoff(SortKey key) {
    this.key = key;
    flip = key.descending() ? -1 : 0;
  }

  /** Declares that enough rows come no later than this one. */
  void tighten(FlatVector column, int row) {
    if (!column.isNull(row) && SortWords.has(column, 0)) {
      bound.accumulateAndGet(SortWords.leading(column, row) ^ flip, Math::min);
    }
  }

  @Override
  public String name() {
    return "before_cutoff";
  }

  @Override
  public boolean isDeterministic() {
    return false;
  }

  @Override
  public boolean admits(long least, long greatest) {
    return Math.min(least ^ flip, greatest ^ flip) <= bound.get();
  }

  @Override
  public boolean admitsNull() {
    return key.nullsFirst() || bound.get() == Long.MAX_VALUE;
  }

  @Override
  public Kernel newKernel(List<DataType> argumentTypes, DataType resultType, ZoneId zone) {
    IntVector result = new IntVector(Vector.MAX_ROWS);
    return (arguments, count) -> {
      test(arguments[0].base(), Rows.of(arguments[0]), count, result.values);
      return result;
    };
  }

  private void test(FlatVector column, int[] indexes, int count, int[] out) {
    int nullPasses = admitsNull() ? 1 : 0;
    long last = bound.get();
    if (last == Long.MAX_VALUE) {
      Arrays.fill(out, 0, count, 1);
      return;
    }
    long order = flip;
    if (column instanceof LongVector longs) {
      for (int i = 0; i < count; i++) {
        out[i] = (longs.values[indexes[i]] ^ order) <= last ? 1 : 0;
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[i] = (SortWords.leading(column, indexes[i]) ^ order) <= last ? 1 : 0;
      }
    }
    boolean[] nulls = column.nulls;
    for (int i = 0; nulls != null && i < count; i++) {
      out[i] = nulls[indexes[i]] ? nullPasses : out[i];
    }
  }
}
