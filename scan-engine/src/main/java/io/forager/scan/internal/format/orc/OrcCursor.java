package io.forager.scan.internal.format.orc;

import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.ColumnFilter;
import io.forager.scan.internal.format.ColumnRequest;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.format.RowCursor;
import io.forager.scan.internal.format.orc.stream.StreamSource;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * Moves over the row groups that the filters admit. Each column stays where it was last read, and
 * catches up only when it is asked for again.
 */
final class OrcCursor implements RowCursor {
  /** Rows of long strings or arrays come in smaller windows, of about this many bytes. */
  private static final long WINDOW_BYTES = 16 << 20;

  /** Skipping fewer rows than this is quicker than reading a row index. */
  private static final int SHORTEST_SEEK = 2 * Vector.MAX_ROWS;

  private final OrcFile file;
  private final StreamSource source;
  private final Iterator<Part.Slice> slices;
  private final List<ColumnRequest> requests;
  private final List<OrcType> types;
  private final int windowLimit;

  private final @Nullable ColumnReader[] readers;
  private final long[] readerRows;

  private Part.Slice slice = new Part.Slice(0, 0, 0);
  private @Nullable Stripe stripe;
  private final BitSet wantedGroups = new BitSet();
  private long groupRows = 1;
  private long windowStart;
  private long windowEnd;

  OrcCursor(
      OrcFile file, StreamSource source, List<Part.Slice> slices, List<ColumnRequest> requests) {
    this.file = file;
    this.source = source;
    this.slices = slices.iterator();
    this.requests = requests;
    types = requests.stream().map(request -> file.types.get(request.column())).toList();
    long rowBytes = types.stream().mapToLong(file::bytesPerRow).sum();
    windowLimit =
        (int) Math.max(1, Math.min(Vector.MAX_ROWS, WINDOW_BYTES / Math.max(1, rowBytes)));
    readers = new ColumnReader[requests.size()];
    readerRows = new long[requests.size()];
  }

  @Override
  public int nextWindow() throws IOException {
    while (true) {
      int group = windowEnd < slice.to() ? wantedGroups.nextSetBit(group(windowEnd)) : -1;
      if (group >= 0) {
        windowStart = Math.max(windowEnd, group * groupRows);
        long wantedEnd = Math.min(slice.to(), wantedGroups.nextClearBit(group) * groupRows);
        windowEnd = Math.min(wantedEnd, windowStart + windowLimit);
        return (int) (windowEnd - windowStart);
      }
      if (!slices.hasNext()) {
        return 0;
      }
      enter(slices.next());
    }
  }

  @Override
  public Vector read(int request, int @Nullable [] rows, int count) throws IOException {
    ColumnReader reader = reader(request);
    long row = readerRows[request];
    int group = group(windowStart);
    long groupStart = group * groupRows;
    if (groupStart - row >= Math.min(groupRows, SHORTEST_SEEK) && reader.isIndexed()) {
      reader.seek(group);
      row = groupStart;
    }
    if (row < windowStart) {
      reader.skip(windowStart - row);
    }
    int span = ColumnReader.span(rows, count);
    readerRows[request] = windowStart + span;
    return reader.read(span == count ? null : rows, count);
  }

  @Override
  public boolean mayHold(int request, Predicate<Bounds> wanted) throws IOException {
    OrcType column = types.get(request);
    if (column.refusal() != null) {
      return true;
    }
    if (wanted.test(stripeBounds(column))) {
      for (int group = group(windowStart); group <= group(windowEnd - 1); group++) {
        if (wanted.test(stripe().bounds(column, group))) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public int group() {
    return slice.group();
  }

  @Override
  public void close() {
    source.close();
  }

  /** The position in the file of the window's first row. */
  long rowInFile() {
    return Arrays.stream(file.stripeRows, 0, slice.group()).sum() + windowStart;
  }

  private void enter(Part.Slice next) throws IOException {
    source.recycle();
    Arrays.fill(readers, null);
    Arrays.fill(readerRows, 0);
    stripe = null;
    slice = next;
    windowEnd = next.from();
    groupRows = Stripe.groupRows(file, next.group());
    wantedGroups.clear();
    if (admitsStripe()) {
      wantedGroups.set(group(next.from()), group(next.to() - 1) + 1);
      pruneGroups();
    }
  }

  private boolean admitsStripe() {
    for (int i = 0; i < requests.size(); i++) {
      ColumnFilter filter = requests.get(i).filter();
      if (filter != null && !filter.admits(stripeBounds(types.get(i)))) {
        return false;
      }
    }
    return true;
  }

  private Bounds stripeBounds(OrcType column) {
    List<OrcProto.StripeStatistics> stripes = file.tail.stripeStatistics();
    return file.statistics.bounds(
        column,
        stripes.isEmpty() ? List.of() : stripes.get(slice.group()).getColStatsList(),
        file.stripeRows[slice.group()]);
  }

  private void pruneGroups() throws IOException {
    for (int i = 0; i < requests.size() && !wantedGroups.isEmpty(); i++) {
      ColumnFilter filter = requests.get(i).filter();
      if (filter != null) {
        new GroupPruner(stripe(), types.get(i), filter).prune(wantedGroups);
      }
    }
    for (int i = 0; i < requests.size() && !wantedGroups.isEmpty(); i++) {
      ColumnFilter filter = requests.get(i).filter();
      if (filter != null
          && types.get(i).type().isText()
          && reader(i) instanceof DictionaryReader strings
          && !strings.admitsAny(filter)) {
        wantedGroups.clear();
      }
    }
  }

  private int group(long row) {
    return (int) (row / groupRows);
  }

  private Stripe stripe() throws IOException {
    if (stripe == null) {
      stripe = new Stripe(file, slice.group(), source, types);
    }
    return stripe;
  }

  private ColumnReader reader(int request) throws IOException {
    ColumnReader reader = readers[request];
    if (reader == null) {
      reader = ColumnReader.create(stripe(), types.get(request), requests.get(request).use());
      readers[request] = reader;
    }
    return reader;
  }
}
