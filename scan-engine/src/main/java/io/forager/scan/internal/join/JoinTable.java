package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.operator.CollectedRows;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The right side of a join, found by key. */
final class JoinTable {
  final FlatVector[] columns;
  final int size;

  /** The rows of the columns, with the row of NULLs if there is one. */
  final int entries;

  final KeyTable keys;
  final Flow.Resource memory;

  /** Whether no two rows share a key. A key's id is then its row, unless {@link #starts} is set. */
  final boolean isUnique;

  /**
   * Unless each id is its row: the rows of key {@code id} are {@code rowsByKey[starts[id]]} up to
   * the next start.
   */
  final int[] starts;

  final int[] rowsByKey;
  final RangeIndex ranges;

  /** Which rows have found a match, in the joins that need to know. Threads only ever set it. */
  final boolean[] matched;

  JoinTable(Execution execution, Plan.Join join, CollectedRows rows) {
    List<DataType> types = join.right().types();
    columns = rows.columns();
    size = rows.size();
    memory = rows.memory();
    List<DataType> keyTypes = join.keys().stream().map(key -> types.get(key.right())).toList();
    FlatVector[] keyColumns =
        join.keys().stream().map(key -> columns[key.right()]).toArray(FlatVector[]::new);

    keys = KeyTable.create(keyTypes);
    int[] ids = number(execution, keyTypes, keyColumns);
    isUnique = keys.size() == size;
    // A key whose hash collides with another's is numbered out of turn.
    boolean idsAreRows = isUnique && Arrays.equals(ids, 0, size, Rows.range(0, size), 0, size);
    starts = new int[idsAreRows ? 0 : keys.size() + 1];
    rowsByKey = new int[idsAreRows ? 0 : size];
    if (!idsAreRows) {
      listRowsByKey(ids);
    }
    ranges = new RangeIndex(execution, join, columns, rowsByKey);
    matched = new boolean[join.kind().tracksRightRows() ? size : 0];
    entries = join.kind() == JoinKind.LEFT || join.kind() == JoinKind.FULL ? size + 1 : size;
    if (entries > size) {
      for (FlatVector column : columns) {
        column.setNull(size);
      }
    }
    rows.memory()
        .set(
            FlatVector.sizeInBytes(columns)
                + keys.sizeInBytes()
                + (long) Integer.BYTES * (starts.length + rowsByKey.length));
  }

  /** The row of NULLs that follows the real ones in a left or full join. */
  int nullRow() {
    return size;
  }

  private int[] number(Execution execution, List<DataType> keyTypes, FlatVector[] keyColumns) {
    int[] ids = new int[size];
    int[] batchIds = new int[Vector.MAX_ROWS];
    BatchView view = new BatchView(keyTypes);
    keys.reserve(size);
    for (int from = 0; from < size; from += Vector.MAX_ROWS) {
      execution.check();
      int count = Math.min(Vector.MAX_ROWS, size - from);
      keys.add(view.select(keyColumns, Rows.range(from, count), count).columns(), count, batchIds);
      System.arraycopy(batchIds, 0, ids, from, count);
    }
    return ids;
  }

  private void listRowsByKey(int[] ids) {
    for (int id : ids) {
      starts[id]++;
    }
    for (int id = 1; id < starts.length; id++) {
      starts[id] += starts[id - 1];
    }
    for (int row = size - 1; row >= 0; row--) {
      rowsByKey[--starts[ids[row]]] = row;
    }
  }
}
