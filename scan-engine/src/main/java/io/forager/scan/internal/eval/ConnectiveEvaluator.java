package io.forager.scan.internal.eval;

import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;

/** AND or OR, in three-valued logic. Each operand sees only the rows that are still open. */
final class ConnectiveEvaluator implements Evaluator {
  private final Evaluator[] operands;
  private final int deciding;
  private final Undecided open = new Undecided();
  private final IntVector result = new IntVector(Vector.MAX_ROWS);
  private final int[] positions = new int[Vector.MAX_ROWS];

  ConnectiveEvaluator(Evaluator[] operands, boolean isOr) {
    this.operands = operands;
    deciding = isOr ? 1 : 0;
  }

  @Override
  public Vector evaluate(Batch batch, int[] rows, int count) {
    result.reset();
    open.start(rows, count);
    for (int i = 0; i < operands.length && open.count > 0; i++) {
      narrow(operands[i].evaluate(batch, open.rows, open.count));
    }
    if (result.nulls == null && (open.count == 0 || open.count == count)) {
      return Conditions.constant((open.count == 0) == (deciding == 1));
    }
    int[] out = result.values;
    Arrays.fill(out, 0, count, deciding);
    for (int i = 0; i < open.count; i++) {
      out[open.places[i]] = deciding ^ 1;
    }
    boolean[] nulls = result.nulls;
    for (int i = 0; nulls != null && i < count; i++) {
      nulls[i] &= out[i] != deciding;
    }
    return result;
  }

  private void narrow(Vector operand) {
    int[] values = ((IntVector) operand.base()).values;
    boolean[] nulls = operand.base().nulls;
    int[] indexes = Rows.of(operand);
    int count = open.count;
    int kept = 0;
    if (nulls == null) {
      boolean uniform = operand.isConstant();
      for (int i = 0, flip = deciding; !uniform && i < count; i++) {
        positions[kept] = i;
        kept += values[indexes[i]] ^ flip;
      }
      open.keep(positions, uniform ? (values[0] ^ deciding) * count : kept);
      return;
    }
    for (int i = 0; i < count; i++) {
      positions[kept] = i;
      if (nulls[indexes[i]]) {
        result.setNull(open.places[i]);
        kept++;
      } else {
        kept += values[indexes[i]] ^ deciding;
      }
    }
    open.keep(positions, kept);
  }
}
