package io.forager.scan.internal.window;

import io.forager.catalog.DataType;
import io.forager.scan.internal.aggregate.Fold;
import io.forager.scan.internal.aggregate.Folds;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.plan.Frame;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.List;

/** Computes any aggregate over frames, from the same folds that GROUP BY uses. */
final class WindowAggregates {
  private WindowAggregates() {}

  static FlatVector of(Execution execution, Slice slice, WindowCall call) {
    Folds folds = new Folds(new Exprs(execution.zone()), 0);
    Expr result = result(folds, call, slice.types);
    Slice.Ranges frames = slice.frames(call.frame());
    List<Expr> inputs = folds.list().stream().map(Fold::input).toList();
    FlatVector[] states = new FlatVector[inputs.size()];
    for (int i = 0; i < states.length; i++) {
      Fold fold = folds.list().get(i);
      FlatVector input = evaluate(execution, fold.input(), slice.types, slice.columns, slice.size);
      FlatVector sums = RunningSums.of(fold, input, frames, slice);
      if (sums != null) {
        states[i] = sums;
      } else {
        FoldTree tree = new FoldTree(execution, fold, slice.size);
        states[i] =
            call.frame().equals(Frame.WHOLE) ? tree.ofRuns(input, frames) : tree.of(input, frames);
      }
    }
    List<DataType> stateTypes = folds.list().stream().map(Fold::stateType).toList();
    return evaluate(execution, result, stateTypes, states, slice.size);
  }

  /** A call's result, over the states of the folds that this adds. */
  static Expr result(Folds folds, WindowCall call, List<DataType> types) {
    List<Expr> arguments =
        call.arguments().stream().<Expr>map(i -> new Expr.Column(i, types.get(i))).toList();
    return folds.call(call.function(), arguments, null);
  }

  static FlatVector evaluate(
      Execution execution, Expr value, List<DataType> types, FlatVector[] columns, int size) {
    if (value instanceof Expr.Column column) {
      return columns[column.index()];
    }
    Evaluator evaluator = Evaluators.of(value, execution.zone());
    BatchView view = new BatchView(types);
    FlatVector result = FlatVector.create(value.type(), size);
    for (int from = 0; from < size; from += Vector.MAX_ROWS) {
      execution.check();
      int count = Math.min(Vector.MAX_ROWS, size - from);
      result.append(
          from, evaluator.evaluate(view.select(columns, Rows.range(from, count), count)), count);
    }
    return result;
  }
}
