package io.forager.scan.internal.spill;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A flow's rows, in no set order, to be read any number of times. What does not fit is spilled. */
public final class Spool implements Flow.Resource {
  private final List<DataType> types;
  private final Reservation memory;
  private final SpillFile file;
  private final List<Batch> batches = new ArrayList<>();
  private final List<SpillFile.Block> blocks = new ArrayList<>();
  private final Set<FlatVector> dictionaries = Batch.noDictionaries();
  private long bytes;
  private long rows;
  private volatile boolean full;

  private Spool(List<DataType> types, Execution owner, String purpose) {
    this.types = types;
    memory = owner.reserve(purpose);
    file = SpillFile.of(owner, types);
  }

  /** Reads a flow of {@code execution}. The rows last, at the longest, as {@code owner} does. */
  public static Spool of(Execution execution, Flow flow, Execution owner, String purpose) {
    Spool spool = new Spool(flow.types(), owner, purpose);
    execution.<Consumer<Batch>>drain(flow, () -> spool::add);
    return spool;
  }

  public synchronized long rows() {
    return rows;
  }

  public Flow flow() {
    return Flow.of(types, Pipeline.ofBatches(batches.size(), () -> batches::get))
        .followedBy(file.flow(blocks));
  }

  @Override
  public void release() {
    memory.release();
    file.release();
  }

  private void add(Batch batch) {
    if (full || !keep(batch.copy(types))) {
      RowStore store = new RowStore(types, batch.size());
      store.add(batch);
      addSpilled(file.write(store), batch.size());
    }
  }

  private synchronized boolean keep(Batch copy) {
    long more = copy.sizeInBytes(dictionaries);
    full = full || !memory.fitsInHalf(bytes + more);
    if (full) {
      dictionaries.clear();
      memory.set(bytes);
      return false;
    }
    bytes += more;
    rows += copy.size();
    return batches.add(copy);
  }

  private synchronized void addSpilled(SpillFile.Block block, int size) {
    blocks.add(block);
    rows += size;
  }
}
