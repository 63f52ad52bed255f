package io.forager.scan.internal.format.parquet;

import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.format.RowCursor;
import io.forager.scan.internal.format.parquet.schema.Node;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Cuts into windows the rows that pruning leaves of each row group. */
final class ParquetCursor implements RowCursor {
  private final Workspace workspace;
  private final StatisticsReader statistics;
  private final Pruner pruner;
  private final List<RowGroup> groups;
  private final Iterator<Part.Slice> slices;
  private final List<Column> columns;

  private @Nullable RowGroupReader group;
  private Iterator<RowRange> ranges = List.<RowRange>of().iterator();
  private int groupNumber;
  private long rangeEnd;
  private long windowStart;
  private long windowEnd;

  ParquetCursor(
      Workspace workspace,
      StatisticsReader statistics,
      List<RowGroup> groups,
      List<Part.Slice> slices,
      List<Column> columns) {
    this.workspace = workspace;
    this.statistics = statistics;
    this.groups = groups;
    this.slices = slices.iterator();
    this.columns = columns;
    pruner = new Pruner(statistics, columns);
  }

  @Override
  public int nextWindow() throws IOException {
    if (windowEnd == rangeEnd && !nextRange()) {
      return 0;
    }
    windowStart = windowEnd;
    windowEnd = Math.min(rangeEnd, windowStart + Objects.requireNonNull(group).windowRows());
    return (int) (windowEnd - windowStart);
  }

  @Override
  public Vector read(int request, int @Nullable [] rows, int count) throws IOException {
    try {
      return Objects.requireNonNull(group).column(request).read(windowStart, rows, count);
    } catch (ForagerException e) {
      throw columns.get(request).blame(e);
    }
  }

  @Override
  public boolean mayHold(int request, Predicate<Bounds> wanted) throws IOException {
    if (!(columns.get(request).node() instanceof Node.Leaf)) {
      return true;
    }
    try {
      Chunk chunk = Objects.requireNonNull(group).chunk(request);
      return wanted.test(statistics.ofChunk(chunk.leaf, groups.get(groupNumber)))
          && !pruner
              .narrowByPages(List.of(new RowRange(windowStart, windowEnd)), chunk, wanted)
              .isEmpty();
    } catch (ForagerException e) {
      throw columns.get(request).blame(e);
    }
  }

  @Override
  public int group() {
    return groupNumber;
  }

  @Override
  public void close() {
    closeGroup();
    workspace.close();
  }

  private boolean nextRange() throws IOException {
    while (!ranges.hasNext()) {
      closeGroup();
      if (!slices.hasNext()) {
        return false;
      }
      Part.Slice slice = slices.next();
      groupNumber = slice.group();
      RowGroup metadata = groups.get(groupNumber);
      if (pruner.statisticsAdmit(metadata)) {
        group = new RowGroupReader(workspace, metadata, columns);
        ranges = pruner.wantedRows(group, new RowRange(slice.from(), slice.to())).iterator();
      }
    }
    RowRange range = ranges.next();
    windowEnd = range.from();
    rangeEnd = range.to();
    Objects.requireNonNull(group).expectRowsUntil(rangeEnd);
    return true;
  }

  private void closeGroup() {
    if (group != null) {
      group.close();
      group = null;
    }
  }
}
