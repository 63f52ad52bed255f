package io.forager.sql.internal.subquery;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Columns;
import io.forager.sql.internal.algebra.Conditions;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a subquery for all outer rows at once. Conditions on its parameters are lifted to the top,
 * where they become a join's. A step that needs the parameters' values below it is first joined
 * with the distinct values that the outer rows give them: the domain.
 */
public final class Decorrelator {
  /** For one outer row, a subquery's rows are those of {@code node} that pass the conditions. */
  private record Lifted(Node node, List<Expr> conditions) {}

  /** Rows that hold, in {@code values}, the parameters of the outer rows that they belong to. */
  private record Supplied(Node node, List<Column> parameters, List<Column> values) {
    List<Expr> resolve(List<Expr> expressions) {
      return Expressions.substitute(expressions, Expressions.pair(parameters, values));
    }

    Lifted with(Node result) {
      return new Lifted(
          result,
          IntStream.range(0, values.size())
              .mapToObj(i -> Expressions.same(values.get(i), parameters.get(i)))
              .toList());
    }
  }

  /** Rows of which an outer row gets one whole group by {@code keys}, or none. */
  private record Keyed(Node node, List<Column> keys, List<Expr> conditions) {}

  private final Columns columns;
  private final Node outer;
  private final List<Column> parameters;
  private final BitSet parameterIds;
  private final Map<Integer, Expr> arguments;

  public Decorrelator(Columns columns, Node outer, List<Column> parameters, List<Expr> arguments) {
    this.columns = columns;
    this.outer = outer;
    this.parameters = parameters;
    this.parameterIds = Expressions.columns(parameters);
    this.arguments = Expressions.pair(parameters, arguments);
  }

  /** Joins each outer row with its own rows of the subquery. */
  public Node join(JoinKind kind, Node subquery, List<Expr> conditions) {
    Lifted lifted = lift(subquery);
    return new Node.Join(
        kind, outer, lifted.node(), concat(withArguments(lifted.conditions()), conditions));
  }

  static boolean isOneRow(Node node) {
    return node instanceof Node.Compute compute
        ? isOneRow(compute.input())
        : node instanceof Node.Aggregate aggregate && aggregate.keys().isEmpty();
  }

  /** Adds the columns of a subquery for which {@link #isOneRow} holds to the outer rows. */
  Node joinOneRow(Node left, Node subquery) {
    return subquery instanceof Node.Compute compute
        ? recompute(compute, joinOneRow(left, compute.input()), this::withArguments)
        : joinAggregate(left, (Node.Aggregate) subquery, this::withArguments);
  }

  List<Expr> withArguments(List<Expr> expressions) {
    return Expressions.substitute(expressions, arguments);
  }

  boolean isCorrelated(Node node) {
    return node.anyExpression(expression -> Expressions.readsAny(expression, parameterIds));
  }

  private Lifted lift(Node node) {
    if (!isCorrelated(node)) {
      return new Lifted(node, List.of());
    }
    if (node instanceof Node.Filter filter) {
      return liftConditions(lift(filter.input()), filter.conditions());
    }
    if (node instanceof Node.Join join) {
      return liftJoin(join);
    }
    if (node instanceof Node.Aggregate aggregate) {
      return liftAggregate(aggregate);
    }
    if (node instanceof Node.Union union) {
      return liftUnion(union);
    }
    if (node instanceof Node.Limit limit) {
      return lift(numbered(limit));
    }
    if (node instanceof Node.Window window) {
      Keyed input = key(lift(window.input()));
      List<Column> partition = concat(window.partition(), input.keys());
      return new Lifted(
          new Node.Window(input.node(), partition, window.order(), window.calls()),
          input.conditions());
    }
    Node.Unary unary = (Node.Unary) node;
    Lifted input = lift(unary.input());
    if (node instanceof Node.Compute compute && reads(node.expressions())) {
      Supplied supplied = supply(input, usedBy(node));
      return supplied.with(recompute(compute, supplied.node(), supplied::resolve));
    }
    return new Lifted(unary.withInput(input.node()), input.conditions());
  }

  /** A limit as a filter on row numbers, which can be counted for each outer row apart. */
  private Node numbered(Node.Limit limit) {
    Column number = columns.create(DataType.INT);
    Node numbered =
        limit.input() instanceof Node.Sort sort
            ? Node.Window.numbering(sort.input(), List.of(), sort.order(), number)
            : Node.Window.numbering(limit.input(), List.of(), List.of(), number);
    return new Node.Filter(
        numbered,
        List.of(
            new Expr.Compare(Comparison.GREATER, number, rowNumber(limit.offset())),
            new Expr.Compare(
                Comparison.LESS_OR_EQUAL, number, rowNumber(limit.offset() + limit.count()))));
  }

  private static Expr rowNumber(long count) {
    return new Expr.Literal((int) Math.min(count, Integer.MAX_VALUE), DataType.INT);
  }

  private Lifted liftConditions(Lifted input, List<Expr> conditions) {
    List<Expr> local = new ArrayList<>();
    List<Expr> lifted = new ArrayList<>(input.conditions());
    for (Expr condition : conditions) {
      Conditions.split(condition)
          .forEach(part -> (reads(List.of(part)) ? lifted : local).add(part));
    }
    return new Lifted(Node.filter(input.node(), local), lifted);
  }

  private Lifted liftJoin(Node.Join join) {
    if (join.kind() == JoinKind.FULL) {
      return liftFullJoin(join);
    }
    Lifted left = lift(join.left());
    Lifted right = lift(join.right());
    if (join.kind() == JoinKind.INNER) {
      Node product = new Node.Join(JoinKind.INNER, left.node(), right.node(), List.of());
      return liftConditions(
          new Lifted(product, concat(left.conditions(), right.conditions())), join.conditions());
    }
    if (!reads(right.conditions()) && !reads(join.conditions())) {
      return new Lifted(join.withInputs(List.of(left.node(), right.node())), left.conditions());
    }
    boolean notIn = join.kind() == JoinKind.NOT_IN;
    List<Expr> own =
        notIn ? List.of(Expressions.notFalse(join.conditions().get(0))) : join.conditions();
    Supplied supplied = supply(left, usedBy(join));
    return supplied.with(
        new Node.Join(
            notIn ? JoinKind.LEFT_ANTI : join.kind(),
            supplied.node(),
            right.node(),
            supplied.resolve(concat(right.conditions(), own))));
  }

  /** Both sides are repeated for each outer row, since either may stand alone in the result. */
  private Lifted liftFullJoin(Node.Join join) {
    List<Column> used = usedBy(join);
    Supplied left = supply(lift(join.left()), used);
    Supplied right = supply(lift(join.right()), used);
    List<Expr> conditions = new ArrayList<>(left.resolve(join.conditions()));
    List<Node.Assignment> either = new ArrayList<>();
    for (int i = 0; i < used.size(); i++) {
      List<Expr> pair = List.of(left.values().get(i), right.values().get(i));
      conditions.add(Expressions.same(pair.get(0), pair.get(1)));
      either.add(
          new Node.Assignment(
              columns.copy(used.get(i)), new Expr.Coalesce(pair, used.get(i).type())));
    }
    Node both =
        Node.compute(new Node.Join(JoinKind.FULL, left.node(), right.node(), conditions), either);
    return new Supplied(both, used, either.stream().map(Node.Assignment::column).toList())
        .with(both);
  }

  private Lifted liftAggregate(Node.Aggregate aggregate) {
    if (aggregate.keys().isEmpty()) {
      Supplied domain = domain(usedBy(aggregate));
      return domain.with(joinAggregate(domain.node(), aggregate, domain::resolve));
    }
    Keyed input = key(lift(aggregate.input()));
    return new Lifted(
        new Node.Aggregate(
            input.node(), concat(aggregate.keys(), input.keys()), aggregate.measures()),
        input.conditions());
  }

  private Lifted liftUnion(Node.Union union) {
    List<Column> used = usedBy(union);
    List<Relation> branches = new ArrayList<>();
    for (Relation branch : union.branches()) {
      Supplied supplied = supply(lift(branch.node()), used);
      branches.add(new Relation(supplied.node(), concat(branch.columns(), supplied.values())));
    }
    List<Column> values = used.stream().map(columns::copy).toList();
    Node all = new Node.Union(branches, concat(union.outputs(), values));
    return new Supplied(all, used, values).with(all);
  }

  /** An aggregate with no keys has a row even for an outer row that matches nothing. */
  private Node joinAggregate(
      Node left, Node.Aggregate aggregate, UnaryOperator<List<Expr>> resolve) {
    Keyed input = key(lift(aggregate.input()));
    List<Node.Measure> measures = new ArrayList<>();
    List<Node.Assignment> defaults = new ArrayList<>();
    for (Node.Measure measure : aggregate.measures()) {
      Object ofNoRows = resultOfNoRows(measure.function());
      if (ofNoRows == null) {
        measures.add(measure);
        continue;
      }
      Column found = columns.copy(measure.column());
      Expr otherwise = new Expr.Literal(ofNoRows, found.type());
      measures.add(measure.into(found));
      defaults.add(
          new Node.Assignment(
              measure.column(), Expressions.choose(new Expr.IsNull(found), otherwise, found)));
    }
    Node groups = new Node.Aggregate(input.node(), input.keys(), measures);
    return Node.compute(
        new Node.Join(JoinKind.LEFT, left, groups, resolve.apply(input.conditions())), defaults);
  }

  private static @Nullable Object resultOfNoRows(String function) {
    return switch (function) {
      case "count", "count_if", "approx_count_distinct", "regr_count" -> 0L;
      case "collect_list", "collect_set", "array_agg" -> List.of();
      default -> null;
    };
  }

  private Keyed key(Lifted input) {
    BitSet inner = input.node().outputIds();
    List<Node.Assignment> keys = new ArrayList<>();
    List<Expr> conditions = new ArrayList<>();
    for (Expr condition : input.conditions()) {
      Expr.Compare equality = Expressions.equality(condition, inner);
      if (equality != null) {
        Column key = columns.create(equality.left().type());
        keys.add(new Node.Assignment(key, equality.left()));
        conditions.add(new Expr.Compare(equality.comparison(), key, equality.right()));
      } else if (!Expressions.readsAny(condition, inner)) {
        conditions.add(condition);
      } else {
        Supplied supplied = supply(input, usedBy(Node.filter(input.node(), input.conditions())));
        return key(supplied.with(supplied.node()));
      }
    }
    return new Keyed(
        Node.compute(input.node(), keys),
        keys.stream().map(Node.Assignment::column).toList(),
        conditions);
  }

  private Supplied supply(Lifted input, List<Column> used) {
    Supplied domain = domain(used);
    Node join =
        new Node.Join(
            JoinKind.INNER, input.node(), domain.node(), domain.resolve(input.conditions()));
    return new Supplied(join, used, domain.values());
  }

  private Supplied domain(List<Column> used) {
    if (outer.anyExpression(expression -> !expression.isDeterministic())) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "This correlated subquery is not supported on rows that a random function chooses");
    }
    List<Column> values = used.stream().map(columns::copy).toList();
    List<Node.Assignment> assignments =
        IntStream.range(0, used.size())
            .mapToObj(
                i ->
                    new Node.Assignment(
                        values.get(i), Expressions.substitute(used.get(i), arguments)))
            .toList();
    Node distinct = new Node.Aggregate(Node.compute(outer, assignments), values, List.of());
    return new Supplied(distinct, used, values);
  }

  private List<Column> usedBy(Node node) {
    return parameters.stream()
        .filter(used -> node.anyExpression(each -> Expressions.any(each, used::equals)))
        .toList();
  }

  private boolean reads(List<Expr> expressions) {
    return Expressions.columns(expressions).intersects(parameterIds);
  }

  private static Node recompute(
      Node.Compute compute, Node input, UnaryOperator<List<Expr>> resolve) {
    List<Expr> values = resolve.apply(compute.expressions());
    return new Node.Compute(
        input,
        IntStream.range(0, values.size())
            .mapToObj(
                i -> new Node.Assignment(compute.assignments().get(i).column(), values.get(i)))
            .toList());
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
