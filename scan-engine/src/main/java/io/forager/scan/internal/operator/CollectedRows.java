package io.forager.scan.internal.operator;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.MemoryBudget.Reservation;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All the rows of a flow, in memory, with room for one more. */
public record CollectedRows(FlatVector[] columns, int size, Reservation memory) {
  private static final int CHUNK_ROWS = 1 << 17;

  /** What the collector's user will add to each row, such as a hash table's or a sort's entry. */
  private static final int INDEX_BYTES_PER_ROW = 32;

  /** Collects the rows, and fails the query if they exceed its budget. */
  public static CollectedRows of(Execution execution, Flow flow, String purpose) {
    return join(
        execution,
        flow.types(),
        execution.drain(
            flow,
            () -> new Chunks(flow.types(), execution.reserve(purpose), null, new AtomicBoolean())),
        purpose);
  }

  /**
   * Collects the rows if they fit the budget. If not, gives all of them to {@code overflow}, in
   * chunks and on several threads, and returns null.
   */
  public static @Nullable CollectedRows orElse(
      Execution execution, Flow flow, String purpose, Consumer<RowStore> overflow) {
    AtomicBoolean overflowed = new AtomicBoolean();
    List<Chunks> parts =
        execution.drain(
            flow, () -> new Chunks(flow.types(), execution.reserve(purpose), overflow, overflowed));
    if (!overflowed.get()) {
      return join(execution, flow.types(), parts, purpose);
    }
    execution.forEach(parts.size(), part -> parts.get(part).flush(overflow));
    return null;
  }

  /** Gives all the rows to {@code sink}, in chunks and on several threads. */
  public static void inChunks(
      Execution execution, Flow flow, String purpose, Consumer<RowStore> sink) {
    execution
        .drain(
            flow,
            () ->
                new Chunks(flow.types(), execution.reserve(purpose), sink, new AtomicBoolean(true)))
        .forEach(part -> part.flush(sink));
  }

  private static CollectedRows join(
      Execution execution, List<DataType> types, List<Chunks> parts, String purpose) {
    List<RowStore> stores = parts.stream().flatMap(part -> part.stores.stream()).toList();
    int size = Math.toIntExact(stores.stream().mapToLong(RowStore::size).sum());
    FlatVector[] columns = new FlatVector[types.size()];
    execution.forEach(
        columns.length,
        column -> {
          columns[column] = FlatVector.create(types.get(column), size + 1);
          int at = 0;
          for (RowStore store : stores) {
            columns[column].appendAll(at, store.columns()[column], store.size());
            at += store.size();
          }
        });
    parts.forEach(part -> part.memory.release());
    CollectedRows rows = new CollectedRows(columns, size, execution.reserve(purpose));
    rows.memory.set(FlatVector.sizeInBytes(columns));
    return rows;
  }

  /**
   * One thread's rows. They are kept in chunks, since one growing store is copied again and again.
   */
  private static final class Chunks implements Consumer<Batch> {
    final List<RowStore> stores = new ArrayList<>();
    final Reservation memory;
    private final List<DataType> types;
    private final @Nullable Consumer<RowStore> overflow;
    private final AtomicBoolean overflowed;
    private RowStore filling;
    private long fullBytes;

    Chunks(
        List<DataType> types,
        Reservation memory,
        @Nullable Consumer<RowStore> overflow,
        AtomicBoolean overflowed) {
      this.types = types;
      this.memory = memory;
      this.overflow = overflow;
      this.overflowed = overflowed;
      filling = new RowStore(types, 0);
      stores.add(filling);
    }

    @Override
    public void accept(Batch batch) {
      if (filling.size() + batch.size() > CHUNK_ROWS
          || filling.sizeInBytes() > memory.chunkBytes()) {
        fullBytes += need(filling);
        if (overflow != null && (overflowed.get() || !memory.fits(fullBytes))) {
          overflowed.set(true);
          flush(overflow);
        }
        filling = new RowStore(types, filling.size());
        stores.add(filling);
      }
      filling.add(batch);
      if (overflow == null) {
        memory.resize(fullBytes + need(filling));
      } else if (fullBytes > 0 && !memory.fits(fullBytes + need(filling))) {
        overflowed.set(true);
      }
    }

    void flush(Consumer<RowStore> sink) {
      stores.forEach(sink);
      stores.clear();
      fullBytes = 0;
      memory.release();
    }

    /** Joining the chunks holds the rows twice for a moment. */
    private static long need(RowStore store) {
      return 2 * store.sizeInBytes() + (long) INDEX_BYTES_PER_ROW * store.size();
    }
  }
}
