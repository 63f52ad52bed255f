package io.forager.scan.internal.window;

import io.forager.scan.internal.vector.FlatVector;
import java.util.HashMap;
import java.util.Map;

/** The values of one column of a partition on disk, with or without its NULLs. */
final class SpilledValues implements Picks.Counted {
  private static final int KEPT_BLOCKS = 8;

  private final SpilledRows rows;
  private final int column;
  private final boolean skipsNulls;

  /** How many values come before each block. */
  private final int[] beforeBlock;

  /** For a few blocks, how many of their values come before each row. */
  private final Map<Integer, int[]> beforeRow = new HashMap<>();

  SpilledValues(SpilledRows rows, int column, boolean skipsNulls) {
    this.rows = rows;
    this.column = column;
    this.skipsNulls = skipsNulls;
    beforeBlock = new int[skipsNulls ? rows.blockCount() + 1 : 0];
    for (int block = 1; block < beforeBlock.length; block++) {
      beforeBlock[block] = beforeBlock[block - 1] + within(block - 1)[rows.rowsIn(block - 1)];
    }
  }

  @Override
  public int before(int row) {
    if (!skipsNulls) {
      return row;
    }
    int block = row / SpilledRows.BLOCK_ROWS;
    int at = row % SpilledRows.BLOCK_ROWS;
    return beforeBlock[block] + (at == 0 ? 0 : within(block)[at]);
  }

  @Override
  public void copy(int number, FlatVector target, int to) {
    int row = number;
    if (skipsNulls) {
      int block = Slice.firstWhere(0, rows.blockCount(), each -> beforeBlock[each + 1] > number);
      int[] before = within(block);
      int wanted = number - beforeBlock[block];
      row =
          block * SpilledRows.BLOCK_ROWS
              + Slice.firstWhere(0, rows.rowsIn(block), at -> before[at + 1] > wanted);
    }
    target.copyRow(to, rows.around(row)[column], row % SpilledRows.BLOCK_ROWS);
  }

  private int[] within(int block) {
    if (beforeRow.size() > KEPT_BLOCKS) {
      beforeRow.clear();
    }
    return beforeRow.computeIfAbsent(
        block, key -> Picks.valuesBefore(rows.block(block)[column], rows.rowsIn(block), true));
  }
}
