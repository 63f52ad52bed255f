package io.forager.scan.internal.exec;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.pipeline.Operator;
import io.forager.scan.internal.pipeline.Progress;
import io.forager.scan.internal.plan.GuardedSource;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.FieldUses;
import io.forager.scan.internal.read.Scans;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scan of a table that has a row filter or masks. Harmless filters go in with the table's
 * own, and prune; all others see only what comes out.
 */
record Barrier(Operator input, GuardedSource source) implements Operator {
  static Flow scan(
      Execution execution, Scans scans, Plan.Scan scan, GuardedSource source, FieldUses uses) {
    Map<Boolean, List<Expr>> byAdmitted =
        scan.filters().stream().collect(Collectors.partitioningBy(source::admits));
    LateFilters later = new LateFilters(scan, Objects.requireNonNull(byAdmitted.get(false)));
    List<Integer> columns = later.columns();
    Flow hidden =
        concealing(
            source,
            () -> {
              Plan plan = source.open(columns, Objects.requireNonNull(byAdmitted.get(true)));
              FieldUses inner = new FieldUses(plan, output -> uses.of(source, columns.get(output)));
              // How many bytes a filter leaves to be read would tell about hidden partitions.
              return new PlanRunner(
                      execution.translating(source::conceal),
                      scans,
                      inner,
                      new Progress(),
                      new SharedSteps(execution),
                      new HashMap<>())
                  .flow(plan);
            });
    return later.apply(
        hidden.through(hidden.types(), rows -> new Barrier(rows, source)), execution.zone());
  }

  @Override
  public void start(int morsel) {
    try {
      input.start(morsel);
    } catch (RuntimeException e) {
      throw source.conceal(e);
    }
  }

  @Override
  public @Nullable Batch next() {
    Batch batch;
    try {
      batch = input.next();
    } catch (RuntimeException e) {
      throw source.conceal(e);
    }
    if (batch != null) {
      for (Vector column : batch.columns()) {
        if (column instanceof DictionaryVector encoded && !encoded.isConstant()) {
          encoded.dictionary.hasHiddenEntries = true;
        }
      }
    }
    return batch;
  }

  @Override
  public void close() {
    input.close();
  }

  private static Flow concealing(GuardedSource source, Supplier<Flow> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      throw source.conceal(e);
    }
  }
}
