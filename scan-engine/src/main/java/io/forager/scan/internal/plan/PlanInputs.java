package io.forager.scan.internal.plan;

import io.forager.scan.internal.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Walks plans, whatever their steps. */
public final class PlanInputs {
  private PlanInputs() {}

  public static List<Plan> of(Plan plan) {
    List<Plan> inputs = new ArrayList<>();
    Plan unused =
        map(
            plan,
            input -> {
              inputs.add(input);
              return input;
            });
    return inputs;
  }

  /** The same step on other inputs. */
  public static Plan map(Plan plan, UnaryOperator<Plan> rule) {
    if (plan instanceof Plan.Filter step) {
      return new Plan.Filter(rule.apply(step.input()), step.condition());
    } else if (plan instanceof Plan.Project step) {
      return new Plan.Project(rule.apply(step.input()), step.expressions());
    } else if (plan instanceof Plan.Expand step) {
      return new Plan.Expand(rule.apply(step.input()), step.projections());
    } else if (plan instanceof Plan.Unnest step) {
      return new Plan.Unnest(rule.apply(step.input()), step.column(), step.outer(), step.columns());
    } else if (plan instanceof Plan.Window step) {
      return new Plan.Window(
          rule.apply(step.input()), step.partition(), step.order(), step.calls());
    } else if (plan instanceof Plan.Metered step) {
      return new Plan.Metered(rule.apply(step.input()), step.meter());
    } else if (plan instanceof Plan.Shared step) {
      return new Plan.Shared(rule.apply(step.input()), step.shape(), step.lasts());
    } else if (plan instanceof Plan.Aggregate step) {
      return new Plan.Aggregate(rule.apply(step.input()), step.keys(), step.calls());
    } else if (plan instanceof Plan.Join step) {
      return new Plan.Join(
          step.kind(),
          rule.apply(step.left()),
          rule.apply(step.right()),
          step.keys(),
          step.condition(),
          step.columns());
    } else if (plan instanceof Plan.Sort step) {
      return new Plan.Sort(rule.apply(step.input()), step.keys());
    } else if (plan instanceof Plan.Limit step) {
      return new Plan.Limit(rule.apply(step.input()), step.offset(), step.count());
    } else if (plan instanceof Plan.UnionAll step) {
      return new Plan.UnionAll(step.inputs().stream().map(rule).toList());
    }
    return plan;
  }

  /** What a step itself evaluates. */
  public static List<Expr> expressions(Plan plan) {
    if (plan instanceof Plan.Scan step) {
      return step.filters();
    } else if (plan instanceof Plan.Filter step) {
      return List.of(step.condition());
    } else if (plan instanceof Plan.Project step) {
      return step.expressions();
    } else if (plan instanceof Plan.Expand step) {
      return step.projections().stream().flatMap(List::stream).toList();
    } else if (plan instanceof Plan.Join step && step.condition() != null) {
      return List.of(step.condition());
    }
    return List.of();
  }
}
