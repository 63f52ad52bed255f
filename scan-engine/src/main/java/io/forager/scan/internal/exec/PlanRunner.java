package io.forager.scan.internal.exec;

import io.forager.catalog.DataType;
import io.forager.scan.internal.aggregate.Extremes;
import io.forager.scan.internal.aggregate.HashAggregation;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.join.HashJoin;
import io.forager.scan.internal.operator.FilterStep;
import io.forager.scan.internal.operator.LimitOperator;
import io.forager.scan.internal.operator.MeteredOperator;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.operator.RangeOperator;
import io.forager.scan.internal.operator.SuppliedOperator;
import io.forager.scan.internal.operator.UnnestStep;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.plan.ExternalSource;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.Skipping;
import io.forager.scan.internal.prune.FieldUses;
import io.forager.scan.internal.read.Scans;
import io.forager.scan.internal.read.ValueDemand;
import io.forager.scan.internal.sort.Sorts;
import io.forager.scan.internal.spill.Spool;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.window.PartitionTotals;
import io.forager.scan.internal.window.Windows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each step of a plan to its operator. */
record PlanRunner(
    Execution execution,
    Scans scans,
    FieldUses uses,
    Progress progress,
    SharedSteps shared,
    Map<Plan, Spool> spools) {

  Flow flow(Plan plan) {
    return flow(plan, Map.of());
  }

  /** The {@code demands} on the plan's columns reach a scan only if it is right here. */
  private Flow flow(Plan plan, Map<Integer, ValueDemand> demands) {
    execution.check();
    if (plan instanceof Plan.Scan scan) {
      return scan(scan, demands, null);
    }
    if (plan instanceof Plan.Filter filter) {
      Flow input = flow(filter.input());
      return input.through(
          input.types(),
          rows ->
              new FilterStep(
                  rows, input.types(), Evaluators.of(filter.condition(), execution.zone())));
    }
    if (plan instanceof Plan.Project project) {
      return ProjectStep.project(flow(project.input()), project.expressions(), execution.zone());
    }
    if (plan instanceof Plan.Expand expand) {
      return flow(expand.input())
          .through(
              expand.types(),
              rows -> new ProjectStep(rows, expand.projections(), execution.zone()));
    }
    if (plan instanceof Plan.Unnest unnest) {
      return flow(unnest.input()).through(unnest.types(), rows -> new UnnestStep(rows, unnest));
    }
    if (plan instanceof Plan.Window window) {
      return PartitionTotals.suffice(window)
          ? flow(PartitionTotals.asJoin(window))
          : Windows.compute(execution, window, flow(window.input()));
    }
    if (plan instanceof Plan.Metered metered) {
      return MeteredOperator.meter(
          metered.meter(),
          () ->
              metered.input() instanceof Plan.Scan scan
                  ? scan(scan, demands, metered.meter().skipping())
                  : flow(metered.input()));
    }
    if (plan instanceof Plan.Supplied rows) {
      return SuppliedOperator.flow(rows);
    }
    if (plan instanceof Plan.Range range) {
      return RangeOperator.flow(range);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return HashAggregation.aggregate(
          execution,
          aggregate,
          input -> flow(input, input == aggregate.input() ? Extremes.of(aggregate) : Map.of()));
    }
    if (plan instanceof Plan.Shared step) {
      return shared.flow(execution, step, spools, this::flow);
    }
    if (plan instanceof Plan.Join join) {
      return HashJoin.join(execution, join, this::flow);
    }
    if (plan instanceof Plan.Sort sort) {
      return leading(sort, Long.MAX_VALUE);
    }
    if (plan instanceof Plan.Limit limit) {
      long needed = limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
      return limit.count() == 0
          ? new Flow(limit.types(), List.of(), List.of())
          : LimitOperator.limit(
              execution, leading(limit.input(), needed), limit.offset(), limit.count());
    }
    if (plan instanceof Plan.UnionAll union) {
      return union.inputs().stream().map(this::flow).reduce(Flow::followedBy).orElseThrow();
    }
    return constants((Plan.Constants) plan);
  }

  private Flow scan(
      Plan.Scan scan, Map<Integer, ValueDemand> demands, @Nullable Skipping skipping) {
    if (scan.source() instanceof ExternalSource external) {
      LateFilters all = new LateFilters(scan, scan.filters());
      return all.apply(external.open(execution, all.columns(), scan.filters()), execution.zone());
    }
    return scan.source() instanceof GuardedSource guarded
        ? Barrier.scan(execution, scans, scan, guarded, uses)
        : scans.scan(execution, scan, uses, demands, progress, skipping);
  }

  /** At least the first {@code rows} rows of a plan. */
  private Flow leading(Plan plan, long rows) {
    if (plan instanceof Plan.Project project) {
      return ProjectStep.project(
          leading(project.input(), rows), project.expressions(), execution.zone());
    }
    return plan instanceof Plan.Sort sort
        ? Sorts.sort(execution, sort, rows, this::flow)
        : flow(plan);
  }

  private static Flow constants(Plan.Constants plan) {
    List<DataType> types = plan.types();
    List<List<@Nullable Object>> rows = plan.rows();
    return Flow.of(
        types,
        Pipeline.ofBatches(
            Vector.batchesFor(rows.size()),
            () ->
                batch -> {
                  int from = batch * Vector.MAX_ROWS;
                  int count = Math.min(Vector.MAX_ROWS, rows.size() - from);
                  FlatVector[] columns = new FlatVector[types.size()];
                  for (int column = 0; column < columns.length; column++) {
                    columns[column] = FlatVector.create(types.get(column), count);
                    for (int row = 0; row < count; row++) {
                      Values.set(
                          types.get(column),
                          columns[column],
                          row,
                          rows.get(from + row).get(column));
                    }
                  }
                  return new Batch(columns, count);
                }));
  }
}
