package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Runs an aggregation that has DISTINCT calls in two rounds. The first groups the input once for
 * each set of distinct arguments, which removes their duplicates, and once for the plain calls. The
 * second takes all those groups side by side, and computes the distinct calls.
 */
final class DistinctCalls {
  /** Distinct arguments, and the column that decides whether their rows count. */
  private record Arguments(List<Integer> columns, OptionalInt filter) {
    Arguments(AggregateCall call) {
      this(call.arguments(), call.filter());
    }
  }

  private final Execution execution;
  private final Plan.Aggregate plan;
  private final List<DataType> inputTypes;
  private final int keys;
  private final List<HashAggregation> firstRound = new ArrayList<>();

  /** What each aggregation of the first round gives to the second besides the keys. */
  private final List<List<Expr>> given = new ArrayList<>();

  private DistinctCalls(Execution execution, Plan.Aggregate plan, List<DataType> inputTypes) {
    this.execution = execution;
    this.plan = plan;
    this.inputTypes = inputTypes;
    keys = plan.keys().size();
  }

  static Flow aggregate(Execution execution, Plan.Aggregate plan, Flow input) {
    return new DistinctCalls(execution, plan, input.types()).aggregate(input);
  }

  private Flow aggregate(Flow input) {
    List<AggregateCall> plain = plan.calls().stream().filter(call -> !call.distinct()).toList();
    if (!plain.isEmpty()) {
      addPlain(plain);
    }
    Map<Arguments, Integer> flags = new HashMap<>();
    List<AggregateCall> calls = new ArrayList<>();
    int nextPlain = keys;
    for (AggregateCall call : plan.calls()) {
      if (call.distinct()) {
        int flag = flags.computeIfAbsent(new Arguments(call), this::addDistinct);
        calls.add(
            new AggregateCall(
                call.function(),
                range(flag + 1, call.arguments().size()),
                false,
                OptionalInt.of(flag),
                call.type()));
      } else {
        calls.add(
            new AggregateCall(
                "any_value", List.of(nextPlain++), false, OptionalInt.empty(), call.type()));
      }
    }
    List<Flow> parts = HashAggregation.ofOneInput(execution, firstRound, input);
    Flow all =
        IntStream.range(0, parts.size())
            .mapToObj(part -> sideBySide(part, parts.get(part)))
            .reduce(Flow::followedBy)
            .orElseThrow();
    return new HashAggregation(execution, all.types(), range(0, keys), calls).of(all);
  }

  private void addPlain(List<AggregateCall> calls) {
    List<Expr> results = new ArrayList<>();
    calls.forEach(call -> results.add(new Expr.Column(keys + results.size(), call.type())));
    firstRound.add(new HashAggregation(execution, inputTypes, plan.keys(), calls));
    given.add(results);
  }

  /** Returns the second round's column that tells which rows count. The arguments follow it. */
  private int addDistinct(Arguments arguments) {
    List<Integer> grouped = new ArrayList<>(plan.keys());
    List<Expr> columns = new ArrayList<>(List.of(Exprs.TRUE));
    for (int column : arguments.columns) {
      columns.add(new Expr.Column(grouped.size(), inputTypes.get(column)));
      grouped.add(column);
    }
    if (arguments.filter.isPresent()) {
      columns.set(0, new Expr.Column(grouped.size(), DataType.BOOLEAN));
      grouped.add(arguments.filter.getAsInt());
    }
    int flag = keys + given.stream().mapToInt(List::size).sum();
    firstRound.add(new HashAggregation(execution, inputTypes, grouped, List.of()));
    given.add(columns);
    return flag;
  }

  /** The groups of one aggregation, with NULL in the columns of the others. */
  private Flow sideBySide(int part, Flow groups) {
    List<Expr> columns = new ArrayList<>();
    range(0, keys).forEach(key -> columns.add(new Expr.Column(key, groups.types().get(key))));
    for (int other = 0; other < given.size(); other++) {
      for (Expr value : given.get(other)) {
        columns.add(other == part ? value : new Expr.Literal(null, value.type()));
      }
    }
    return ProjectStep.project(groups, columns, execution.zone());
  }

  private static List<Integer> range(int from, int count) {
    return IntStream.range(from, from + count).boxed().toList();
  }
}
