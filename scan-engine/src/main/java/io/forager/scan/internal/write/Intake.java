package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.eval.Evaluator;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Vector;
import java.time.ZoneId;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one thread's batches fit for a table: its types, its constraints, and then each row's
 * bucket.
 */
final class Intake implements UnaryOperator<Batch> {
  private final Evaluator[] assignments;
  private final List<RowCheck> checks;
  private final Evaluator[] conditions;
  private final @Nullable Evaluator bucket;

  Intake(WriteLayout layout, List<DataType> given, List<RowCheck> checks, ZoneId zone) {
    List<Field> columns = layout.columns();
    assignments =
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    Evaluators.of(
                        StoreAssignment.of(new Expr.Column(i, given.get(i)), columns.get(i)), zone))
            .toArray(Evaluator[]::new);
    this.checks = checks;
    conditions = Evaluators.of(checks.stream().map(RowCheck::condition).toList(), zone);
    Buckets buckets = layout.buckets();
    bucket =
        buckets == null ? null : Evaluators.of(bucketOf(buckets, layout, new Exprs(zone)), zone);
  }

  @Override
  public Batch apply(Batch batch) {
    Vector[] columns = new Vector[assignments.length + (bucket == null ? 0 : 1)];
    for (int i = 0; i < assignments.length; i++) {
      columns[i] = assignments[i].evaluate(batch);
    }
    Batch fitted = new Batch(columns, batch.size());
    for (int i = 0; i < conditions.length; i++) {
      Vector passed = conditions[i].evaluate(fitted);
      for (int row = 0; row < batch.size(); row++) {
        if (!passed.isNull(row) && passed.base().integerAt(passed.indexOf(row)) == 0) {
          throw new ForagerException(ErrorCode.CONSTRAINT_VIOLATED, checks.get(i).failure());
        }
      }
    }
    if (bucket != null) {
      columns[assignments.length] = bucket.evaluate(fitted);
    }
    return fitted;
  }

  private static Expr bucketOf(Buckets buckets, WriteLayout layout, Exprs exprs) {
    List<Expr> key =
        buckets.columns().stream()
            .<Expr>map(i -> new Expr.Column(i, layout.dataColumns().get(i).type()))
            .toList();
    return layout.sparkSource()
        ? exprs.call("pmod", exprs.call("hash", key), exprs.literal(buckets.count()))
        : buckets.hiveHash().call(key, buckets.count());
  }
}
