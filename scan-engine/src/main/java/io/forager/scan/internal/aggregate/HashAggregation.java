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
import java.util.stream.Stream;

/** Runs GROUP BY: turns the calls into folds, and the folds' states into results. */
public final class HashAggregation {
  private HashAggregation() {}

  /**
   * Aggregates the input, which {@code run} turns into a flow. No call may be DISTINCT: see {@link
   * DistinctCalls}.
   */
  public static Flow aggregate(Execution execution, Plan.Aggregate plan, Function<Plan, Flow> run) {
    List<DataType> inputTypes = plan.input().types();
    IntFunction<Expr> column = index -> new Expr.Column(index, inputTypes.get(index));
    List<DataType> keyTypes = plan.keys().stream().map(inputTypes::get).toList();
    List<Expr> results = new ArrayList<>();
    keyTypes.forEach(type -> results.add(new Expr.Column(results.size(), type)));
    Folds folds = new Folds(new Exprs(execution.zone()), keyTypes.size());
    for (AggregateCall call : plan.calls()) {
      results.add(
          folds.call(
              call.function(),
              call.arguments().stream().map(column::apply).toList(),
              call.filter().isPresent() ? column.apply(call.filter().getAsInt()) : null));
    }
    Flow states;
    if (plan.input() instanceof Plan.Expand expand && GroupingSets.matches(plan, expand)) {
      states =
          GroupingSets.states(
              execution, plan.keys(), folds.list(), expand, run.apply(expand.input()));
    } else {
      List<Expr> inputs =
          Stream.concat(
                  plan.keys().stream().map(column::apply), folds.list().stream().map(Fold::input))
              .toList();
      states =
          new Grouping(execution, keyTypes, folds.list())
              .ofInputs(ProjectStep.project(run.apply(plan.input()), inputs, execution.zone()));
    }
    return ProjectStep.project(states, results, execution.zone());
  }
}
