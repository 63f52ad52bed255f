package io.forager.app.output;

import io.forager.scan.internal.vector.Vector;

/** Turns one result's rows into text. */
public interface RowPrinter {
  void print(Vector[] columns, int row);

  /** Called after the last row. */
  default void finish() {}
}
