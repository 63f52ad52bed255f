package io.forager.sql.internal.optimize;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Meter;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.SortKey;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the engine's plan, in which each step gives only the columns that a later one uses. */
final class Lowering {
  private final JoinLowering joins;

  private final boolean metered;

  Lowering(Estimator estimator, boolean metered) {
    this.metered = metered;
    joins = new JoinLowering(this, estimator);
  }

  Plan lower(Relation relation) {
    return lower(relation.node(), Expressions.columns(relation.columns()))
        .project(relation.columns());
  }

  /** A plan that gives at least those of the step's columns that are {@code needed}. */
  Placed lower(Node node, BitSet needed) {
    Placed step = step(node, needed);
    // The engine runs a limit with its sort, and grouping sets with their aggregation, as one.
    return !metered
            || node instanceof Node.Compute
            || node instanceof Node.Sort
            || node instanceof Node.Expand
            || step.plan() instanceof Plan.Metered
        ? step
        : step.then(new Plan.Metered(step.plan(), new Meter()));
  }

  private Placed step(Node node, BitSet needed) {
    if (node instanceof Node.Scan scan) {
      List<Column> columns = keep(scan.outputs(), needed);
      List<Integer> positions = columns.stream().map(each -> scan.position(each.index())).toList();
      return new Placed(
          new Plan.Scan(scan.source(), positions, scan.onSource(scan.filters())), columns);
    }
    if (node instanceof Node.Constants constants) {
      List<DataType> types = constants.outputs().stream().map(Column::type).toList();
      return new Placed(new Plan.Constants(types, constants.rows()), constants.outputs());
    }
    if (node instanceof Node.Numbers numbers) {
      return new Placed(numbers.range(), numbers.outputs());
    }
    if (node instanceof Node.Filter filter) {
      Placed input = lower(filter.input(), with(needed, filter.conditions()));
      Expr condition = input.place(Expressions.and(filter.conditions()));
      return input.then(new Plan.Filter(input.plan(), condition));
    }
    if (node instanceof Node.Compute compute) {
      return compute(compute, needed);
    }
    if (node instanceof Node.Aggregate aggregate) {
      return aggregate(aggregate, needed);
    }
    if (node instanceof Node.Join join) {
      return joins.lower(join, needed);
    }
    if (node instanceof Node.Sort sort) {
      Placed input = exactly(sort.input(), with(needed, sortColumns(sort.order())));
      return input.then(new Plan.Sort(input.plan(), sortKeys(sort.order(), input)));
    }
    if (node instanceof Node.Limit limit) {
      Placed input = lower(limit.input(), needed);
      return input.then(new Plan.Limit(input.plan(), limit.offset(), limit.count()));
    }
    if (node instanceof Node.Window window) {
      return window(window, needed);
    }
    if (node instanceof Node.Expand expand) {
      return expand(expand, needed);
    }
    if (node instanceof Node.Unnest unnest) {
      return unnest(unnest, needed);
    }
    return union((Node.Union) node, needed);
  }

  static BitSet with(BitSet needed, List<? extends Expr> expressions) {
    BitSet all = (BitSet) needed.clone();
    Expressions.addColumns(expressions, all);
    return all;
  }

  static List<Column> keep(List<Column> columns, BitSet needed) {
    return columns.stream().filter(column -> needed.get(column.index())).toList();
  }

  /** For a step that stores its input, and so should not be given more than is needed. */
  private Placed exactly(Node node, BitSet needed) {
    Placed input = lower(node, needed);
    List<Column> columns = keep(input.columns(), needed);
    return new Placed(input.project(columns), columns);
  }

  private Placed compute(Node.Compute compute, BitSet needed) {
    List<Node.Assignment> used =
        compute.assignments().stream().filter(each -> needed.get(each.column().index())).toList();
    Placed input =
        lower(compute.input(), with(needed, used.stream().map(Node.Assignment::value).toList()));
    if (used.isEmpty()) {
      return input;
    }
    List<Column> columns = new ArrayList<>(keep(input.columns(), needed));
    List<Expr> values = new ArrayList<>(columns);
    for (Node.Assignment assignment : used) {
      columns.add(assignment.column());
      values.add(assignment.value());
    }
    return new Placed(input.project(values), columns);
  }

  private Placed aggregate(Node.Aggregate aggregate, BitSet needed) {
    List<Node.Measure> used =
        aggregate.measures().stream().filter(each -> needed.get(each.column().index())).toList();
    BitSet read = Expressions.columns(aggregate.keys());
    if (used.isEmpty() && !read.isEmpty() && isDistinct(aggregate.input(), read)) {
      aggregate.keys().forEach(key -> Placed.checkComparable(key.type()));
      return lower(aggregate.input(), needed);
    }
    for (Node.Measure measure : used) {
      Expressions.addColumns(measure.arguments(), read);
      if (measure.filter() != null) {
        read.set(measure.filter().index());
      }
    }
    Placed input = lower(aggregate.input(), read);
    List<Column> columns = new ArrayList<>(aggregate.keys());
    List<AggregateCall> calls = new ArrayList<>();
    for (Node.Measure measure : used) {
      columns.add(measure.column());
      calls.add(call(measure, input));
    }
    return new Placed(
        new Plan.Aggregate(input.plan(), input.keys(aggregate.keys()), calls), columns);
  }

  /** Whether no two rows of a step agree in the columns {@code ids}. */
  private static boolean isDistinct(Node node, BitSet ids) {
    if (node instanceof Node.Aggregate aggregate) {
      return aggregate.keys().stream().allMatch(key -> ids.get(key.index()));
    }
    if (node instanceof Node.Join join) {
      return (join.kind() == JoinKind.LEFT_SEMI || join.kind() == JoinKind.LEFT_ANTI)
          && isDistinct(join.left(), ids);
    }
    return (node instanceof Node.Filter || node instanceof Node.Compute)
        && isDistinct(node.inputs().get(0), ids);
  }

  private static AggregateCall call(Node.Measure measure, Placed input) {
    Column filter = measure.filter();
    return new AggregateCall(
        measure.function(),
        measure.distinct() ? input.keys(measure.arguments()) : input.positions(measure.arguments()),
        measure.distinct(),
        filter == null ? OptionalInt.empty() : OptionalInt.of(input.position(filter)),
        measure.column().type());
  }

  private Placed window(Node.Window window, BitSet needed) {
    List<Node.Analytic> used =
        window.calls().stream().filter(each -> needed.get(each.column().index())).toList();
    if (used.isEmpty()) {
      return lower(window.input(), needed);
    }
    BitSet read = with(with(needed, window.partition()), sortColumns(window.order()));
    used.forEach(each -> each.call().columns().forEach(read::set));
    Placed input = exactly(window.input(), read);
    List<Column> columns = new ArrayList<>(input.columns());
    used.forEach(each -> columns.add(each.column()));
    return new Placed(
        new Plan.Window(
            input.plan(),
            input.keys(window.partition()),
            sortKeys(window.order(), input),
            used.stream().map(each -> each.call().mapColumns(input::position)).toList()),
        columns);
  }

  private Placed expand(Node.Expand expand, BitSet needed) {
    BitSet read = (BitSet) needed.clone();
    expand.rows().forEach(row -> Expressions.addColumns(row, read));
    Placed input = lower(expand.input(), read);
    List<Column> kept = keep(input.columns(), needed);
    List<List<Expr>> rows =
        expand.rows().stream()
            .map(row -> Stream.concat(kept.stream(), row.stream()).map(input::place).toList())
            .toList();
    return new Placed(
        new Plan.Expand(input.plan(), rows),
        Stream.concat(kept.stream(), expand.added().stream()).toList());
  }

  private Placed unnest(Node.Unnest unnest, BitSet needed) {
    Placed input = lower(unnest.input(), with(needed, List.of(unnest.source())));
    List<Column> columns = new ArrayList<>(keep(input.columns(), needed));
    Plan plan =
        new Plan.Unnest(
            input.plan(),
            input.position(unnest.source()),
            unnest.outer(),
            input.positions(columns));
    columns.addAll(List.of(unnest.position(), unnest.element()));
    return new Placed(plan, columns);
  }

  private Placed union(Node.Union union, BitSet needed) {
    List<Integer> used =
        IntStream.range(0, union.outputs().size())
            .filter(i -> needed.get(union.outputs().get(i).index()))
            .boxed()
            .toList();
    List<Plan> inputs = new ArrayList<>();
    for (Relation branch : union.branches()) {
      inputs.add(
          lower(new Relation(branch.node(), used.stream().map(branch.columns()::get).toList())));
    }
    return new Placed(new Plan.UnionAll(inputs), keep(union.outputs(), needed));
  }

  private static List<Column> sortColumns(List<Node.Order> order) {
    return order.stream().map(Node.Order::column).toList();
  }

  private static List<SortKey> sortKeys(List<Node.Order> order, Placed input) {
    return order.stream()
        .map(key -> new SortKey(input.position(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }
}
