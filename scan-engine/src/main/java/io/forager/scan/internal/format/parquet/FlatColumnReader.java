package io.forager.scan.internal.format.parquet;

import io.forager.scan.internal.format.parquet.encoding.HybridDecoder;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column that is not nested, so that an entry is a row and its one level is 0 for NULL. */
final class FlatColumnReader implements ColumnReader {
  private final Workspace workspace;
  private final PageReader pages;
  private final ValueCollector values;
  private final int present;

  private @Nullable Page page;
  private long nextRow;
  private long pageEnd;
  private int[] hasValue = new int[0];

  /** A span's levels as bits, and how many values lie before each word of them. */
  private final long[] levelBits = new long[Vector.MAX_ROWS / Long.SIZE + 2];

  private final int[] valuesBefore = new int[levelBits.length];

  /** How many of the window's {@link #hasValue} are written; none until a NULL is possible. */
  private int flagged;

  FlatColumnReader(Workspace workspace, Chunk chunk) {
    this.workspace = workspace;
    pages = chunk.pages();
    values = new ValueCollector(workspace, chunk.leaf.stored());
    present = chunk.leaf.levels().present();
  }

  @Override
  public Vector read(long first, int @Nullable [] rows, int count) throws IOException {
    values.clear();
    flagged = 0;
    for (int done = 0; done < count; ) {
      long row = first + (rows == null ? done : rows[done]);
      Page open = pageOf(row);
      int limit = (int) Math.min(pageEnd - first, Vector.MAX_ROWS);
      int end = rows == null ? Math.min(count, limit) : firstFrom(limit, rows, done, count);
      if (rows == null || rows[end - 1] - rows[done] == end - 1 - done) {
        skipTo(open, row);
        readRun(open, done, end - done, count);
      } else {
        // Counting from the window's start, where that is possible, saves shifting the rows.
        skipTo(open, first);
        readChosen(open, (int) (nextRow - first), rows, done, end, count);
      }
      nextRow = first + (rows == null ? end : rows[end - 1] + 1);
      done = end;
    }
    return values.size() == count ? values.finish() : values.finish(flagsFrom(count, count), count);
  }

  private Page pageOf(long row) throws IOException {
    Page open = page;
    if (open == null || row >= pageEnd) {
      values.leavePage();
      open = pages.seek(row);
      page = open;
      pageEnd = pages.pageEndRow();
      nextRow = pageEnd - open.entries();
    }
    return open;
  }

  private void skipTo(Page open, long row) {
    if (row > nextRow) {
      open.contents().skip(open.definitions().skipCounting(present, (int) (row - nextRow)));
      nextRow = row;
    }
  }

  private void readRun(Page open, int at, int length, int count) {
    HybridDecoder definitions = open.definitions();
    if (definitions.skipIfAll(present, length)) {
      values.take(open.contents(), length);
      return;
    }
    int[] flags = flagsFrom(at, count);
    definitions.readBits(levelBits, length);
    Arrays.fill(flags, at, at + length, 1);
    int found = length;
    for (int word = 0; word * Long.SIZE < length; word++) {
      long inRun = -1L >>> Math.max(0, (word + 1) * Long.SIZE - length);
      for (long nulls = ~levelBits[word] & inRun; nulls != 0; nulls &= nulls - 1) {
        flags[at + word * Long.SIZE + Long.numberOfTrailingZeros(nulls)] = 0;
        found--;
      }
    }
    flagged = at + length;
    values.take(open.contents(), found);
  }

  private void readChosen(Page open, int origin, int[] rows, int from, int to, int count) {
    int span = rows[to - 1] - origin + 1;
    int[] positions = workspace.positions(to - from);
    if (open.definitions().skipIfAll(present, span)) {
      boolean asGiven = from == 0 && origin == 0;
      for (int i = from; !asGiven && i < to; i++) {
        positions[i - from] = rows[i] - origin;
      }
      values.take(open.contents(), asGiven ? rows : positions, to - from, span);
      return;
    }
    open.definitions().readBits(levelBits, span);
    int spanValues = 0;
    for (int word = 0; word * Long.SIZE < span; word++) {
      valuesBefore[word] = spanValues;
      spanValues += Long.bitCount(levelBits[word]);
    }
    int[] flags = flagsFrom(from, count);
    int found = 0;
    for (int i = from; i < to; i++) {
      int row = rows[i] - origin;
      long upToRow = levelBits[row >>> 6] << ~row;
      flags[i] = (int) (upToRow >>> 63);
      positions[found] = valuesBefore[row >>> 6] + Long.bitCount(upToRow << 1);
      found += flags[i];
    }
    flagged = to;
    values.take(open.contents(), positions, found, spanValues);
  }

  /** The flags of a window of {@code count} rows, written up to row {@code at}. */
  private int[] flagsFrom(int at, int count) {
    hasValue = Workspace.atLeast(hasValue, count);
    Arrays.fill(hasValue, flagged, at, 1);
    return hasValue;
  }

  /** The index of the first of {@code rows} that is at least {@code row}. */
  private static int firstFrom(int row, int[] rows, int from, int count) {
    if (rows[count - 1] < row) {
      return count;
    }
    int found = Arrays.binarySearch(rows, from, count, row);
    return found >= 0 ? found : -found - 1;
  }
}
