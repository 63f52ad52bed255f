package io.forager.scan.internal.sort;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.vector.RowStore;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Rows that are sorted in chunks on disk, and merged as they are read. Many threads may add. */
public final class SortedRuns {
  private final Execution execution;
  private final List<DataType> types;
  private final List<SortKey> keys;
  private final SpillFile file;
  private final List<List<SpillFile.Block>> runs = new CopyOnWriteArrayList<>();

  public SortedRuns(Execution execution, List<DataType> types, List<SortKey> keys) {
    this.execution = execution;
    this.types = types;
    this.keys = keys;
    file = SpillFile.of(execution, types);
  }

  public void add(RowStore run) {
    int[] order = RowSorter.sort(execution, run.columns(), run.size(), keys);
    runs.add(file.write(run.columns(), order, 0, run.size()));
  }

  public Flow merged() {
    return Flow.of(types, new Pipeline(1, () -> new RunMerger(file, runs, types, keys)))
        .holding(List.of(file));
  }
}
