package io.forager.scan.internal.aggregate;

import static io.forager.catalog.DataType.INT;

import io.forager.catalog.DataType;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects each group's values, or its distinct values, in the order of their arrival. */
final class CollectingAccumulator implements Accumulator {
  private final DataType type;

  /** Pairs of a group and a value: the distinct ones, or else all in {@link #all}. */
  private final @Nullable KeyTable distinct;

  private final RowStore all;
  private final IntVector pendingGroups = new IntVector(Vector.MAX_ROWS);
  private final int[] pendingValues = new int[Vector.MAX_ROWS];
  private final int[] unusedIds = new int[Vector.MAX_ROWS];
  private final View view;
  private int pending;

  CollectingAccumulator(DataType type, boolean distinct) {
    this.type = type;
    this.distinct = distinct ? KeyTable.create(List.of(INT, type)) : null;
    all = new RowStore(List.of(INT, type), 0);
    view = new View(type);
  }

  @Override
  public void add(Groups groups, Vector input) {
    if (input.base().nulls == null) {
      System.arraycopy(groups.ids, 0, pendingGroups.values, 0, groups.rows);
      store(input, groups.rows);
      return;
    }
    for (int row = 0; row < groups.rows; row++) {
      if (!input.isNull(row)) {
        offer(groups.ids[row], input.base(), input.indexOf(row));
      }
    }
    flush(input.base());
  }

  @Override
  public void merge(Groups groups, Vector states) {
    ArrayVector arrays = (ArrayVector) states.base();
    for (int row = 0; row < groups.rows; row++) {
      int at = states.indexOf(row);
      for (int i = 0; i < arrays.lengths[at]; i++) {
        offer(groups.ids[row], arrays.elements, arrays.starts[at] + i);
      }
    }
    flush(arrays.elements);
  }

  private void offer(int group, FlatVector values, int at) {
    pendingGroups.values[pending] = group;
    pendingValues[pending++] = at;
    if (pending == Vector.MAX_ROWS) {
      flush(values);
    }
  }

  private void flush(FlatVector values) {
    store(view.select(values, pendingValues, pending), pending);
    pending = 0;
  }

  private void store(Vector values, int count) {
    Vector[] pairs = {pendingGroups, values};
    if (distinct == null) {
      all.add(new Batch(pairs, count));
    } else {
      distinct.add(pairs, count, unusedIds);
    }
  }

  @Override
  public FlatVector states(int groups) {
    FlatVector[] pairs = distinct == null ? all.columns() : distinct.keys();
    int size = distinct == null ? all.size() : distinct.size();
    int[] groupOf = ((IntVector) pairs[0]).values;
    int[] next = new int[groups];
    for (int i = 0; i < size; i++) {
      next[groupOf[i]]++;
    }
    ArrayVector arrays = new ArrayVector(groups, FlatVector.create(type, size));
    for (int group = 0; group < groups; group++) {
      next[group] = arrays.allocate(group, next[group]);
    }
    for (int from = 0; from < size; from += Vector.MAX_ROWS) {
      int count = Math.min(Vector.MAX_ROWS, size - from);
      for (int i = 0; i < count; i++) {
        pendingValues[i] = next[groupOf[from + i]]++;
      }
      arrays.elements.scatter(
          pendingValues, view.select(pairs[1], Rows.range(from, count), count), count);
    }
    return arrays;
  }

  @Override
  public long sizeInBytes() {
    return distinct == null ? all.sizeInBytes() : distinct.sizeInBytes();
  }
}
