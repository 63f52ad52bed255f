package io.forager.scan.internal.output;

import io.forager.scan.internal.vector.FlatVector;

/** Spells the values of one type. */
@FunctionalInterface
public interface ValueWriter {
  void write(FlatVector vector, int row, TextBuffer out);

  /** A value on its own, built in {@code scratch}. */
  default String spell(FlatVector vector, int row, TextBuffer scratch) {
    scratch.clear();
    write(vector, row, scratch);
    return scratch.toString();
  }
}
