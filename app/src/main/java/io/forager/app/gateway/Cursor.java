package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Vector;
import io.forager.sql.Result;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result, which a client fetches page by page. The engine computes rows as they are fetched. */
final class Cursor implements AutoCloseable {
  static final int MAX_PAGE_ROWS = 100_000;

  private static final int PAGE_BYTES = 4 << 20;
  private static final int FIRST_BYTES = 256 << 10;
  private static final int FIRST_ROWS = 10_000;

  /** After this long a page goes out with the rows that it has. */
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final Result result;
  private final List<WireColumn> layout;
  private final Deque<WireRows> ready = new ArrayDeque<>();
  private TextBuffer scratch = new TextBuffer();

  /** All rows, if they are few enough to keep. */
  private @Nullable List<WireRows> whole;

  private @Nullable Batch batch;
  private int batchPosition;
  private int rowsAtOnce = Vector.MAX_ROWS;
  private long fetched;
  private volatile boolean streaming = true;

  /** Reads the first rows. A small result ends with them, and holds nothing of the engine's. */
  Cursor(Result result) {
    this.result = result;
    this.layout = result.columns().stream().map(Field::type).map(WireColumn::of).toList();
    try {
      readFirstRows();
    } catch (RuntimeException | Error e) {
      result.close();
      throw e;
    }
  }

  List<Field> columns() {
    return result.columns();
  }

  /** Whether the query is still open in the engine. */
  boolean isStreaming() {
    return streaming;
  }

  /** Has no rows only at the end. */
  synchronized Page next(long wantedRows) {
    long start = System.nanoTime();
    List<WireRows> pieces = new ArrayList<>();
    int room = (int) Math.min(wantedRows, MAX_PAGE_ROWS);
    long offset = fetched;
    for (long bytes = 0; room > 0 && bytes < PAGE_BYTES; ) {
      if (ready.isEmpty() && ((!pieces.isEmpty() && isOverdue(start)) || !readMore())) {
        break;
      }
      WireRows piece = ready.remove();
      if (piece.count() > room) {
        List<WireRows> halves = piece.split(room);
        piece = halves.get(0);
        ready.push(halves.get(1));
      }
      pieces.add(piece);
      room -= piece.count();
      bytes += piece.bytes();
      fetched += piece.count();
    }
    return new Page(offset, layout, pieces, streaming || !ready.isEmpty());
  }

  synchronized void rewind() {
    if (fetched == 0) {
      return;
    }
    if (whole == null) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "This result is streamed, so it cannot go back to its first row; run the statement again");
    }
    ready.clear();
    ready.addAll(whole);
    fetched = 0;
  }

  private void readFirstRows() {
    long start = System.nanoTime();
    long bytes = 0;
    int rows = 0;
    while (bytes < FIRST_BYTES && rows <= FIRST_ROWS && (rows == 0 || !isOverdue(start))) {
      if (!readMore()) {
        whole = List.copyOf(ready);
        return;
      }
      bytes += ready.getLast().bytes();
      rows += ready.getLast().count();
    }
  }

  private static boolean isOverdue(long start) {
    return System.nanoTime() - start > PATIENCE.toNanos();
  }

  /** False at the end. */
  private boolean readMore() {
    while (batch == null || batchPosition == batch.size()) {
      batch = streaming ? VectorBatch.unwrap(result.next()) : null;
      batchPosition = 0;
      if (batch == null) {
        release();
        return false;
      }
    }
    while (true) {
      int count = Math.min(rowsAtOnce, batch.size() - batchPosition);
      WireRows rows = WireRows.encode(layout, batch, batchPosition, count, PAGE_BYTES, scratch);
      if (rows != null) {
        batchPosition += count;
        ready.add(rows);
        if (count == rowsAtOnce && rows.bytes() < PAGE_BYTES / 4) {
          rowsAtOnce = Math.min(Vector.MAX_ROWS, count * 2);
        }
        return true;
      }
      rowsAtOnce = Math.max(1, count / 4);
    }
  }

  private void release() {
    if (streaming) {
      streaming = false;
      batch = null;
      scratch = new TextBuffer();
      result.close();
    }
  }

  /** Safe from any thread. A fetch that is under way fails. */
  @Override
  public void close() {
    result.cancel();
    synchronized (this) {
      release();
    }
  }
}
