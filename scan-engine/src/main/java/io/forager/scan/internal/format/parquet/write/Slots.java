package io.forager.scan.internal.format.parquet.write;

import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The entries that some rows have at one node of a schema: a value, or the levels of its absence.
 */
final class Slots {
  /** The index of a slot at which, or above which, something is NULL or empty. */
  private static final int DEAD = -1;

  int[] indexes = new int[0];
  int[] repetitions = new int[0];
  int[] definitions = new int[0];
  int count;

  /** One slot for each row of a column. */
  void start(Vector column, int rows) {
    resize(rows);
    System.arraycopy(Rows.of(column), 0, indexes, 0, rows);
    Arrays.fill(repetitions, 0, rows, 0);
    Arrays.fill(definitions, 0, rows, 0);
  }

  void copy(Slots other) {
    resize(other.count);
    System.arraycopy(other.indexes, 0, indexes, 0, count);
    System.arraycopy(other.repetitions, 0, repetitions, 0, count);
    System.arraycopy(other.definitions, 0, definitions, 0, count);
  }

  /** Goes into an optional value. */
  void enter(boolean @Nullable [] nulls) {
    for (int i = 0; i < count; i++) {
      if (indexes[i] == DEAD || (nulls != null && nulls[indexes[i]])) {
        indexes[i] = DEAD;
      } else {
        definitions[i]++;
      }
    }
  }

  boolean anyNull(boolean @Nullable [] nulls) {
    for (int i = 0; nulls != null && i < count; i++) {
      if (indexes[i] != DEAD && nulls[indexes[i]]) {
        return true;
      }
    }
    return false;
  }

  /** Becomes the elements of the arrays in {@code outer}, which repeat at {@code level}. */
  void expand(Slots outer, ArrayVector arrays, int level) {
    long total = 0;
    for (int i = 0; i < outer.count; i++) {
      total += outer.indexes[i] == DEAD ? 1 : Math.max(1, arrays.lengths[outer.indexes[i]]);
    }
    resize(Math.toIntExact(total));
    for (int i = 0, at = 0; i < outer.count; i++) {
      int row = outer.indexes[i];
      int length = row == DEAD ? 0 : arrays.lengths[row];
      indexes[at] = length == 0 ? DEAD : arrays.starts[row];
      repetitions[at] = outer.repetitions[i];
      definitions[at++] = outer.definitions[i] + Math.min(1, length);
      for (int element = 1; element < length; element++) {
        indexes[at] = arrays.starts[row] + element;
        repetitions[at] = level;
        definitions[at++] = outer.definitions[i] + 1;
      }
    }
  }

  /** Moves the live indexes to the front, and returns how many they are. */
  int keepLiveIndexes() {
    int live = 0;
    for (int i = 0; i < count; i++) {
      int index = indexes[i];
      indexes[live] = index;
      live += index == DEAD ? 0 : 1;
    }
    return live;
  }

  private void resize(int size) {
    if (indexes.length < size) {
      int capacity = Math.max(size, 2 * indexes.length);
      indexes = new int[capacity];
      repetitions = new int[capacity];
      definitions = new int[capacity];
    }
    count = size;
  }
}
