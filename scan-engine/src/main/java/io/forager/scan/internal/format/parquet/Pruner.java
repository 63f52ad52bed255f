package io.forager.scan.internal.format.parquet;

import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.ColumnFilter;
import io.forager.scan.internal.format.parquet.encoding.Corruption;
import io.forager.scan.internal.format.parquet.schema.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.RowGroup;

/** Finds the rows that no filter can want, with the cheapest evidence first. */
final class Pruner {
  private record Filtered(int request, Column column, Node.Leaf leaf, ColumnFilter filter) {}

  private final StatisticsReader statistics;
  private final List<Filtered> filtered = new ArrayList<>();

  Pruner(StatisticsReader statistics, List<Column> columns) {
    this.statistics = statistics;
    for (int request = 0; request < columns.size(); request++) {
      Column column = columns.get(request);
      ColumnFilter filter = column.filter();
      if (filter != null && column.node() instanceof Node.Leaf leaf) {
        filtered.add(new Filtered(request, column, leaf, filter));
      }
    }
  }

  /** Asks only the footer. */
  boolean statisticsAdmit(RowGroup group) {
    for (Filtered each : filtered) {
      if (!each.filter.admits(statistics.ofChunk(each.leaf, group))) {
        return false;
      }
    }
    return true;
  }

  /** What the bloom filters, page indexes and dictionaries leave of {@code rows}. */
  List<RowRange> wantedRows(RowGroupReader group, RowRange rows) throws IOException {
    List<RowRange> wanted = List.of(rows);
    for (int i = 0; i < filtered.size() && !wanted.isEmpty(); i++) {
      Filtered each = filtered.get(i);
      try {
        wanted = narrow(wanted, group.chunk(each.request), each.filter);
      } catch (ForagerException e) {
        throw each.column.blame(e);
      }
    }
    return wanted;
  }

  private List<RowRange> narrow(List<RowRange> rows, Chunk chunk, ColumnFilter filter)
      throws IOException {
    List<Object> points = filter.points();
    if (points != null && !chunk.bloomFilterAdmits(points)) {
      return List.of();
    }
    List<RowRange> wanted = narrowByPages(rows, chunk, filter::admits);
    if (!wanted.isEmpty() && chunk.isAllDictionary()) {
      chunk.expectRowsUntil(wanted.get(0).from() == 0 ? wanted.get(0).to() : 0);
      Dictionary dictionary = chunk.pages().dictionary();
      if (dictionary != null && !filter.admitsAny(dictionary.values, dictionary.size)) {
        return List.of();
      }
    }
    return wanted;
  }

  /** What the page index leaves of {@code rows}. */
  List<RowRange> narrowByPages(List<RowRange> rows, Chunk chunk, Predicate<Bounds> wanted)
      throws IOException {
    ColumnIndex index = chunk.columnIndex();
    if (index == null) {
      return rows;
    }
    List<PageLocation> pages = chunk.pageLocations();
    int count = pages.size();
    if (index.null_pages.size() != count
        || index.min_values.size() != count
        || index.max_values.size() != count
        || (index.isSetNull_counts() && index.null_counts.size() != count)) {
      throw Corruption.of("the column index and the offset index have different pages");
    }
    List<RowRange> admitted = new ArrayList<>();
    int last = Chunk.pageOf(rows.get(rows.size() - 1).to() - 1, pages);
    for (int page = Chunk.pageOf(rows.get(0).from(), pages); page <= last; page++) {
      long from = pages.get(page).first_row_index;
      long to = page + 1 < count ? pages.get(page + 1).first_row_index : chunk.rowCount;
      if (wanted.test(statistics.ofPage(chunk.leaf, index, page, to - from))) {
        RowRange.append(admitted, new RowRange(from, to));
      }
    }
    return RowRange.intersect(rows, admitted);
  }
}
