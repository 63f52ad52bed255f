package io.forager.scan.internal.exec;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.PlanInputs;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.spill.Spool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Runs an aggregation that a statement holds several times only once, as when a WITH query or view
 * is used twice. Two steps are the same if they are equal and read the same tables with the same
 * rights.
 */
final class SharedSteps {
  private static final String PURPOSE = "a query that is used twice";

  private final Execution statement;
  private final List<TableSource> tables = new ArrayList<>();
  private final Map<Plan, Spool> kept = new HashMap<>();

  /** Rows that are kept for later plans last as long as {@code statement}. */
  SharedSteps(Execution statement) {
    this.statement = statement;
  }

  /**
   * Puts {@link Plan.Shared} around the aggregations that repeat.
   *
   * @param keeps whether later plans of the statement may repeat this one's outer aggregations
   */
  Plan mark(Plan plan, boolean keeps) {
    List<Plan> aggregates = new ArrayList<>();
    collect(plan, aggregates);
    if (!keeps && kept.isEmpty() && aggregates.size() < 2) {
      return plan;
    }
    IdentityHashMap<Plan, Plan> shapes = new IdentityHashMap<>();
    shape(plan, shapes);
    Map<Plan, Integer> uses = new HashMap<>();
    kept.keySet().forEach(shape -> uses.put(shape, 1));
    count(plan, shapes, uses);
    return mark(plan, keeps, shapes, uses);
  }

  /** A step's rows, which {@code run} computes if they are not in {@code own} or kept. */
  Flow flow(Execution execution, Plan.Shared step, Map<Plan, Spool> own, Function<Plan, Flow> run) {
    Spool rows = kept.getOrDefault(step.shape(), own.get(step.shape()));
    if (rows == null) {
      rows =
          Spool.of(
              execution, run.apply(step.input()), step.lasts() ? statement : execution, PURPOSE);
      (step.lasts() ? kept : own).put(step.shape(), rows);
    }
    return rows.flow();
  }

  private static void collect(Plan plan, List<Plan> aggregates) {
    if (plan instanceof Plan.Aggregate) {
      aggregates.add(plan);
    }
    PlanInputs.of(plan).forEach(input -> collect(input, aggregates));
  }

  /** The plan without meters, on one source for each table. Lists those of its aggregations. */
  private Plan shape(Plan plan, IdentityHashMap<Plan, Plan> shapes) {
    if (plan instanceof Plan.Metered metered) {
      return shape(metered.input(), shapes);
    }
    if (plan instanceof Plan.Scan scan) {
      return new Plan.Scan(firstSource(scan.source()), scan.columns(), scan.filters());
    }
    Plan shape = PlanInputs.map(plan, input -> shape(input, shapes));
    if (plan instanceof Plan.Aggregate && isDeterministic(plan)) {
      shapes.put(plan, shape);
    }
    return shape;
  }

  private TableSource firstSource(TableSource source) {
    for (TableSource table : tables) {
      if (table.identity().equals(source.identity()) && table.columns().equals(source.columns())) {
        return table;
      }
    }
    tables.add(source);
    return source;
  }

  private static boolean isDeterministic(Plan plan) {
    return PlanInputs.expressions(plan).stream().allMatch(Expr::isDeterministic)
        && PlanInputs.of(plan).stream().allMatch(SharedSteps::isDeterministic);
  }

  /** What lies within a repeat is never run, so it does not count. */
  private static void count(
      Plan plan, IdentityHashMap<Plan, Plan> shapes, Map<Plan, Integer> uses) {
    Plan shape = shapes.get(plan);
    if (shape == null || uses.merge(shape, 1, Integer::sum) == 1) {
      PlanInputs.of(plan).forEach(input -> count(input, shapes, uses));
    }
  }

  private static Plan mark(
      Plan plan, boolean keeps, IdentityHashMap<Plan, Plan> shapes, Map<Plan, Integer> uses) {
    // Below a join, an aggregation is better narrowed by the join's keys than kept on a chance.
    Plan marked =
        PlanInputs.map(
            plan, input -> mark(input, keeps && !(plan instanceof Plan.Join), shapes, uses));
    Plan shape = shapes.get(plan);
    return shape != null && (keeps || uses.getOrDefault(shape, 0) > 1)
        ? new Plan.Shared(marked, shape, keeps)
        : marked;
  }
}
