package io.forager.scan.internal.exec;

import io.forager.catalog.DataType;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.operator.FilterStep;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.Plan;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Filters of a scan that are applied to what its source gives, rather than within it. */
public record LateFilters(Plan.Scan scan, List<Expr> filters) {
  /** What to ask the source for: the scan's columns, then those that only the filters read. */
  public List<Integer> columns() {
    return Stream.concat(
            scan.columns().stream(),
            new Expr.And(filters)
                .columns().stream()
                    .map(Expr.Column::index)
                    .filter(each -> !scan.columns().contains(each)))
        .toList();
  }

  /** The scan's rows, given rows of {@link #columns}. */
  Flow apply(Flow input, ZoneId zone) {
    if (filters.isEmpty()) {
      return input;
    }
    List<DataType> types = input.types();
    Expr condition =
        (filters.size() == 1 ? filters.get(0) : new Expr.And(filters))
            .mapColumns(columns()::indexOf);
    return ProjectStep.project(
        input.through(types, rows -> new FilterStep(rows, types, Evaluators.of(condition, zone))),
        IntStream.range(0, scan.columns().size())
            .<Expr>mapToObj(i -> new Expr.Column(i, types.get(i)))
            .toList(),
        zone);
  }
}
