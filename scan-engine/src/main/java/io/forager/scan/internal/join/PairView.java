package io.forager.scan.internal.join;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Shows pairs of a left and a right row as a batch. Right columns are dictionaries, not copies. */
final class PairView {
  private final JoinTable table;
  private final int leftWidth;
  private final int[] columns;
  private final int[] leftColumns;
  private final BatchView leftView;

  /** The {@code columns} are numbered through the left ones and then the right ones. */
  PairView(JoinTable table, List<DataType> leftTypes, List<Integer> columns) {
    this.table = table;
    this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
    leftWidth = leftTypes.size();
    leftColumns = Arrays.stream(this.columns).filter(column -> column < leftWidth).toArray();
    leftView = new BatchView(Arrays.stream(leftColumns).mapToObj(leftTypes::get).toList());
  }

  Batch show(Vector[] left, int[] leftRows, int[] rightRows, int count) {
    Vector[] wanted = new Vector[leftColumns.length];
    for (int i = 0; i < wanted.length; i++) {
      wanted[i] = left[leftColumns[i]];
    }
    Batch picked = leftView.select(wanted, leftRows, count);
    Vector[] shown = new Vector[columns.length];
    for (int i = 0, next = 0; i < columns.length; i++) {
      shown[i] =
          columns[i] < leftWidth
              ? picked.column(next++)
              : new DictionaryVector(
                  rightRows, table.columns[columns[i] - leftWidth], table.entries);
    }
    return new Batch(shown, count);
  }
}
