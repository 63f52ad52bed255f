package io.forager.scan.internal.vector;

import java.util.stream.IntStream;

/** Lists of row numbers. */
public final class Rows {
  private static final int[] ALL = IntStream.range(0, Vector.MAX_ROWS).toArray();

  private Rows() {}

  /** 0, 1, 2 and so on, for a whole batch. Never written to. */
  public static int[] all() {
    return ALL;
  }

  /** Where {@code vector.base()} holds each of a batch's rows. */
  public static int[] of(Vector vector) {
    return vector instanceof DictionaryVector encoded ? encoded.ids : ALL;
  }

  /** The rows from {@code from} on. Never written to; it may be {@link #all}, and so longer. */
  public static int[] range(int from, int count) {
    if (from == 0 && count <= ALL.length) {
      return ALL;
    }
    int[] rows = new int[count];
    for (int i = 0; i < count; i++) {
      rows[i] = from + i;
    }
    return rows;
  }

  /** {@code values[rows[i]]} for each of {@code count} rows. */
  public static int[] pick(int[] values, int[] rows, int count) {
    int[] picked = new int[count];
    for (int i = 0; i < count; i++) {
      picked[i] = values[rows[i]];
    }
    return picked;
  }
}
