package io.forager.scan;

import io.forager.catalog.Field;
import java.util.List;

/**
 * Some rows, by column. Its arrays are reused, so it is valid only until the next batch is read.
 */
public interface ColumnBatch {
  /** The number of rows: 1 to 4,096. */
  int size();

  List<Field> columns();

  /** A column by its place, from 0. */
  ColumnValues column(int index);

  ColumnValues column(String name);
}
