package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.hash.KeyTable;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;

/** CASE. A result is computed only for the rows that take it. */
final class CaseEvaluator implements Evaluator {
  private final Evaluator[] children;
  private final FlatVector result;
  private final Undecided open = new Undecided();
  private final int[] positions = new int[Vector.MAX_ROWS];
  private final int[] isOpen = new int[Vector.MAX_ROWS];
  private final int[] takenRows = new int[Vector.MAX_ROWS];
  private final int[] takenPlaces = new int[Vector.MAX_ROWS];

  /** Whether ELSE is cheaper to give to all open rows than the last WHEN's rows are to take out. */
  private final boolean overwritesElse;

  CaseEvaluator(Evaluator[] children, Expr.Case expression) {
    DataType type = expression.type();
    Expr otherwise = expression.children().get(children.length - 1);
    overwritesElse =
        (otherwise instanceof Expr.Literal || otherwise instanceof Expr.Column)
            && (KeyTable.isInteger(type) || type.isFloating());
    this.children = children;
    result = FlatVector.create(type, 0);
  }

  @Override
  public Vector evaluate(Batch batch, int[] rows, int count) {
    result.reset();
    result.ensureCapacity(count);
    open.start(rows, count);
    int last = children.length - 1;
    for (int when = 0; when < last && open.count > 0; when += 2) {
      int taken =
          Conditions.positionsOfTrue(
              children[when].evaluate(batch, open.rows, open.count), open.count, positions);
      if (taken == count) {
        return children[when + 1].evaluate(batch, rows, count);
      }
      if (taken > 0 && when + 2 == last && overwritesElse) {
        giveElse(batch);
        give(batch, children[when + 1], taken);
        return result;
      }
      if (taken > 0) {
        give(batch, children[when + 1], taken);
        close(taken);
      }
    }
    if (open.count == count) {
      return children[last].evaluate(batch, rows, count);
    }
    if (open.count > 0) {
      giveElse(batch);
    }
    return result;
  }

  private void giveElse(Batch batch) {
    Vector values = children[children.length - 1].evaluate(batch, open.rows, open.count);
    result.scatter(open.places, values, open.count);
  }

  private void give(Batch batch, Evaluator then, int taken) {
    Vector values = then.evaluate(batch, taken(open.rows, takenRows, taken), taken);
    result.scatter(taken(open.places, takenPlaces, taken), values, taken);
  }

  private int[] taken(int[] from, int[] to, int count) {
    if (from == Rows.all()) {
      return positions;
    }
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[i]];
    }
    return to;
  }

  private void close(int taken) {
    Arrays.fill(isOpen, 0, open.count, 1);
    for (int i = 0; i < taken; i++) {
      isOpen[positions[i]] = 0;
    }
    open.keep(positions, Conditions.positionsOfOnes(isOpen, open.count, positions));
  }
}
