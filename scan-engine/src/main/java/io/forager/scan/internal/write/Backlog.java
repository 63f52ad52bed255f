package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * Rows that wait for their file, in the order in which they came: first on disk, then in memory.
 */
final class Backlog {
  /** Rows of a store that many backlogs share. */
  private record Slice(RowStore store, int from, int count) {}

  private final List<DataType> types;
  private final SpillFile spill;
  private final List<SpillFile.Block> blocks = new ArrayList<>(0);
  private final List<Slice> slices = new ArrayList<>(1);
  private long totalBytes;

  Backlog(List<DataType> types, SpillFile spill) {
    this.types = types;
    this.spill = spill;
  }

  long totalBytes() {
    return totalBytes;
  }

  /** Keeps some rows of a store, which must not change, and which take about {@code bytes}. */
  void add(RowStore store, int from, int count, long bytes) {
    for (int done = 0; done < count; done += Vector.MAX_ROWS) {
      slices.add(new Slice(store, from + done, Math.min(Vector.MAX_ROWS, count - done)));
    }
    totalBytes += bytes;
  }

  void spill() {
    takeSlices().forEach(batch -> blocks.add(spill.write(join(batch))));
  }

  /** Hands over the rows, and forgets them. */
  Flow take() {
    Flow spilled = spill.flow(List.copyOf(blocks));
    List<List<Slice>> batches = takeSlices();
    blocks.clear();
    totalBytes = 0;
    Pipeline held =
        Pipeline.ofBatches(
            batches.size(),
            () ->
                index -> {
                  RowStore rows = join(batches.get(index));
                  return new Batch(rows.columns(), rows.size());
                });
    return spilled.followedBy(Flow.of(types, held));
  }

  /** Those of one list fit a batch. */
  private List<List<Slice>> takeSlices() {
    List<List<Slice>> batches = new ArrayList<>();
    int room = 0;
    for (Slice slice : slices) {
      if (slice.count > room) {
        batches.add(new ArrayList<>());
        room = Vector.MAX_ROWS;
      }
      batches.get(batches.size() - 1).add(slice);
      room -= slice.count;
    }
    slices.clear();
    return batches;
  }

  private RowStore join(List<Slice> batch) {
    RowStore rows = new RowStore(types, batch.stream().mapToInt(Slice::count).sum());
    for (Slice slice : batch) {
      rows.add(slice.store.columns(), Rows.range(slice.from, slice.count), slice.count);
    }
    return rows;
  }
}
