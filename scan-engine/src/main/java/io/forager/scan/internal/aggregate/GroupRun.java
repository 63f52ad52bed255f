package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.hash.HashPartitions;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Groups that may also occur in other runs, stored in the order of their partitions, so that a
 * partition is later read from consecutive memory.
 */
record GroupRun(States states, int[] starts) {
  static final int PARTITIONS = 128;

  /** A run of this many groups is made and ordered within the processor's cache. */
  static final int GROUPS = 1 << 16;

  /** Cuts groups into runs, and shows their keys' hashes to {@code hashes}. */
  static List<GroupRun> of(States all, List<DataType> types, int keys, Consumer<long[]> hashes) {
    Vector[] keyColumns = Arrays.copyOf(all.columns(), keys);
    int count = Math.max(1, all.size() / GROUPS);
    List<GroupRun> runs = new ArrayList<>();
    for (int run = 0; run < count; run++) {
      Cancellation.check();
      int from = run * GROUPS;
      int size = run == count - 1 ? all.size() - from : GROUPS;
      HashPartitions partitions = HashPartitions.of(keyColumns, from, size, PARTITIONS, true);
      hashes.accept(partitions.hashes());
      runs.add(new GroupRun(all.pick(types, partitions.rows()), partitions.starts()));
    }
    return runs;
  }

  int size(int fromPartition, int toPartition) {
    return starts[toPartition] - starts[fromPartition];
  }

  /** Gives the groups of some partitions to {@code sink}, through {@code view}. */
  void read(int fromPartition, int toPartition, BatchView view, Consumer<Batch> sink) {
    int end = starts[toPartition];
    for (int from = starts[fromPartition]; from < end; from += Vector.MAX_ROWS) {
      int count = Math.min(Vector.MAX_ROWS, end - from);
      sink.accept(view.select(states.columns(), Rows.range(from, count), count));
    }
  }
}
