package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;

/** Computes an expression for just those entries of a dictionary that rows have referred to. */
final class VisibleEntries {
  private final Evaluator operation;
  private final boolean[] known;
  private final DictionaryVector results;
  private final View view;
  private final int[] unknown = new int[Vector.MAX_ROWS];

  VisibleEntries(Evaluator operation, DataType type, int entries) {
    this.operation = operation;
    known = new boolean[entries];
    results = new DictionaryVector(unknown, FlatVector.create(type, entries), entries);
    view = new View(type);
  }

  /** The result is flat, since a dictionary must not change once it is handed out. */
  Vector evaluate(DictionaryVector input, int count) {
    int found = 0;
    for (int row = 0; row < count; row++) {
      int id = input.ids[row];
      if (!known[id]) {
        known[id] = true;
        unknown[found++] = id;
      }
    }
    if (found > 0) {
      Vector computed = operation.evaluate(new Batch(new Vector[] {input.withIds(unknown)}, found));
      results.dictionary.scatter(unknown, computed, found);
    }
    results.ids = input.ids;
    return view.flatten(results, count);
  }
}
