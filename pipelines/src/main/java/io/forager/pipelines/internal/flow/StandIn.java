package io.forager.pipelines.internal.flow;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.TableSource;
import java.util.List;

/** The columns of a dataset that may not exist yet. A query on it is checked, and never run. */
record StandIn(String name, List<Field> columns) implements TableSource {
  @Override
  public double estimateRows(List<Expr> filters) {
    return 0;
  }

  @Override
  public boolean decidesByPartition(Expr filter) {
    return false;
  }

  @Override
  public double estimateDistinct(int column) {
    return 0;
  }
}
