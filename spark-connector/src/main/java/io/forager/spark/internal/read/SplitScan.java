package io.forager.spark.internal.read;

import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.prune.FieldUses;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.vector.Batch;
import io.forager.spark.internal.ExecutorEngine;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task's share of a scan. */
record SplitScan(ExecutorEngine engine, ScanRequest request, List<FileSplit> splits) {
  /** Reads the wanted columns, with stored instants as wall-clock times of {@code zone}. */
  BatchStream read(ZoneId zone, List<Expr> conditions) {
    Query query = engine.newQuery(zone);
    try {
      FileSource source =
          FileSource.of(
              query.context(), request.table(), request.columns(), request.dataColumns(), splits);
      Plan plan = new Plan.Scan(source, request.positions(), conditions);
      PartialAggregation aggregation = request.aggregation();
      BatchStream batches =
          aggregation != null
              ? aggregation.run(query, plan)
              : query.run(plan, new FieldUses(plan, request.uses()::get), false);
      return new BatchStream() {
        @Override
        public @Nullable Batch next() {
          return batches.next();
        }

        @Override
        public void close() {
          query.close();
        }
      };
    } catch (RuntimeException e) {
      query.close();
      throw e;
    }
  }
}
