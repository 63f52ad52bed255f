package io.forager.scan.internal.format.orc;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.orc.stream.ByteStream;
import io.forager.scan.internal.format.orc.stream.Corruption;
import io.forager.scan.internal.format.orc.stream.Extent;
import io.forager.scan.internal.format.orc.stream.IntegerDecoder;
import io.forager.scan.internal.format.orc.stream.StreamSource;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;

/** The streams of some columns in one stripe, none of which is read before it is used. */
final class Stripe {
  /** What all the streams of a stripe may read ahead together. */
  private static final int READ_AHEAD_BUDGET = 32 << 20;

  private record Name(int column, Kind kind) {}

  private record Place(Name name, long start, long length) {
    long end() {
      return start + length;
    }
  }

  final OrcFile file;
  final long rows;
  final long groupRows;

  private final StreamSource source;
  private final OrcProto.StripeFooter footer;
  private final Map<Name, ByteStream> streams = new HashMap<>();
  private final Map<Integer, List<OrcProto.RowIndexEntry>> indexes = new HashMap<>();

  Stripe(OrcFile file, int number, StreamSource source, List<OrcType> columns) throws IOException {
    this.file = file;
    this.source = source;
    OrcProto.StripeInformation stripe = file.tail.footer().getStripes(number);
    rows = stripe.getNumberOfRows();
    groupRows = groupRows(file, number);
    long footerStart = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
    footer =
        source.stream(footerStart, stripe.getFooterLength()).parse(OrcProto.StripeFooter.parser());
    planReads(locate(columns, stripe.getOffset(), footerStart));
  }

  /** The rows between two entries of the row index; all of the stripe's if it has no index. */
  static long groupRows(OrcFile file, int number) {
    int stride = file.tail.footer().getRowIndexStride();
    long rows = file.stripeRows[number];
    boolean indexed = stride > 0 && file.tail.footer().getStripes(number).getIndexLength() > 0;
    return indexed && rows / stride < Integer.MAX_VALUE ? stride : rows;
  }

  int groupCount() {
    return (int) ((rows - 1) / groupRows) + 1;
  }

  boolean has(OrcType column, Kind kind) {
    return streams.containsKey(new Name(column.id(), kind));
  }

  /** Hands out a stream, once. Writers leave out the empty ones. */
  ByteStream stream(OrcType column, Kind kind) throws IOException {
    ByteStream stream = streams.remove(new Name(column.id(), kind));
    return stream == null ? source.stream(0, 0) : stream;
  }

  IntegerDecoder integers(OrcType column, Kind kind, boolean signed) throws IOException {
    boolean version2 =
        switch (encoding(column).getKind()) {
          case DIRECT, DICTIONARY -> false;
          case DIRECT_V2, DICTIONARY_V2 -> true;
        };
    return IntegerDecoder.create(stream(column, kind), version2, signed);
  }

  OrcProto.ColumnEncoding encoding(OrcType column) {
    if (column.id() >= footer.getColumnsCount()) {
      throw Corruption.of("a stripe lacks the encoding of column " + column.name());
    }
    return footer.getColumns(column.id());
  }

  boolean hasDictionary(OrcType column) {
    return switch (encoding(column).getKind()) {
      case DIRECT, DIRECT_V2 -> false;
      case DICTIONARY, DICTIONARY_V2 -> true;
    };
  }

  /** An entry for each row group, or none at all. */
  List<OrcProto.RowIndexEntry> index(OrcType column) throws IOException {
    List<OrcProto.RowIndexEntry> entries = indexes.get(column.id());
    if (entries == null) {
      entries = stream(column, Kind.ROW_INDEX).parse(OrcProto.RowIndex.parser()).getEntryList();
      entries = entries.size() == groupCount() ? entries : List.of();
      indexes.put(column.id(), entries);
    }
    return entries;
  }

  /** The zone of the stripe's timestamps. Before Hive 1.2 it was taken to be the reader's. */
  TimeZone writerZone() {
    String name = footer.getWriterTimezone();
    try {
      return TimeZone.getTimeZone(name.isEmpty() ? file.zone : ZoneId.of(name, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Timestamps were written in the unknown time zone " + name, e);
    }
  }

  private List<Place> locate(List<OrcType> columns, long start, long end) {
    BitSet wanted = new BitSet();
    columns.forEach(column -> wanted.set(column.id(), column.lastId() + 1));
    List<Place> places = new ArrayList<>();
    long position = start;
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      long length = stream.getLength();
      if (length < 0 || length > end - position || stream.getColumn() < 0) {
        throw Corruption.of("a stream lies outside its stripe");
      }
      if (length > 0 && stream.hasKind() && wanted.get(stream.getColumn())) {
        places.add(new Place(new Name(stream.getColumn(), stream.getKind()), position, length));
      }
      position += length;
    }
    return places;
  }

  /** Small streams that lie close together share one request, which matters on HDFS and S3. */
  private void planReads(List<Place> places) {
    long large = places.stream().filter(place -> place.length > Extent.FIRST_READ).count();
    long share = Math.min(source.efficientReadSize(), READ_AHEAD_BUDGET / (large + 1));
    int longestRead = (int) Math.max(Extent.FIRST_READ, share);
    for (int from = 0, to; from < places.size(); from = to) {
      Place first = places.get(from);
      to = from + 1;
      Extent extent;
      if (first.length > longestRead) {
        extent = Extent.sliding(source, first.start, first.end(), longestRead);
      } else {
        while (to < places.size()
            && joins(first, places.get(to - 1), places.get(to), longestRead)) {
          to++;
        }
        extent = Extent.whole(source, first.start, places.get(to - 1).end());
      }
      for (Place place : places.subList(from, to)) {
        streams.put(place.name, extent.stream(place.start, place.length));
      }
    }
  }

  private static boolean joins(Place first, Place last, Place next, int longestRead) {
    return next.length <= longestRead
        && next.start - last.end() <= longestRead / 8
        && next.end() - first.start <= 2L * longestRead;
  }

  /** What the row index says of a column in a row group. */
  Bounds bounds(OrcType column, int group) throws IOException {
    List<OrcProto.RowIndexEntry> entries = index(column);
    if (entries.isEmpty()) {
      return Bounds.UNKNOWN;
    }
    boolean inUtc =
        column.kind() == OrcProto.Type.Kind.TIMESTAMP && TimestampReader.isUtc(writerZone());
    return file.statistics.bounds(
        column,
        entries.get(group).getStatistics(),
        Math.min(groupRows, rows - group * groupRows),
        inUtc);
  }
}
