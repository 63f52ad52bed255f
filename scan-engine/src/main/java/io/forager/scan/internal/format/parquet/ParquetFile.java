package io.forager.scan.internal.format.parquet;

import io.forager.catalog.Field;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.ColumnRequest;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.format.RowCursor;
import io.forager.scan.internal.format.parquet.encoding.Corruption;
import io.forager.scan.internal.format.parquet.schema.Node;
import io.forager.scan.internal.format.parquet.schema.Schema;
import io.forager.scan.internal.storage.OpenFile;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** A parsed footer. */
final class ParquetFile implements DataFile {
  /** A footer's objects take about this many times its bytes. */
  private static final int HEAP_PER_FOOTER_BYTE = 10;

  /** Where parquet-java and Arrow end a page, unless it fills first. */
  private static final int USUAL_PAGE_ROWS = 20_000;

  private final Schema schema;
  private final List<RowGroup> groups;
  private final long[] groupRows;
  private final StatisticsReader statistics;
  private final int footerBytes;

  private final PageIndexes indexes;

  ParquetFile(FileMetaData footer, int footerBytes, PageIndexes indexes, ZoneId zone) {
    this.indexes = indexes;
    this.footerBytes = footerBytes;
    schema = new Schema(footer, zone);
    statistics = new StatisticsReader(footer);
    groups = footer.row_groups.stream().filter(group -> group.num_rows != 0).toList();
    groups.forEach(this::check);
    groupRows = groups.stream().mapToLong(group -> group.num_rows).toArray();
  }

  @Override
  public List<Field> columns() {
    return schema.fields();
  }

  @Override
  public int groupCount() {
    return groupRows.length;
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(Arrays.stream(groupRows).sum());
  }

  @Override
  public Bounds bounds(int column) {
    return schema.node(column) instanceof Node.Leaf leaf
        ? statistics.ofFile(leaf, groups)
        : Bounds.UNKNOWN;
  }

  @Override
  public int weightInBytes() {
    return (int)
        Math.min(
            Integer.MAX_VALUE,
            1024 + (long) HEAP_PER_FOOTER_BYTE * footerBytes + indexes.bytes().length);
  }

  @Override
  public long storedBytes(int column) {
    long bytes = 0;
    for (int i = 0; schema.node(column) instanceof Node.Leaf leaf && i < groups.size(); i++) {
      ColumnChunk chunk = groups.get(i).columns.get(leaf.chunk());
      bytes += chunk.isSetMeta_data() ? chunk.meta_data.total_compressed_size : 0;
    }
    return bytes;
  }

  @Override
  public RowCursor read(OpenFile file, Part part, List<ColumnRequest> columns, Buffers buffers) {
    List<Column> requested =
        columns.stream()
            .map(
                request ->
                    new Column(
                        schema.fields().get(request.column()).name(),
                        schema.node(request.column()).only(request.use()),
                        request.filter()))
            .toList();
    return new ParquetCursor(
        new Workspace(file, indexes, buffers), statistics, groups, slices(part), requested);
  }

  /** Both sides of a cut inside a page would decompress it, so cuts move to where pages end. */
  private List<Part.Slice> slices(Part part) {
    List<Part.Slice> slices = new ArrayList<>();
    for (Part.Slice slice : part.slices(groupRows)) {
      long from = nearestPageEnd(slice.from(), groupRows[slice.group()]);
      long to = nearestPageEnd(slice.to(), groupRows[slice.group()]);
      if (from < to) {
        slices.add(new Part.Slice(slice.group(), from, to));
      }
    }
    return slices;
  }

  private static long nearestPageEnd(long row, long rows) {
    long nearest = (row + USUAL_PAGE_ROWS / 2) / USUAL_PAGE_ROWS * USUAL_PAGE_ROWS;
    return row == rows ? rows : Math.min(rows, nearest);
  }

  private void check(RowGroup group) {
    if (group.columns.size() != schema.chunkCount()) {
      throw Corruption.of("a row group does not have the columns of the schema");
    }
    boolean isPossible = group.num_rows > 0;
    for (ColumnChunk chunk : group.columns) {
      isPossible &= !chunk.isSetMeta_data() || chunk.meta_data.num_values >= group.num_rows;
    }
    if (!isPossible) {
      throw Corruption.of("a row group's columns do not have its " + group.num_rows + " rows");
    }
  }
}
