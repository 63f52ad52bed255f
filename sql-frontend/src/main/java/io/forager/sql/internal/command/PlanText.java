package io.forager.sql.internal.command;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Field;
import io.forager.scan.internal.exec.LateFilters;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.ExternalSource;
import io.forager.scan.internal.plan.Meter;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.plan.WindowCall;
import io.forager.scan.internal.table.FileSource;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes a plan for people. A computed column is called {@code $1}, {@code $2} and so on. */
final class PlanText {

  /** The lines of a step and its inputs, and the names of its columns. */
  private record Step(List<String> lines, List<String> names) {}

  private int computed;

  private PlanText() {}

  static List<String> lines(Plan plan) {
    return new PlanText().describe(plan).lines();
  }

  static String millis(long nanos) {
    return String.format(Locale.ROOT, "%.1f ms", nanos / 1e6);
  }

  private Step metered(Plan.Metered metered) {
    Step step = describe(metered.input());
    Meter meter = metered.meter();
    String files =
        metered.input() instanceof Plan.Scan scan && scan.source() instanceof FileSource source
            ? "; " + meter.skipping().describe(source.partitionCount())
            : "";
    List<String> lines = new ArrayList<>(step.lines());
    lines.set(
        0,
        "%s  (%s rows, %s%s)"
            .formatted(lines.get(0), meter.rows(), millis(meter.nanos().sum()), files));
    return new Step(lines, step.names());
  }

  private Step describe(Plan plan) {
    if (plan instanceof Plan.Metered metered) {
      return metered(metered);
    }
    if (plan instanceof Plan.Scan scan) {
      List<String> all = scan.source().columns().stream().map(Field::name).toList();
      List<String> names = pick(all, scan.columns());
      String filters =
          clause(" where ", scan.filters().stream().map(f -> ExpressionText.of(f, all)), " AND ");
      String request =
          scan.source() instanceof ExternalSource external
              ? "; sends "
                  + external
                      .request(new LateFilters(scan, scan.filters()).columns(), scan.filters())
                      .replaceAll("\\R", " ")
              : "";
      return step("Scan " + scan.source().name() + " " + names + filters + request, names);
    }
    if (plan instanceof Plan.Constants constants) {
      List<String> names = constants.types().stream().map(type -> newName()).toList();
      return step("Values " + names + ", " + constants.rows().size() + " rows", names);
    }
    if (plan instanceof Plan.Range range) {
      return step("Range of " + range.count() + " rows", List.of("id"));
    }
    if (plan instanceof Plan.Filter filter) {
      Step input = describe(filter.input());
      return step(
          "Filter " + ExpressionText.of(filter.condition(), input.names()), input.names(), input);
    }
    if (plan instanceof Plan.Project project) {
      return project(project);
    }
    if (plan instanceof Plan.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (plan instanceof Plan.Join join) {
      return join(join);
    }
    if (plan instanceof Plan.Sort sort) {
      Step input = describe(sort.input());
      return step("Sort" + order(sort.keys(), input.names()), input.names(), input);
    }
    if (plan instanceof Plan.Limit limit) {
      Step input = describe(limit.input());
      String offset = limit.offset() == 0 ? "" : " after " + limit.offset();
      return step("Limit " + limit.count() + offset, input.names(), input);
    }
    if (plan instanceof Plan.Window window) {
      return window(window);
    }
    if (plan instanceof Plan.Expand expand) {
      Step input = describe(expand.input());
      List<String> names =
          expand.projections().get(0).stream()
              .map(
                  cell ->
                      cell instanceof Expr.Column column
                          ? input.names().get(column.index())
                          : newName())
              .toList();
      return step("Repeat each row " + expand.projections().size() + " times", names, input);
    }
    if (plan instanceof Plan.Unnest unnest) {
      Step input = describe(unnest.input());
      String source = input.names().get(unnest.column());
      List<String> names = new ArrayList<>(pick(input.names(), unnest.columns()));
      names.addAll(List.of(source + ".pos", source + ".col"));
      return step("Unnest " + source, names, input);
    }
    Step[] inputs =
        ((Plan.UnionAll) plan).inputs().stream().map(this::describe).toArray(Step[]::new);
    return step("Union all", inputs[0].names(), inputs);
  }

  private Step project(Plan.Project project) {
    Step input = describe(project.input());
    List<String> names = new ArrayList<>();
    List<String> work = new ArrayList<>();
    for (Expr value : project.expressions()) {
      String text = ExpressionText.of(value, input.names());
      names.add(value instanceof Expr.Column ? text : define(text, work));
    }
    return work.isEmpty()
        ? new Step(input.lines(), names)
        : step("Compute " + String.join(", ", work), names, input);
  }

  private Step aggregate(Plan.Aggregate aggregate) {
    Step input = describe(aggregate.input());
    List<String> keys = pick(input.names(), aggregate.keys());
    List<String> names = new ArrayList<>(keys);
    List<String> work = new ArrayList<>();
    aggregate.calls().forEach(call -> names.add(define(text(call, input.names()), work)));
    return step(
        "Aggregate" + clause(" ", work.stream(), ", ") + clause(" by ", keys.stream(), ", "),
        names,
        input);
  }

  private Step window(Plan.Window window) {
    Step input = describe(window.input());
    List<String> names = new ArrayList<>(input.names());
    List<String> work = new ArrayList<>();
    for (WindowCall call : window.calls()) {
      String arguments = String.join(", ", pick(input.names(), call.arguments()));
      names.add(define(call.function() + "(" + arguments + ")", work));
    }
    String partition = clause(" within ", pick(input.names(), window.partition()).stream(), ", ");
    return step(
        "Window " + String.join(", ", work) + partition + order(window.order(), input.names()),
        names,
        input);
  }

  private Step join(Plan.Join join) {
    Step left = describe(join.left());
    Step right = describe(join.right());
    List<String> both = Stream.concat(left.names().stream(), right.names().stream()).toList();
    List<String> conditions = new ArrayList<>();
    for (Plan.Join.Key key : join.keys()) {
      String equals = key.nullsEqual() ? " <=> " : " = ";
      conditions.add(left.names().get(key.left()) + equals + right.names().get(key.right()));
    }
    if (join.condition() != null) {
      conditions.add(ExpressionText.of(join.condition(), both));
    }
    String kind = Syntax.lower(join.kind().name()).replace('_', ' ');
    return step(
        "Join " + kind + clause(" on ", conditions.stream(), " AND "),
        pick(both, join.columns()),
        left,
        right);
  }

  private String define(String value, List<String> work) {
    String name = newName();
    work.add(name + " = " + value);
    return name;
  }

  private String newName() {
    computed++;
    return "$" + computed;
  }

  private static Step step(String line, List<String> names, Step... inputs) {
    List<String> lines = new ArrayList<>(List.of(line));
    for (Step input : inputs) {
      input.lines().forEach(each -> lines.add("  " + each));
    }
    return new Step(lines, names);
  }

  private static String order(List<SortKey> keys, List<String> names) {
    return clause(
        " by ",
        keys.stream().map(key -> names.get(key.column()) + (key.descending() ? " DESC" : "")),
        ", ");
  }

  private static String text(AggregateCall call, List<String> names) {
    return "%s(%s%s)%s"
        .formatted(
            call.function(),
            call.distinct() ? "DISTINCT " : "",
            call.arguments().isEmpty() ? "*" : String.join(", ", pick(names, call.arguments())),
            clause(" where ", call.filter().stream().mapToObj(names::get), ""));
  }

  private static String clause(String prefix, Stream<String> items, String separator) {
    String text = items.collect(joining(separator));
    return text.isEmpty() ? "" : prefix + text;
  }

  private static List<String> pick(List<String> names, List<Integer> positions) {
    return positions.stream().map(names::get).toList();
  }
}
