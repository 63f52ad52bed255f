package io.forager.sql.internal.command;

import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.vector.Batch;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.grammar.SqlParser.ExplainContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.optimize.Optimizer;
import io.forager.sql.internal.session.Compilation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Answers EXPLAIN: a line for each step, above the steps that feed it. */
final class Explain {
  private Explain() {}

  static Answer run(Compilation compilation, ExplainContext explain) {
    if (explain.ANALYZE() != null) {
      return analyze(compilation, explain.query());
    }
    compilation.deferSubqueries();
    BoundQuery query = BoundQuery.of(compilation, explain.query());
    List<String> lines = new ArrayList<>(PlanText.lines(compilation.plan(query.relation())));
    for (Compilation.Deferred subquery : compilation.deferred()) {
      lines.add("Before that, " + subquery.name() + "():");
      PlanText.lines(compilation.plan(subquery.query())).forEach(line -> lines.add("  " + line));
    }
    return Answer.lines("plan", lines.stream());
  }

  private static Answer analyze(Compilation compilation, QueryContext query) {
    if (compilation.isDescribing()) {
      return Answer.lines("plan", Stream.of());
    }
    compilation.showPlan();
    long start = System.nanoTime();
    Plan plan =
        Optimizer.plan(BoundQuery.of(compilation, query).relation(), compilation.exprs(), true);
    long planned = System.nanoTime();
    long rows = 0;
    try (BatchStream batches = compilation.query().run(plan)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        rows += batch.size();
      }
    }
    String total =
        "%d rows; planned in %s, ran in %s"
            .formatted(
                rows,
                PlanText.millis(planned - start),
                PlanText.millis(System.nanoTime() - planned));
    return Answer.lines("plan", Stream.concat(PlanText.lines(plan).stream(), Stream.of(total)));
  }
}
