package io.forager.compat.functions;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.InterpretedProjection;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/** Asks Spark. It plans a call once, and its rows are computed one by one, since each may fail. */
final class SparkAnswers {
  static final String ERROR = "an error";

  private final SparkSession spark = LocalSpark.newSession();

  SparkAnswers(String zone) {
    spark.conf().set("spark.sql.session.timeZone", zone);
    spark
        .conf()
        .set(
            "spark.sql.optimizer.excludedRules",
            "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation");
  }

  /** For each part of a call, its type and text, or {@link #ERROR}. */
  List<String> of(Calls.Call call) {
    if (call.aggregates()) {
      return List.of(
          orError(
              () -> {
                Row row = spark.sql(call.sql()).first();
                return row.get(0) + " " + row.get(1);
              }));
    }
    LogicalPlan plan;
    try {
      plan = spark.sql(call.sql()).queryExecution().optimizedPlan();
    } catch (Exception refused) {
      return call.rows().stream().map(row -> ERROR).toList();
    }
    return IntStream.range(0, call.rows().size())
        .mapToObj(
            index ->
                orError(
                    () -> {
                      InternalRow row = compute(plan, index);
                      return row.getString(0) + " " + (row.isNullAt(1) ? null : row.getString(1));
                    }))
        .toList();
  }

  private static String orError(Supplier<String> answer) {
    try {
      return answer.get();
    } catch (Exception failed) {
      return ERROR;
    }
  }

  private static InternalRow compute(LogicalPlan plan, int index) {
    if (plan instanceof LocalRelation relation) {
      return relation.data().apply(index);
    }
    if (!(plan instanceof Project project)) {
      throw new AssertionError("Unexpected plan " + plan);
    }
    InterpretedProjection projection =
        new InterpretedProjection(project.expressions(), project.child().output());
    projection.initialize(0);
    return projection.apply(compute(project.child(), index));
  }
}
