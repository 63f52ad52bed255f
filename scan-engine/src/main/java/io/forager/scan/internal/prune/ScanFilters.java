package io.forager.scan.internal.prune;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.PlanInputs;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Hands conditions that are found while a query runs to the scans that a column comes from. */
public record ScanFilters(List<Expr> conditions, Predicate<Plan> passes) {
  /**
   * The {@code conditions} read column 0. They go only through steps that {@code passes} allows.
   */
  public Plan push(Plan plan, int column) {
    if (!passes.test(plan)) {
      return plan;
    }
    if (plan instanceof Plan.Scan scan) {
      int source = scan.columns().get(column);
      Stream<Expr> added = conditions.stream().map(each -> each.mapColumns(index -> source));
      return new Plan.Scan(
          scan.source(), scan.columns(), Stream.concat(scan.filters().stream(), added).toList());
    }
    if (plan instanceof Plan.Join join) {
      return pushIntoJoin(join, join.columns().get(column));
    }
    int source = inputColumn(plan, column);
    return source < 0 ? plan : PlanInputs.map(plan, input -> push(input, source));
  }

  /** The input's column by which rows may as well be dropped before the step; -1 if none. */
  private static int inputColumn(Plan plan, int column) {
    if (plan instanceof Plan.Project project) {
      return project.expressions().get(column) instanceof Expr.Column source ? source.index() : -1;
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return column < aggregate.keys().size() ? aggregate.keys().get(column) : -1;
    }
    if (plan instanceof Plan.Window window) {
      return window.partition().contains(column) ? column : -1;
    }
    return plan instanceof Plan.Metered
            || plan instanceof Plan.Filter
            || plan instanceof Plan.UnionAll
        ? column
        : -1;
  }

  private Plan pushIntoJoin(Plan.Join join, int column) {
    int leftWidth = join.left().types().size();
    int rightColumn = column - leftWidth;
    boolean keysAgree = join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT_SEMI;
    for (Plan.Join.Key key : join.keys()) {
      rightColumn = keysAgree && key.left() == column ? key.right() : rightColumn;
    }
    Plan left = column < leftWidth ? push(join.left(), column) : join.left();
    Plan right = rightColumn >= 0 ? push(join.right(), rightColumn) : join.right();
    return new Plan.Join(join.kind(), left, right, join.keys(), join.condition(), join.columns());
  }
}
