package io.forager.sql.internal.optimize;

import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.scan.internal.plan.Plan;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Writes a hash join: finds its keys, and puts the smaller side right, where it is stored. */
final class JoinLowering {
  /** A side of a join, and the positions of its keys. */
  private record Side(Plan plan, List<Column> columns, List<Integer> keys) {}

  /** The number of a column that holds a computed key, and that no expression refers to. */
  private static final int UNNAMED = -1;

  private final Lowering lowering;
  private final Estimator estimator;

  JoinLowering(Lowering lowering, Estimator estimator) {
    this.lowering = lowering;
    this.estimator = estimator;
  }

  Placed lower(Node.Join join, BitSet needed) {
    BitSet leftIds = join.left().outputIds();
    List<Expr.Compare> keys = new ArrayList<>();
    List<Expr> others = new ArrayList<>();
    for (Expr condition : join.conditions()) {
      Expr.Compare key =
          join.kind() == JoinKind.NOT_IN
              ? (Expr.Compare) condition
              : Expressions.equality(condition, leftIds);
      if (key == null) {
        others.add(condition);
      } else {
        keys.add(key);
      }
    }
    BitSet carried = Lowering.with(needed, others);
    Side left = side(join.left(), carried, keys.stream().map(Expr.Compare::left).toList());
    Side right = side(join.right(), carried, keys.stream().map(Expr.Compare::right).toList());
    // A semi join stores little more than keys of its right side, but whole rows of its left.
    double leftWeight =
        join.kind() == JoinKind.LEFT_SEMI
            ? (left.columns().size() + 1.0) / (right.columns().size() + 1.0)
            : 1;
    boolean swap =
        join.kind() != JoinKind.NOT_IN
            && leftWeight * estimator.rows(join.left()) < estimator.rows(join.right());
    Side probe = swap ? right : left;
    Side build = swap ? left : right;

    List<Plan.Join.Key> pairs = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      boolean nullsEqual = keys.get(i).comparison() == Comparison.NOT_DISTINCT;
      pairs.add(new Plan.Join.Key(probe.keys().get(i), build.keys().get(i), nullsEqual));
    }
    Placed both =
        new Placed(
            probe.plan(),
            Stream.concat(probe.columns().stream(), build.columns().stream()).toList());
    List<Column> columns = Lowering.keep(join.outputs(), needed);
    return new Placed(
        new Plan.Join(
            swap ? mirror(join.kind()) : join.kind(),
            probe.plan(),
            build.plan(),
            pairs,
            others.isEmpty() ? null : both.place(Expressions.and(others)),
            both.positions(columns)),
        columns);
  }

  private Side side(Node node, BitSet carried, List<Expr> keys) {
    Placed input = lowering.lower(node, Lowering.with(carried, keys));
    BitSet kept = Lowering.with(carried, keys.stream().filter(Column.class::isInstance).toList());
    List<Column> columns = new ArrayList<>(Lowering.keep(input.columns(), kept));
    List<Expr> values = new ArrayList<>(columns);
    for (Expr key : keys) {
      Placed.checkComparable(key.type());
      if (!values.contains(key)) {
        values.add(key);
        columns.add(new Column(UNNAMED, key.type()));
      }
    }
    return new Side(input.project(values), columns, keys.stream().map(values::indexOf).toList());
  }

  private static JoinKind mirror(JoinKind kind) {
    return switch (kind) {
      case LEFT -> JoinKind.RIGHT;
      case LEFT_SEMI -> JoinKind.RIGHT_SEMI;
      case LEFT_ANTI -> JoinKind.RIGHT_ANTI;
      default -> kind;
    };
  }
}
