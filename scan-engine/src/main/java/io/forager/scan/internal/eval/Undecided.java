package io.forager.scan.internal.eval;

import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;

/** The rows for which a conditional expression has no result yet. */
final class Undecided {
  /** Their rows in the batch. */
  int[] rows = Rows.all();

  /** Their places in the result. */
  int[] places = Rows.all();

  int count;

  private int[] ownRows = new int[0];
  private int[] ownPlaces = new int[0];

  void start(int[] allRows, int allCount) {
    rows = allRows;
    places = Rows.all();
    count = allCount;
    if (ownRows.length < allCount) {
      int capacity = Math.min(Vector.MAX_ROWS, 2 * allCount);
      ownRows = new int[capacity];
      ownPlaces = new int[capacity];
    }
  }

  /** Keeps only those at the given ascending positions. */
  void keep(int[] positions, int kept) {
    if (kept == count) {
      return;
    }
    boolean alike = rows == places;
    places = pick(places, positions, kept, ownPlaces);
    rows = alike ? places : pick(rows, positions, kept, ownRows);
    count = kept;
  }

  private static int[] pick(int[] from, int[] positions, int count, int[] to) {
    if (from == Rows.all()) {
      System.arraycopy(positions, 0, to, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        to[i] = from[positions[i]];
      }
    }
    return to;
  }
}
