package io.forager.scan.internal.aggregate;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.operator.ProjectStep;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.spill.Spool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Groups by several sets of keys without repeating the rows: once by all the keys, and then each
 * set from the groups of the smallest set that holds it.
 */
final class GroupingSets {
  private static final String PURPOSE = "grouping sets";

  /** The groups of one set: its columns of the input, a constant, and then the states. */
  private record Level(List<Expr> keys, Spool groups) {}

  private final Execution execution;
  private final List<Fold> folds;
  private final List<Level> levels = new ArrayList<>();

  private GroupingSets(Execution execution, List<Fold> folds) {
    this.execution = execution;
    this.folds = folds;
  }

  /**
   * Whether an aggregate's input repeats each row with other keys and the same arguments, and a
   * constant key keeps the repeats apart.
   */
  static boolean matches(Plan.Aggregate plan, Plan.Expand expand) {
    List<List<Expr>> projections = expand.projections();
    IntFunction<List<Expr>> values = at -> projections.stream().map(row -> row.get(at)).toList();
    return plan.keys().stream()
            .flatMap(key -> values.apply(key).stream())
            .allMatch(key -> key instanceof Expr.Column || key instanceof Expr.Literal)
        && plan.keys().stream()
            .map(values::apply)
            .anyMatch(
                key ->
                    key.stream().allMatch(Expr.Literal.class::isInstance)
                        && Set.copyOf(key).size() == key.size())
        && plan.calls().stream()
            .flatMap(
                call -> Stream.concat(call.arguments().stream(), call.filter().stream().boxed()))
            .map(values::apply)
            .allMatch(
                value -> value.get(0) instanceof Expr.Column && Set.copyOf(value).size() == 1);
  }

  /**
   * The keys and states of all sets. {@code input} is the rows that {@code expand} would repeat.
   */
  static Flow states(
      Execution execution, List<Integer> keys, List<Fold> folds, Plan.Expand expand, Flow input) {
    List<List<Expr>> sets =
        expand.projections().stream().map(row -> keys.stream().map(row::get).toList()).toList();
    List<Expr> first = expand.projections().get(0);
    GroupingSets grouping = new GroupingSets(execution, folds);
    grouping.groupRows(
        columnsOf(sets.stream().flatMap(List::stream).toList()),
        folds.stream()
            .map(fold -> fold.input().mapColumns(at -> ((Expr.Column) first.get(at)).index()))
            .toList(),
        input);
    Flow all =
        sets.stream()
            .sorted(Comparator.comparingInt(set -> -columnsOf(set).size()))
            .map(set -> grouping.read(grouping.level(columnsOf(set)), set))
            .reduce(Flow::followedBy)
            .orElseThrow();
    return all.holding(grouping.levels.stream().map(Level::groups).toList());
  }

  /** With only a constant for a key, no rows still make no group. */
  private static List<Expr> columnsOf(List<Expr> set) {
    List<Expr> columns = set.stream().filter(Expr.Column.class::isInstance).distinct().toList();
    return columns.isEmpty() ? List.of(Exprs.TRUE) : columns;
  }

  private void groupRows(List<Expr> keys, List<Expr> arguments, Flow input) {
    List<Expr> inputs = Stream.concat(keys.stream(), arguments.stream()).toList();
    Flow rows = ProjectStep.project(input, inputs, execution.zone());
    keep(keys, Grouping.ofInputs(execution, List.of(by(keys)), rows).get(0));
  }

  private Level level(List<Expr> keys) {
    Level parent =
        levels.stream()
            .filter(level -> level.keys.containsAll(keys))
            .min(Comparator.comparingLong((Level level) -> level.groups.rows()))
            .orElseGet(() -> levels.get(levels.size() - 1));
    return Set.copyOf(parent.keys).equals(Set.copyOf(keys))
        ? parent
        : keep(keys, by(keys).ofStates(read(parent, keys)));
  }

  private Grouping by(List<Expr> keys) {
    return new Grouping(execution, keys.stream().map(Expr::type).toList(), folds);
  }

  private Level keep(List<Expr> keys, Flow groups) {
    Level level = new Level(keys, Spool.of(execution, groups, execution, PURPOSE));
    levels.add(level);
    return level;
  }

  /** A level's groups, as some of its keys or constants, and the states. */
  private Flow read(Level level, List<Expr> keys) {
    List<Expr> columns = new ArrayList<>();
    for (Expr key : keys) {
      columns.add(
          key instanceof Expr.Column ? new Expr.Column(level.keys.indexOf(key), key.type()) : key);
    }
    for (int i = 0; i < folds.size(); i++) {
      columns.add(new Expr.Column(level.keys.size() + i, folds.get(i).stateType()));
    }
    return ProjectStep.project(level.groups.flow(), columns, execution.zone());
  }
}
