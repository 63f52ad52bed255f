package io.forager.sql.internal.algebra;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.Frame;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.plan.TableSource;
import io.forager.scan.internal.plan.WindowCall;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A step of a query. */
public sealed interface Node {
  List<Node> inputs();

  /** The same step on inputs that give at least the columns that it needs. */
  Node withInputs(List<Node> inputs);

  /** Every column that later steps may use. */
  List<Column> outputs();

  /** What this step itself evaluates. */
  default List<Expr> expressions() {
    return List.of();
  }

  /** Whether this step, or one below it, evaluates an expression that passes the test. */
  default boolean anyExpression(Predicate<Expr> test) {
    return expressions().stream().anyMatch(test)
        || inputs().stream().anyMatch(input -> input.anyExpression(test));
  }

  default BitSet outputIds() {
    return Expressions.columns(outputs());
  }

  default Node mapInputs(UnaryOperator<Node> rule) {
    return withInputs(inputs().stream().map(rule).toList());
  }

  static Node filter(Node input, List<Expr> conditions) {
    return conditions.isEmpty() ? input : new Filter(input, conditions);
  }

  static Node compute(Node input, List<Assignment> assignments) {
    return assignments.isEmpty() ? input : new Compute(input, assignments);
  }

  /** One row of no columns. */
  static Node oneRow() {
    return new Constants(List.of(), List.of(List.of()));
  }

  private static List<Column> concat(List<Column> first, List<Column> second) {
    List<Column> both = new ArrayList<>(first);
    both.addAll(second);
    return both;
  }

  /** A step with no input. */
  sealed interface Leaf extends Node {
    @Override
    default List<Node> inputs() {
      return List.of();
    }

    @Override
    default Node withInputs(List<Node> inputs) {
      return this;
    }
  }

  /** A step with one input. */
  sealed interface Unary extends Node {
    Node input();

    Node withInput(Node input);

    @Override
    default List<Node> inputs() {
      return List.of(input());
    }

    @Override
    default Node withInputs(List<Node> inputs) {
      return withInput(inputs.get(0));
    }

    @Override
    default List<Column> outputs() {
      return input().outputs();
    }
  }

  /** A table's rows that pass {@code filters}. Its columns have consecutive numbers. */
  record Scan(TableSource source, List<Column> outputs, List<Expr> filters) implements Leaf {
    /** Where the source has a column. */
    public int position(int id) {
      return id - outputs.get(0).index();
    }

    /** Conditions on this step's columns, as conditions on the source's. */
    public List<Expr> onSource(List<Expr> conditions) {
      return conditions.stream().map(each -> each.mapColumns(this::position)).toList();
    }
  }

  /** Rows of constants. */
  record Constants(List<Column> outputs, List<List<@Nullable Object>> rows) implements Leaf {}

  /** The numbers of {@code range}, in the one column of {@code outputs}. */
  record Numbers(List<Column> outputs, Plan.Range range) implements Leaf {}

  /** Rows from the catalog. {@code reader} may use the conditions on them to fetch fewer. */
  record Metadata(List<Column> outputs, Function<List<Expr>, List<List<@Nullable Object>>> reader)
      implements Leaf {}

  /** The rows that pass each condition in turn. */
  record Filter(Node input, List<Expr> conditions) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Filter(input, conditions);
    }

    @Override
    public List<Expr> expressions() {
      return conditions;
    }
  }

  /** A new column, and its value. */
  record Assignment(Column column, Expr value) {}

  /** The input's columns, and more that are computed from them. */
  record Compute(Node input, List<Assignment> assignments) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Compute(input, assignments);
    }

    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), assignments.stream().map(Assignment::column).toList());
    }

    @Override
    public List<Expr> expressions() {
      return assignments.stream().map(Assignment::value).toList();
    }
  }

  /** A call of an aggregate function, whose result is {@code column}. */
  record Measure(
      Column column,
      String function,
      List<Column> arguments,
      boolean distinct,
      @Nullable Column filter) {
    public Measure(Column column, String function, List<Column> arguments) {
      this(column, function, arguments, false, null);
    }

    public Measure into(Column other) {
      return new Measure(other, function, arguments, distinct, filter);
    }
  }

  /** One row for each group; with no keys, always one row. The keys keep their numbers. */
  record Aggregate(Node input, List<Column> keys, List<Measure> measures) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Aggregate(input, keys, measures);
    }

    @Override
    public List<Column> outputs() {
      return concat(keys, measures.stream().map(Measure::column).toList());
    }
  }

  /**
   * A join of any kind but the right-handed ones. A NOT_IN join has one condition: an equality of a
   * left value and a right one, in that order.
   */
  record Join(JoinKind kind, Node left, Node right, List<Expr> conditions) implements Node {
    @Override
    public List<Node> inputs() {
      return List.of(left, right);
    }

    @Override
    public Node withInputs(List<Node> inputs) {
      return new Join(kind, inputs.get(0), inputs.get(1), conditions);
    }

    @Override
    public List<Column> outputs() {
      return switch (kind) {
        case LEFT_SEMI, LEFT_ANTI, NOT_IN -> left.outputs();
        default -> concat(left.outputs(), right.outputs());
      };
    }

    @Override
    public List<Expr> expressions() {
      return conditions;
    }
  }

  /** One column of an order. */
  record Order(Column column, boolean descending, boolean nullsFirst) {}

  /** The rows in order. */
  record Sort(Node input, List<Order> order) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Sort(input, order);
    }
  }

  /** At most {@code count} rows, after the first {@code offset}. */
  record Limit(Node input, long offset, long count) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Limit(input, offset, count);
    }
  }

  /** A window function, on columns that {@code call} names by their numbers. */
  record Analytic(Column column, WindowCall call) {}

  /** The input's columns, and the results of functions over one window. */
  record Window(Node input, List<Column> partition, List<Order> order, List<Analytic> calls)
      implements Unary {
    /** Numbers the rows of each partition from 1, in the INT column {@code number}. */
    public static Window numbering(
        Node input, List<Column> partition, List<Order> order, Column number) {
      WindowCall call =
          new WindowCall("row_number", List.of(), 0, false, Frame.WHOLE, number.type());
      return new Window(input, partition, order, List.of(new Analytic(number, call)));
    }

    @Override
    public Node withInput(Node input) {
      return new Window(input, partition, order, calls);
    }

    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), calls.stream().map(Analytic::column).toList());
    }
  }

  /** Each row once for each of {@code rows}, whose columns and literals fill {@code added}. */
  record Expand(Node input, List<Column> added, List<List<Expr>> rows) implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Expand(input, added, rows);
    }

    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), added);
    }
  }

  /** Each row once for each element of its array or map {@code source}. */
  record Unnest(Node input, Column source, boolean outer, Column position, Column element)
      implements Unary {
    @Override
    public Node withInput(Node input) {
      return new Unnest(input, source, outer, position, element);
    }

    @Override
    public List<Column> outputs() {
      return concat(input.outputs(), List.of(position, element));
    }
  }

  /** The rows of all branches, whose columns have the types of {@code outputs}. */
  record Union(List<Relation> branches, List<Column> outputs) implements Node {
    @Override
    public List<Node> inputs() {
      return branches.stream().map(Relation::node).toList();
    }

    @Override
    public Node withInputs(List<Node> inputs) {
      return new Union(
          IntStream.range(0, inputs.size())
              .mapToObj(i -> new Relation(inputs.get(i), branches.get(i).columns()))
              .toList(),
          outputs);
    }
  }
}
