package io.forager.scan.internal.format;

import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Moves through a file's rows a window at a time. The scan reads a filter's columns first, and the
 * others only where rows survive, so a column or page that is never asked for should cost nothing.
 */
public interface RowCursor extends AutoCloseable {
  /**
   * Moves to the next window, and returns its rows: 1 to {@link Vector#MAX_ROWS}, or 0 at the end.
   */
  int nextWindow() throws IOException;

  /**
   * Reads a column, at most once in a window. The vector holds just the chosen rows, and is valid
   * until the next window.
   *
   * @param request an index into the list of requested columns
   * @param rows the ascending rows of the window to read; null for all
   * @param count how many rows to read, at least 1
   */
  Vector read(int request, int @Nullable [] rows, int count) throws IOException;

  /**
   * False if statistics prove that no part of the window has a column's values within wanted
   * bounds.
   */
  default boolean mayHold(int request, Predicate<Bounds> wanted) throws IOException {
    return true;
  }

  /** The row group or stripe that the window is in. */
  default int group() {
    return 0;
  }

  /** Gives back the cursor's buffers. */
  @Override
  void close();
}
