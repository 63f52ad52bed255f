package io.forager.scan.internal.operator;

import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.pipeline.Pipeline;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Reads the rows that another engine is making, as one morsel. */
public record SuppliedOperator(Plan.Supplied rows) implements Operator {
  public static Flow flow(Plan.Supplied rows) {
    return Flow.of(rows.types(), new Pipeline(1, () -> new SuppliedOperator(rows)));
  }

  @Override
  public void start(int morsel) {}

  @Override
  public @Nullable Batch next() {
    return rows.batches().get();
  }
}
