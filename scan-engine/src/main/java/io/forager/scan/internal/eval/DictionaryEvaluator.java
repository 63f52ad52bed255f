package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes an expression of one column once for each entry of that column's dictionary. */
final class DictionaryEvaluator implements Evaluator {
  /** A dictionary is worth computing once it has at most this many entries for each row seen. */
  private static final int ENTRIES_PER_ROW = 2;

  private final Evaluator column;
  private final Evaluator operation;
  private final DataType type;

  private final boolean isHarmless;
  private @Nullable VisibleEntries visible;
  private @Nullable FlatVector dictionary;
  private @Nullable DictionaryVector result;
  private long rowsSeen;
  private boolean failed;

  /** Wraps {@code operation}, which finds the column's values at index 0. */
  DictionaryEvaluator(Evaluator column, Evaluator operation, DataType type, boolean isHarmless) {
    this.isHarmless = isHarmless;
    this.column = column;
    this.operation = operation;
    this.type = type;
  }

  /** The column that alone decides the expression's value, if there is one. */
  static Expr.@Nullable Column onlyColumn(Expr expr) {
    List<Expr.Column> columns = expr.columns();
    return columns.size() == 1 && expr.isDeterministic() ? columns.get(0) : null;
  }

  @Override
  public Vector evaluate(Batch batch, int[] rows, int count) {
    Vector input = column.evaluate(batch, rows, count);
    if (input instanceof DictionaryVector encoded) {
      if (encoded.dictionary != dictionary) {
        dictionary = encoded.dictionary;
        result = null;
        visible = null;
        rowsSeen = 0;
        failed = false;
      }
      if (encoded.dictionary.hasHiddenEntries && !isHarmless && result == null) {
        visible =
            visible != null ? visible : new VisibleEntries(operation, type, encoded.dictionarySize);
        return visible.evaluate(encoded, count);
      }
      DictionaryVector mapped = map(encoded, count);
      if (mapped != null) {
        mapped.ids = encoded.ids;
        return mapped;
      }
    }
    return operation.evaluate(new Batch(new Vector[] {input}, count));
  }

  private @Nullable DictionaryVector map(DictionaryVector input, int count) {
    rowsSeen += count;
    if (result == null && !failed && input.dictionarySize <= rowsSeen * ENTRIES_PER_ROW) {
      try {
        result = new DictionaryVector(input.ids, evaluateEntries(input), input.dictionarySize);
      } catch (ForagerException e) {
        // The entry at fault may belong to no row that reaches this expression.
        failed = true;
      }
    }
    return result;
  }

  private FlatVector evaluateEntries(DictionaryVector input) {
    int size = input.dictionarySize;
    FlatVector values = FlatVector.create(type, size);
    values.hasHiddenEntries = input.dictionary.hasHiddenEntries;
    for (int from = 0; from < size; from += Vector.MAX_ROWS) {
      int count = Math.min(Vector.MAX_ROWS, size - from);
      Vector entries =
          from == 0
              ? input.dictionary
              : new DictionaryVector(Rows.range(from, count), input.dictionary, size);
      values.append(from, operation.evaluate(new Batch(new Vector[] {entries}, count)), count);
    }
    return values;
  }
}
