package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.hash.GroupKeys;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Groups and their accumulators, on one thread. Its batches hold the keys, then one column a fold.
 */
final class GroupTable {
  private final int keyCount;
  private final GroupKeys keys;
  private final Accumulator[] accumulators;

  /**
   * Whether a fold is one of the {@link Extremes}, for which a scan gives whole batches of NULL.
   */
  private final boolean[] skipsNullBatches;

  private final Groups groups = new Groups();

  GroupTable(List<DataType> keyTypes, List<Fold> folds, int expectedGroups) {
    keyCount = keyTypes.size();
    keys = new GroupKeys(keyTypes, expectedGroups);
    accumulators = folds.stream().map(Fold::newAccumulator).toArray(Accumulator[]::new);
    skipsNullBatches = new boolean[accumulators.length];
    for (int i = 0; i < accumulators.length; i++) {
      Fold.Kind kind = folds.get(i).kind();
      skipsNullBatches[i] = keyCount == 0 && (kind == Fold.Kind.MIN || kind == Fold.Kind.MAX);
    }
  }

  void add(Batch inputs) {
    findGroups(inputs);
    for (int i = 0; i < accumulators.length; i++) {
      Vector input = inputs.column(keyCount + i);
      if (!(skipsNullBatches[i] && input.isConstant() && input.isNull(0))) {
        accumulators[i].add(groups, input);
      }
    }
  }

  void merge(Batch states) {
    findGroups(states);
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i].merge(groups, states.column(keyCount + i));
    }
  }

  /** With no keys there is always one group. */
  int size() {
    return keyCount == 0 ? 1 : keys.size();
  }

  boolean isDirect() {
    return keys.isDirect();
  }

  long sizeInBytes() {
    long bytes = keys.sizeInBytes();
    for (Accumulator accumulator : accumulators) {
      bytes += accumulator.sizeInBytes();
    }
    return bytes;
  }

  /** Ends the table's use. */
  States finish() {
    Vector[] columns = Arrays.copyOf(keys.keys(), keyCount + accumulators.length);
    for (int i = 0; i < accumulators.length; i++) {
      columns[keyCount + i] = accumulators[i].states(size());
    }
    return new States(columns, size());
  }

  private void findGroups(Batch batch) {
    if (keyCount > 0) {
      keys.add(Arrays.copyOf(batch.columns(), keyCount, Vector[].class), batch.size(), groups.ids);
    }
    groups.set(batch.size(), size());
  }
}
