package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.OrderedStream;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.sort.Sorts;
import io.forager.scan.internal.spill.SpillFile;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Writes the rows of many threads to few files, within the memory budget. */
final class WriteOperator implements AutoCloseable {
  private static final long LEAST_FILE_BUFFER = 1 << 20;
  private static final long GOOD_FILE_BUFFER = 16 << 20;
  private static final long LARGEST_FILE_BUFFER = 128 << 20;
  private static final int MOST_FILES_PER_THREAD = 16;

  /** Rows that take less memory than this share a file with those of other threads. */
  private static final long BYTES_FOR_OWN_FILE = 32 << 20;

  /** Open files take up to this part of the budget. */
  private static final int BUDGET_SHARE = 3;

  final WriteLayout layout;
  final FileTarget target;
  final List<DataType> types;
  final SpillFile spill;
  final int filesPerThread;
  final long fileBufferBytes;
  final long bytesForOwnFile;
  final long bytesToDivide;

  private final Execution execution;
  private final List<Router> routers = new ArrayList<>();

  WriteOperator(Execution execution, WriteLayout layout, FileTarget target) {
    this.execution = execution;
    this.layout = layout;
    this.target = target;
    types = layout.dataColumns().stream().map(Field::type).toList();
    spill = SpillFile.of(execution, types);
    long share = execution.memoryLimit() / BUDGET_SHARE / execution.parallelism();
    int files =
        layout.partitionColumns().isEmpty()
            ? 1
            : (int) Math.min(MOST_FILES_PER_THREAD, Math.max(1, share / GOOD_FILE_BUFFER));
    // A bucket is one file, and sorted rows must all be known first.
    filesPerThread = layout.buckets() == null && layout.order().isEmpty() ? files : 0;
    fileBufferBytes = Math.min(LARGEST_FILE_BUFFER, Math.max(LEAST_FILE_BUFFER, share / files));
    bytesForOwnFile = Math.min(BYTES_FOR_OWN_FILE, Math.max(LEAST_FILE_BUFFER, share));
    bytesToDivide = bytesForOwnFile / 2;
  }

  /** Writes all of a plan's rows, and keeps their order if it sorts them. Returns how many. */
  long writeAll(Plan plan, Flow rows, List<RowCheck> checks) {
    if (isSorted(plan)) {
      Consumer<Batch> sink = newSink(rows.types(), checks);
      try (BatchStream batches = new OrderedStream(execution, rows)) {
        for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
          sink.accept(batch);
        }
      }
    } else {
      execution.drain(rows, () -> newSink(rows.types(), checks));
    }
    return finish();
  }

  /** For one thread's batches, which have a column of the given type for each of the table's. */
  Consumer<Batch> newSink(List<DataType> given, List<RowCheck> checks) {
    Router router =
        new Router(
            this,
            new Intake(layout, given, checks, execution.zone()),
            execution.reserve("writing"));
    routers.add(router);
    return router;
  }

  /** Writes the rows that still wait, ends all files, and returns the count of all rows. */
  long finish() {
    execution.forEach(routers.size(), index -> routers.get(index).settle());
    Map<Destination, List<Router.Route>> byDestination = new LinkedHashMap<>();
    for (Router router : routers) {
      router.routes.forEach(
          route ->
              byDestination
                  .computeIfAbsent(route.destination, key -> new ArrayList<>())
                  .add(route));
    }
    List<List<Router.Route>> groups =
        byDestination.values().stream().flatMap(routes -> group(routes).stream()).toList();
    execution.forEach(groups.size(), index -> finish(groups.get(index)));
    return routers.stream().mapToLong(router -> router.rows).sum();
  }

  FileSeries open(Destination destination) {
    return new FileSeries(layout, target, destination, fileBufferBytes);
  }

  @Override
  public void close() {
    routers.forEach(Router::release);
    spill.release();
  }

  /**
   * Divides a destination's routes into those that share files. Only a group's first has any open.
   */
  private List<List<Router.Route>> group(List<Router.Route> routes) {
    List<List<Router.Route>> groups = new ArrayList<>();
    routes.stream()
        .filter(route -> route.files != null)
        .forEach(route -> groups.add(new ArrayList<>(List.of(route))));
    long waiting = routes.stream().mapToLong(route -> route.backlog.totalBytes()).sum();
    long wanted = filesPerThread == 0 ? 1 : Math.max(1, waiting / (2 * BYTES_FOR_OWN_FILE));
    int next = 0;
    for (Router.Route route : routes) {
      if (route.files == null && groups.size() < wanted) {
        groups.add(new ArrayList<>(List.of(route)));
      } else if (route.files == null) {
        groups.get(next++ % groups.size()).add(route);
      }
    }
    return groups;
  }

  private void finish(List<Router.Route> group) {
    Router.Route first = group.get(0);
    Flow waiting =
        group.stream().map(route -> route.backlog.take()).reduce(Flow::followedBy).orElseThrow();
    Flow rows =
        layout.order().isEmpty() ? waiting : Sorts.whole(execution, waiting, layout.order());
    try (FileSeries files = first.files != null ? first.files : open(first.destination)) {
      rows.forEach(
          batch -> {
            execution.check();
            files.write(batch);
          });
      files.finish();
    }
    rows.release();
  }

  private static boolean isSorted(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return isSorted(project.input());
    }
    return plan instanceof Plan.Limit limit ? isSorted(limit.input()) : plan instanceof Plan.Sort;
  }
}
