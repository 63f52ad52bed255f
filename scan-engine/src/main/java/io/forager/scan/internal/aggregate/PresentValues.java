package io.forager.scan.internal.aggregate;

import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Leaves a batch's NULLs out for an accumulator, and tracks the groups that have had nothing else.
 * It costs nothing for each row until there is a NULL.
 */
final class PresentValues {
  /** Where {@code input.base()} holds each row of the groups that {@link #of} last gave. */
  int[] indexes = Rows.all();

  private @Nullable Groups present;
  private int[] presentIndexes = new int[0];
  private boolean[] empty = new boolean[0];
  private int emptyCount;
  private int known;

  /** The groups of the rows that have a value. */
  Groups of(Groups groups, Vector input) {
    boolean[] nulls = input.base().nulls;
    indexes = Rows.of(input);
    Groups rows = groups;
    if (nulls != null) {
      rows = withoutNulls(groups, nulls);
      startEmpty(groups.total);
    }
    known = groups.total;
    for (int i = 0; i < rows.rows && emptyCount > 0; i++) {
      int group = rows.ids[i];
      if (group < empty.length && empty[group]) {
        empty[group] = false;
        emptyCount--;
      }
    }
    return rows;
  }

  /** Makes the states of the empty groups NULL. */
  FlatVector mark(FlatVector states, int groups) {
    startEmpty(groups);
    states.ensureCapacity(groups);
    for (int group = 0; emptyCount > 0 && group < Math.min(groups, empty.length); group++) {
      if (empty[group]) {
        states.setNull(group);
      }
    }
    return states;
  }

  private void startEmpty(int groups) {
    if (groups > known) {
      empty =
          groups > empty.length ? Arrays.copyOf(empty, Math.max(groups, 2 * empty.length)) : empty;
      Arrays.fill(empty, known, groups, true);
      emptyCount += groups - known;
      known = groups;
    }
  }

  private Groups withoutNulls(Groups groups, boolean[] nulls) {
    if (present == null) {
      present = new Groups();
      presentIndexes = new int[Vector.MAX_ROWS];
    }
    int[] all = indexes;
    int[] ids = present.ids;
    int[] kept = presentIndexes;
    int count = 0;
    for (int i = 0; i < groups.rows; i++) {
      ids[count] = groups.ids[i];
      kept[count] = all[i];
      count += nulls[all[i]] ? 0 : 1;
    }
    present.set(count, groups.total);
    indexes = kept;
    return present;
  }
}
