package io.forager.scan.internal.spill;

import io.forager.catalog.DataType;
import io.forager.scan.internal.hash.HashPartitions;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.spill.SpillFile.Block;
import io.forager.scan.internal.vector.FlatVector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Spilled rows, divided by the hash of their keys. Many threads may add to them. */
public final class SpilledPartitions implements Flow.Resource {
  public static final int COUNT = 256;

  private final SpillFile file;
  private final boolean nullsMatch;
  private final List<Integer> keys;

  private final List<List<Block>> blocks =
      Stream.<List<Block>>generate(ArrayList::new).limit(COUNT).toList();

  /**
   * Unless {@code nullsMatch}, rows with a NULL key are spread evenly, since they are often many.
   */
  public SpilledPartitions(
      Execution execution, List<DataType> types, List<Integer> keys, boolean nullsMatch) {
    this.nullsMatch = nullsMatch;
    file = SpillFile.of(execution, types);
    this.keys = keys;
  }

  public boolean isEmpty() {
    return file.isEmpty();
  }

  public void add(FlatVector[] columns, int size) {
    FlatVector[] keyColumns = keys.stream().map(key -> columns[key]).toArray(FlatVector[]::new);
    HashPartitions partitions = HashPartitions.of(keyColumns, 0, size, COUNT, nullsMatch);
    for (int partition = 0; partition < COUNT; partition++) {
      List<Block> written =
          file.write(
              columns,
              partitions.rows(),
              partitions.starts()[partition],
              partitions.starts()[partition + 1]);
      synchronized (blocks) {
        blocks.get(partition).addAll(written);
      }
    }
  }

  /** A partition's rows, once all have been added. */
  public Flow flow(int partition) {
    return file.flow(blocks.get(partition));
  }

  @Override
  public void release() {
    file.release();
  }
}
