package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Sends one thread's rows to their destinations. A destination's rows wait until there are enough
 * for a file of this thread's own, if there is memory for one more; the rest wait to the end.
 */
final class Router implements Consumer<Batch> {
  private static final int MOST_DESTINATIONS = 100_000;

  /** What a backlog takes to remember its rows of one store. */
  private static final int SLICE_BYTES = 32;

  /** One destination, as this thread has seen it. */
  static final class Route {
    final Destination destination;
    final Backlog backlog;
    @Nullable FileSeries files;

    /** While rows are divided: first the count of its rows, then where the next one goes. */
    private int cursor;

    private Route(Destination destination, Backlog backlog) {
      this.destination = destination;
      this.backlog = backlog;
    }
  }

  final List<Route> routes = new ArrayList<>();
  long rows;

  private final WriteOperator write;
  private final UnaryOperator<Batch> intake;
  private final MemoryBudget.Reservation memory;
  private final int width;
  private final List<DataType> keyTypes;
  private final @Nullable KeyTable keys;
  private final View[] flatViews;
  private final BatchView selection;
  private final int[] ids = new int[Vector.MAX_ROWS];
  private final int[] order = new int[Vector.MAX_ROWS];
  private final int[] chosen = new int[Vector.MAX_ROWS];
  private final List<Route> touched = new ArrayList<>();

  /**
   * The latest rows that have no open file. One batch has too few for each of thousands of routes,
   * so many batches are divided together.
   */
  private RowStore mixed;

  private int[] mixedIds = new int[0];
  private long heldBytes;
  private int openFiles;

  Router(WriteOperator write, UnaryOperator<Batch> intake, MemoryBudget.Reservation memory) {
    this.write = write;
    this.intake = intake;
    this.memory = memory;
    width = write.types.size();
    keyTypes = new ArrayList<>(write.layout.partitionColumns().stream().map(Field::type).toList());
    if (write.layout.buckets() != null) {
      keyTypes.add(DataType.INT);
    }
    keys = keyTypes.isEmpty() ? null : KeyTable.create(keyTypes);
    flatViews = write.types.stream().map(View::new).toArray(View[]::new);
    selection = new BatchView(write.types);
    mixed = new RowStore(write.types, 0);
  }

  @Override
  public void accept(Batch given) {
    if (given.size() == 0) {
      return;
    }
    Batch batch = intake.apply(given);
    rows += batch.size();
    if (keys != null) {
      keys.add(
          Arrays.copyOfRange(batch.columns(), width, batch.columns().length), batch.size(), ids);
    }
    while (routes.size() < (keys == null ? 1 : keys.size())) {
      routes.add(new Route(destination(routes.size()), new Backlog(write.types, write.spill)));
    }
    int waiting = openFiles == 0 ? batch.size() : writeToOpenFiles(batch);
    if (waiting > 0) {
      hold(batch, waiting == batch.size() ? Rows.all() : chosen, waiting);
    }
  }

  /** Gives each route its share of the mixed rows. */
  void settle() {
    int count = mixed.size();
    if (count == 0) {
      return;
    }
    int[] byRoute = new int[count];
    RowStore sorted = mixed;
    if (divide(mixedIds, count, byRoute)) {
      sorted = new RowStore(write.types, count);
      sorted.add(mixed.columns(), byRoute, count);
    }
    mixed = new RowStore(write.types, 0);
    long bytes = sorted.sizeInBytes();
    heldBytes += bytes + (long) SLICE_BYTES * touched.size();
    int from = 0;
    for (Route route : touched) {
      int share = route.cursor - from;
      route.backlog.add(sorted, from, share, bytes * share / count);
      from = route.cursor;
      route.cursor = 0;
      openIfWorthwhile(route);
    }
    if (openFiles == routes.size()) {
      heldBytes = 0;
    }
    long otherBytes = openFiles * write.fileBufferBytes + write.bytesToDivide;
    if (!memory.fits(heldBytes + otherBytes) && heldBytes > memory.chunkBytes()) {
      routes.forEach(route -> route.backlog.spill());
      heldBytes = 0;
      memory.set(otherBytes);
    }
  }

  void release() {
    for (Route route : routes) {
      if (route.files != null) {
        route.files.close();
      }
    }
    routes.clear();
    memory.release();
  }

  /** Returns how many rows are left. Unless that is all, they are in {@link #chosen}. */
  private int writeToOpenFiles(Batch batch) {
    boolean several = divide(ids, batch.size(), order);
    int from = 0;
    int written = 0;
    for (Route route : touched) {
      int count = route.cursor - from;
      if (route.files != null) {
        System.arraycopy(order, from, chosen, 0, several ? count : 0);
        route.files.write(selection.select(batch.columns(), several ? chosen : Rows.all(), count));
        written += count;
      }
      from = route.cursor;
      route.cursor = 0;
    }
    for (int row = 0, left = 0; written + left < batch.size(); row++) {
      if (routes.get(ids[row]).files == null) {
        chosen[left++] = row;
      }
    }
    return batch.size() - written;
  }

  private void hold(Batch batch, int[] picked, int count) {
    int at = mixed.size();
    if (mixedIds.length < at + count) {
      mixedIds = Arrays.copyOf(mixedIds, 2 * (at + count));
    }
    for (int i = 0; i < count; i++) {
      mixedIds[at + i] = ids[picked[i]];
    }
    mixed.add(flatten(batch), picked, count);
    if (mixed.sizeInBytes() + (long) Integer.BYTES * mixed.size() >= write.bytesToDivide) {
      settle();
    }
  }

  /**
   * Lists the rows' routes, and leaves each cursor at its route's end. Returns whether they are
   * several; only then does {@code byRoute} get the rows, in the order of their routes.
   */
  private boolean divide(int[] routeIds, int count, int[] byRoute) {
    touched.clear();
    int different = 0;
    for (int row = 1; keys != null && row < count; row++) {
      different |= routeIds[row] ^ routeIds[0];
    }
    if (different == 0) {
      touched.add(routes.get(routeIds[0]));
      touched.get(0).cursor = count;
      return false;
    }
    for (int row = 0; row < count; row++) {
      Route route = routes.get(routeIds[row]);
      if (route.cursor++ == 0) {
        touched.add(route);
      }
    }
    int start = 0;
    for (Route route : touched) {
      int size = route.cursor;
      route.cursor = start;
      start += size;
    }
    for (int row = 0; row < count; row++) {
      byRoute[routes.get(routeIds[row]).cursor++] = row;
    }
    return true;
  }

  private FlatVector[] flatten(Batch batch) {
    FlatVector[] flat = new FlatVector[width];
    Arrays.setAll(flat, i -> flatViews[i].flatten(batch.column(i), batch.size()));
    return flat;
  }

  private void openIfWorthwhile(Route route) {
    if (openFiles < write.filesPerThread && route.backlog.totalBytes() >= write.bytesForOwnFile) {
      openFiles++;
      route.files = write.open(route.destination);
      route.backlog.take().forEach(route.files::write);
    }
  }

  private Destination destination(int id) {
    if (keys == null) {
      return new Destination(List.of(), -1);
    }
    if (id == MOST_DESTINATIONS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "One write fills at most %,d partitions, or buckets in them"
              .formatted(MOST_DESTINATIONS));
    }
    List<@Nullable Object> key = new ArrayList<>();
    for (DataType type : keyTypes) {
      key.add(Values.get(type, keys.keys()[key.size()], id));
    }
    int bucket =
        write.layout.buckets() == null
            ? -1
            : (Integer) Objects.requireNonNull(key.remove(key.size() - 1));
    return new Destination(write.target.partition(key), bucket);
  }
}
