package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs GROUP BY: turns the calls into folds, and the folds' states into results. */
public final class HashAggregation {
  private final Execution execution;
  private final List<Expr> keys;
  private final List<Expr> results = new ArrayList<>();
  private final List<Fold> folds;

  /** No call is DISTINCT. */
  HashAggregation(
      Execution execution,
      List<DataType> inputTypes,
      List<Integer> keys,
      List<AggregateCall> calls) {
    this.execution = execution;
    IntFunction<Expr> column = index -> new Expr.Column(index, inputTypes.get(index));
    this.keys = keys.stream().map(column::apply).toList();
    this.keys.forEach(key -> results.add(new Expr.Column(results.size(), key.type())));
    Folds needed = new Folds(new Exprs(execution.zone()), keys.size());
    for (AggregateCall call : calls) {
      results.add(
          needed.call(
              call.function(),
              call.arguments().stream().map(column::apply).toList(),
              call.filter().isPresent() ? column.apply(call.filter().getAsInt()) : null));
    }
    folds = needed.list();
  }

  /** Aggregates the input, which {@code run} turns into a flow. */
  public static Flow aggregate(Execution execution, Plan.Aggregate plan, Function<Plan, Flow> run) {
    if (plan.calls().stream().anyMatch(AggregateCall::distinct)) {
      return DistinctCalls.aggregate(execution, plan, run.apply(plan.input()));
    }
    HashAggregation aggregation =
        new HashAggregation(execution, plan.input().types(), plan.keys(), plan.calls());
    return plan.input() instanceof Plan.Expand expand && GroupingSets.matches(plan, expand)
        ? aggregation.results(
            GroupingSets.states(
                execution, plan.keys(), aggregation.folds, expand, run.apply(expand.input())))
        : aggregation.of(run.apply(plan.input()));
  }

  /** The results of several aggregations of one input, which is read once. */
  static List<Flow> ofOneInput(Execution execution, List<HashAggregation> all, Flow input) {
    List<Flow> states =
        Grouping.ofInputs(
            execution,
            all.stream().map(HashAggregation::grouping).toList(),
            ProjectStep.project(
                input, all.stream().flatMap(HashAggregation::inputs).toList(), execution.zone()));
    return IntStream.range(0, all.size()).mapToObj(i -> all.get(i).results(states.get(i))).toList();
  }

  Flow of(Flow input) {
    return ofOneInput(execution, List.of(this), input).get(0);
  }

  private Grouping grouping() {
    return new Grouping(execution, keys.stream().map(Expr::type).toList(), folds);
  }

  private Stream<Expr> inputs() {
    return Stream.concat(keys.stream(), folds.stream().map(Fold::input));
  }

  private Flow results(Flow states) {
    return ProjectStep.project(states, results, execution.zone());
  }
}
