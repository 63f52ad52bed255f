package io.forager.spark.internal.read;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task's groups, with each exact sum spread over as many rows as it needs to fit the type of the
 * summed column, to which Spark casts it. Keys and extremes repeat in those rows.
 */
final class SumPieces implements BatchStream {
  private final BatchStream groups;
  private final BatchView view;
  private final List<Addend> addends;
  private final int[] picks = new int[Vector.MAX_ROWS];
  private @Nullable Batch batch;
  private int row;
  private boolean withinRow;

  /** {@code added} are the columns that Spark adds up. */
  SumPieces(BatchStream groups, List<DataType> found, List<DataType> given, List<Integer> added) {
    this.groups = groups;
    view = new BatchView(found);
    addends = added.stream().map(i -> new Addend(i, found.get(i), given.get(i))).toList();
  }

  @Override
  public @Nullable Batch next() {
    while (batch == null || row == batch.size()) {
      batch = groups.next();
      row = 0;
      if (batch == null) {
        return null;
      }
    }
    addends.forEach(addend -> addend.pieces.reset());
    int count = 0;
    for (; row < batch.size() && count < picks.length; count++) {
      boolean more = false;
      for (Addend addend : addends) {
        if (!withinRow) {
          addend.rest = Values.get(addend.found, batch.column(addend.column), row);
        }
        more |= addend.givePiece(count);
      }
      picks[count] = row;
      withinRow = more;
      row += more ? 0 : 1;
    }
    Vector[] columns = view.select(batch.columns(), picks, count).columns().clone();
    addends.forEach(addend -> columns[addend.column] = addend.pieces);
    return new Batch(columns, count);
  }

  @Override
  public void close() {
    groups.close();
  }

  private static final class Addend {
    final int column;
    final DataType found;
    final DataType given;
    final BigDecimal most;
    final FlatVector pieces;
    @Nullable Object rest;

    Addend(int column, DataType found, DataType given) {
      this.column = column;
      this.found = found;
      this.given = given;
      most =
          given.isDecimal()
              ? new BigDecimal("9".repeat(given.precision())).movePointLeft(given.scale())
              : BigDecimal.valueOf(Long.MAX_VALUE);
      pieces = FlatVector.create(given, Vector.MAX_ROWS);
    }

    /** Returns whether anything is left. */
    boolean givePiece(int at) {
      if (rest instanceof BigDecimal sum && sum.abs().compareTo(most) > 0) {
        BigDecimal piece = sum.signum() < 0 ? most.negate() : most;
        Values.set(given, pieces, at, piece);
        rest = sum.subtract(piece);
        return true;
      }
      Values.set(given, pieces, at, rest);
      rest = null;
      return false;
    }
  }
}
