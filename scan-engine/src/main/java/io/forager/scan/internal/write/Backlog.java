package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that wait for their file, in the order in which they came: first on disk, then in memory.
 */
final class Backlog {
  /** A store is begun past this size, so that none is ever copied at great cost. */
  private static final long STORE_BYTES = 4 << 20;

  /** What a vector takes besides its values. */
  private static final int VECTOR_BYTES = 128;

  private final List<DataType> types;
  private final SpillFile spill;
  private final List<SpillFile.Block> blocks = new ArrayList<>(0);
  private final List<RowStore> stores = new ArrayList<>(1);
  private long lastStoreBytes;
  private long heldBytes;
  private long spilledBytes;

  Backlog(List<DataType> types, SpillFile spill) {
    this.types = types;
    this.spill = spill;
  }

  long heldBytes() {
    return heldBytes;
  }

  long totalBytes() {
    return heldBytes + spilledBytes;
  }

  /** Returns by how much {@link #heldBytes} grew. */
  long add(FlatVector[] columns, int[] rows, int count) {
    if (stores.isEmpty() || lastStoreBytes >= STORE_BYTES) {
      stores.add(new RowStore(types, count));
      lastStoreBytes = 0;
    }
    RowStore store = stores.get(stores.size() - 1);
    store.add(columns, rows, count);
    long growth = store.sizeInBytes() + (long) VECTOR_BYTES * columns.length - lastStoreBytes;
    lastStoreBytes += growth;
    heldBytes += growth;
    return growth;
  }

  void spill() {
    for (RowStore store : stores) {
      spill
          .write(store.columns(), Rows.range(0, store.size()), 0, store.size())
          .forEach(
              block -> {
                blocks.add(block);
                spilledBytes += block.length();
              });
    }
    stores.clear();
    heldBytes = 0;
  }

  /** Hands over the rows, and forgets them. */
  Flow take() {
    List<Pipeline> pipelines = new ArrayList<>(spill.flow(List.copyOf(blocks)).pipelines());
    stores.forEach(
        store ->
            pipelines.addAll(Flow.ofColumns(types, store.columns(), store.size()).pipelines()));
    blocks.clear();
    stores.clear();
    heldBytes = 0;
    spilledBytes = 0;
    return new Flow(types, pipelines, List.of());
  }
}
