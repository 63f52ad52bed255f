package io.forager.scan.internal.plan;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import java.util.List;

/** A table that another system holds, and sends as one stream of rows. */
public interface ExternalSource extends TableSource {
  /** Some columns of at least the rows that pass the filters, which the engine applies again. */
  Flow open(Execution execution, List<Integer> columns, List<Expr> filters);

  /** What {@link #open} asks of the other system, for people. */
  String request(List<Integer> columns, List<Expr> filters);
}
