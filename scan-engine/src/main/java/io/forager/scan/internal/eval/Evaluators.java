package io.forager.scan.internal.eval;

import io.forager.catalog.DataType;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Harmless;
import io.forager.scan.internal.function.Casts;
import io.forager.scan.internal.function.ScalarFunction.Kernel;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the evaluators of expressions that run on the same rows, and so share common parts. */
public final class Evaluators {
  private static final Batch ONE_EMPTY_ROW = new Batch(new Vector[0], 1);

  private final ZoneId zone;
  private final boolean onDictionaries;
  private final @Nullable Map<Expr, Evaluator> shared;

  private Evaluators(ZoneId zone, boolean onDictionaries, @Nullable Map<Expr, Evaluator> shared) {
    this.zone = zone;
    this.onDictionaries = onDictionaries;
    this.shared = shared;
  }

  /** The evaluator of one expression. */
  public static Evaluator of(Expr expr, ZoneId zone) {
    return new Evaluators(zone, true, null).compile(expr);
  }

  /**
   * Evaluators that are each run once on each whole batch. A part that repeats is computed once.
   */
  public static Evaluator[] of(List<Expr> exprs, ZoneId zone) {
    return new Evaluators(zone, true, new HashMap<>()).compileAll(exprs);
  }

  /** The value of an expression that reads no column. */
  public static @Nullable Object constant(Expr expr, ZoneId zone) {
    return Values.get(expr.type(), of(expr, zone).evaluate(ONE_EMPTY_ROW), 0);
  }

  private Evaluator[] compileAll(List<Expr> exprs) {
    Evaluator[] evaluators = new Evaluator[exprs.size()];
    for (int i = 0; i < evaluators.length; i++) {
      evaluators[i] = compile(exprs.get(i));
    }
    return evaluators;
  }

  private Evaluator compile(Expr expr) {
    if (expr instanceof Expr.Column column) {
      View view = new View(column.type());
      return (batch, rows, count) -> view.select(batch.column(column.index()), rows, count);
    }
    Cancellation.check();
    if (shared == null || !expr.isDeterministic()) {
      return compileOperation(expr);
    }
    Evaluator evaluator = shared.get(expr);
    if (evaluator == null) {
      evaluator = new OncePerBatch(compileOperation(expr));
      shared.put(expr, evaluator);
    }
    return evaluator;
  }

  private Evaluator compileOperation(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      Vector constant = Values.constant(literal.type(), literal.value());
      return (batch, rows, count) -> constant;
    }
    Expr.Column only = onDictionaries ? DictionaryEvaluator.onlyColumn(expr) : null;
    if (only != null) {
      Expr onFirst = expr.mapColumns(index -> 0);
      return new DictionaryEvaluator(
          compile(only),
          new Evaluators(zone, false, null).compile(onFirst),
          expr.type(),
          Harmless.is(expr));
    }
    Kernel range = expr instanceof Expr.And and ? RangeKernel.of(and) : null;
    if (range != null) {
      return apply(range, List.copyOf(expr.columns()));
    }
    if (expr instanceof Expr.And || expr instanceof Expr.Or) {
      return new ConnectiveEvaluator(
          onSomeRows().compileAll(expr.children()), expr instanceof Expr.Or);
    }
    if (expr instanceof Expr.Case || expr instanceof Expr.Coalesce) {
      Evaluator[] children = onSomeRows().compileAll(expr.children());
      return expr instanceof Expr.Case choice
          ? new CaseEvaluator(children, choice)
          : new CoalesceEvaluator(children, expr.type());
    }
    return apply(kernel(expr), expr.children());
  }

  private Evaluator apply(Kernel kernel, List<Expr> children) {
    Evaluator[] operands = compileAll(children);
    Vector[] arguments = new Vector[operands.length];
    return (batch, rows, count) -> {
      for (int i = 0; i < operands.length; i++) {
        arguments[i] = operands[i].evaluate(batch, rows, count);
      }
      return kernel.apply(arguments, count);
    };
  }

  private Evaluators onSomeRows() {
    return new Evaluators(zone, onDictionaries, null);
  }

  private Kernel kernel(Expr expr) {
    List<DataType> types = new ArrayList<>();
    expr.children().forEach(child -> types.add(child.type()));
    if (expr instanceof Expr.Call call) {
      return call.function().newKernel(types, call.type(), zone);
    }
    if (expr instanceof Expr.Cast cast) {
      return Casts.kernel(types.get(0), cast.type(), cast.lenient(), zone);
    }
    if (expr instanceof Expr.Compare compare) {
      return new CompareKernel(compare.comparison(), types.get(0));
    }
    if (expr instanceof Expr.In in) {
      return new InKernel(types.get(0), in.values());
    }
    return expr instanceof Expr.Not ? Conditions.not() : Conditions.isNull();
  }

  private static final class OncePerBatch implements Evaluator {
    private final Evaluator evaluator;
    private @Nullable Batch last;
    private @Nullable Vector result;

    OncePerBatch(Evaluator evaluator) {
      this.evaluator = evaluator;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
      if (batch != last || result == null) {
        result = evaluator.evaluate(batch, rows, count);
        last = batch;
      }
      return result;
    }
  }
}
