package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;

/** COALESCE. An operand is computed only for the rows that are still NULL. */
final class CoalesceEvaluator implements Evaluator {
  private final Evaluator[] operands;
  private final FlatVector result;
  private final Undecided open = new Undecided();
  private final int[] positions = new int[Vector.MAX_ROWS];

  CoalesceEvaluator(Evaluator[] operands, DataType type) {
    this.operands = operands;
    result = FlatVector.create(type, 0);
  }

  @Override
  public Vector evaluate(Batch batch, int[] rows, int count) {
    result.reset();
    result.ensureCapacity(count);
    open.start(rows, count);
    for (int i = 0; i < operands.length && open.count > 0; i++) {
      Vector values = operands[i].evaluate(batch, open.rows, open.count);
      if (i == 0 && values.base().nulls == null) {
        return values;
      }
      result.scatter(open.places, values, open.count);
      boolean[] nulls = values.base().nulls;
      int[] indexes = Rows.of(values);
      int found = 0;
      for (int position = 0; nulls != null && position < open.count; position++) {
        positions[found] = position;
        found += nulls[indexes[position]] ? 1 : 0;
      }
      open.keep(positions, found);
    }
    if (open.count == 0) {
      result.nulls = null;
    }
    return result;
  }
}
