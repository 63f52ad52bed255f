package io.forager.scan.internal.format.orc;

import io.forager.catalog.Field;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.Buffers;
import io.forager.scan.internal.format.ColumnRequest;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import org.apache.orc.OrcProto;

/** The description of an ORC file. */
final class OrcFile implements DataFile {
  /** About how much larger protobuf's objects are than their bytes. */
  private static final int OBJECT_OVERHEAD = 10;

  final FileTail tail;
  final List<OrcType> types;
  final ZoneId zone;
  final Statistics statistics;
  final long[] stripeRows;

  private final List<Field> columns;
  private final long rows;

  OrcFile(FileTail tail, List<OrcType> types, ZoneId zone) {
    this.tail = tail;
    this.types = types;
    this.zone = zone;
    statistics = new Statistics(tail);
    columns = types.stream().map(OrcType::field).toList();
    stripeRows =
        tail.footer().getStripesList().stream()
            .mapToLong(OrcProto.StripeInformation::getNumberOfRows)
            .toArray();
    rows = Arrays.stream(stripeRows).sum();
  }

  static OrcFile read(OpenFile file, ZoneId zone) throws IOException {
    FileTail tail = FileTail.read(file);
    return new OrcFile(tail, OrcType.root(tail.footer()).columns(), zone);
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public int groupCount() {
    return stripeRows.length;
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.of(rows);
  }

  @Override
  public Bounds bounds(int column) {
    return statistics.bounds(types.get(column), tail.footer().getStatisticsList(), rows);
  }

  @Override
  public long storedBytes(int column) {
    int id = types.get(column).id();
    return id < tail.footer().getStatisticsCount()
        ? tail.footer().getStatistics(id).getBytesOnDisk()
        : 0;
  }

  @Override
  public int weightInBytes() {
    long bytes = tail.footer().getSerializedSize();
    for (OrcProto.StripeStatistics stripe : tail.stripeStatistics()) {
      bytes += stripe.getSerializedSize();
    }
    return (int) Math.min(Integer.MAX_VALUE, OBJECT_OVERHEAD * bytes);
  }

  @Override
  public OrcCursor read(OpenFile file, Part part, List<ColumnRequest> requests, Buffers buffers) {
    return new OrcCursor(this, tail.source(file, buffers), part.slices(stripeRows), requests);
  }

  /** About how many bytes a row of this column takes in memory. */
  long bytesPerRow(OrcType column) {
    OrcProto.Footer footer = tail.footer();
    double bytes = 0;
    for (int id = column.id(); id <= column.lastId() && id < footer.getStatisticsCount(); id++) {
      OrcProto.ColumnStatistics values = footer.getStatistics(id);
      bytes += (double) Long.BYTES * values.getNumberOfValues();
      bytes += (double) values.getStringStatistics().getSum();
      bytes += (double) values.getBinaryStatistics().getSum();
    }
    return (int) (bytes / (double) Math.max(1, rows));
  }
}
