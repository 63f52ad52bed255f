package io.forager.sql.internal.optimize;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Conditions;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Moves each condition as near to the scans as it may go. A step's own conditions stay ahead of
 * those that come from above, so one that guards another still does.
 */
final class Pushdown {
  /** Columns are written out in a condition up to this size; chains could double it each time. */
  private static final int MAX_INLINED_PARTS = 500;

  /** And up to this depth, or each step of a long chain would rewrite all conditions above it. */
  private static final int MAX_INLINED_DEPTH = 40;

  private final Exprs exprs;

  Pushdown(Exprs exprs) {
    this.exprs = exprs;
  }

  /** The rows of {@code node} that pass {@code conditions}, which are all deterministic. */
  Node push(Node node, List<Expr> conditions) {
    if (conditions.stream().anyMatch(Expr.Literal.class::isInstance)) {
      return new Node.Constants(node.outputs(), List.of());
    }
    if (node instanceof Node.Scan scan) {
      return new Node.Scan(scan.source(), scan.outputs(), conditions.stream().distinct().toList());
    }
    if (node instanceof Node.Metadata metadata) {
      return Node.filter(
          new Node.Constants(node.outputs(), metadata.reader().apply(conditions)), conditions);
    }
    if (node instanceof Node.Filter filter) {
      List<Expr> all = split(filter.conditions());
      List<Expr> random = take(all, condition -> !condition.isDeterministic());
      all.addAll(conditions);
      return Node.filter(push(filter.input(), all), random);
    }
    if (node instanceof Node.Compute compute) {
      return pushThrough(compute, conditions);
    }
    if (node instanceof Node.Join join) {
      return pushThrough(join, conditions);
    }
    if (node instanceof Node.Union union) {
      return pushThrough(union, conditions);
    }
    if (node instanceof Node.Unary unary) {
      List<Expr> staying = new ArrayList<>(conditions);
      BitSet passing = passingColumns(unary);
      List<Expr> moving =
          take(staying, each -> !passing.isEmpty() && Expressions.readsOnly(each, passing));
      return Node.filter(unary.withInput(push(unary.input(), moving)), staying);
    }
    return Node.filter(node, conditions);
  }

  /** The columns by which rows may as well be filtered before a step as after it. */
  private static BitSet passingColumns(Node.Unary node) {
    if (node instanceof Node.Aggregate aggregate) {
      return Expressions.columns(aggregate.keys());
    }
    if (node instanceof Node.Window window) {
      return Expressions.columns(window.partition());
    }
    return node instanceof Node.Limit ? new BitSet() : node.input().outputIds();
  }

  private Node pushThrough(Node.Compute compute, List<Expr> conditions) {
    Map<Integer, Expr> values = new HashMap<>();
    compute.assignments().forEach(each -> values.put(each.column().index(), each.value()));
    List<Expr> moving = new ArrayList<>();
    List<Expr> staying = new ArrayList<>();
    for (Expr condition : conditions) {
      Expr inlined = Expressions.substitute(condition, values);
      if (inlined == condition) {
        moving.add(condition);
      } else if (Expressions.size(inlined) <= MAX_INLINED_PARTS
          && Expressions.depth(inlined) <= MAX_INLINED_DEPTH
          && inlined.isDeterministic()) {
        moving.addAll(Conditions.split(exprs.fold(inlined)));
      } else {
        staying.add(condition);
      }
    }
    return Node.filter(compute.withInput(push(compute.input(), moving)), staying);
  }

  private Node pushThrough(Node.Union union, List<Expr> conditions) {
    List<Node> inputs = new ArrayList<>();
    for (Relation branch : union.branches()) {
      Map<Integer, Expr> columns = Expressions.pair(union.outputs(), branch.columns());
      inputs.add(push(branch.node(), Expressions.substitute(conditions, columns)));
    }
    return union.withInputs(inputs);
  }

  private Node pushThrough(Node.Join join, List<Expr> conditions) {
    BitSet left = join.left().outputIds();
    BitSet right = join.right().outputIds();
    JoinKind kind = join.kind();
    if (kind == JoinKind.FULL && rejectsNulls(conditions, left)) {
      kind = JoinKind.LEFT;
    } else if (kind == JoinKind.FULL && rejectsNulls(conditions, right)) {
      return pushThrough(
          new Node.Join(
              JoinKind.LEFT, /* left= */ join.right(), /* right= */ join.left(), join.conditions()),
          conditions);
    }
    if (kind == JoinKind.LEFT && rejectsNulls(conditions, right)) {
      kind = JoinKind.INNER;
    }

    List<Expr> above = new ArrayList<>(conditions);
    List<Expr> own = kind == JoinKind.NOT_IN ? join.conditions() : split(join.conditions());
    List<Expr> toLeft = new ArrayList<>();
    List<Expr> toRight = new ArrayList<>();
    switch (kind) {
      case INNER, LEFT_SEMI -> {
        own.addAll(above);
        above.clear();
        own.addAll(Conditions.carried(own, own));
        toLeft = takeWithin(own, left);
        toRight = takeWithin(own, right);
        addImplied(own, left, toLeft);
        addImplied(own, right, toRight);
      }
      case LEFT, LEFT_ANTI -> {
        toLeft = takeWithin(above, left);
        addImplied(above, left, toLeft);
        List<Expr> known = Stream.concat(own.stream(), toLeft.stream()).toList();
        List<Expr> carried = new ArrayList<>(Conditions.carried(known, own));
        toRight = takeWithin(own, right);
        toRight.addAll(takeWithin(carried, right));
        addImplied(own, right, toRight);
      }
      case NOT_IN -> toLeft = takeWithin(above, left);
      default -> {}
    }
    boolean dropsLeft = kind == JoinKind.INNER || kind == JoinKind.LEFT_SEMI;
    Node first = dropsLeft ? withoutPadding(join.left(), own) : join.left();
    Node second = dropsLeft ? withoutPadding(join.right(), own) : join.right();
    return Node.filter(new Node.Join(kind, push(first, toLeft), push(second, toRight), own), above);
  }

  /**
   * Makes inner those left joins whose padded rows a later join's {@code conditions} would drop.
   */
  private static Node withoutPadding(Node node, List<Expr> conditions) {
    if (node instanceof Node.Join join
        && (join.kind() == JoinKind.INNER || join.kind() == JoinKind.LEFT)) {
      boolean inner =
          join.kind() == JoinKind.INNER || rejectsNulls(conditions, join.right().outputIds());
      return new Node.Join(
          inner ? JoinKind.INNER : JoinKind.LEFT,
          withoutPadding(join.left(), conditions),
          inner ? withoutPadding(join.right(), conditions) : join.right(),
          join.conditions());
    }
    return node instanceof Node.Filter || node instanceof Node.Compute
        ? node.mapInputs(input -> withoutPadding(input, conditions))
        : node;
  }

  private static void addImplied(List<Expr> conditions, BitSet ids, List<Expr> into) {
    for (Expr condition : conditions) {
      Expr implied = Conditions.impliedFor(condition, ids);
      if (implied != null) {
        into.addAll(Conditions.split(implied));
      }
    }
  }

  private static boolean rejectsNulls(List<Expr> conditions, BitSet ids) {
    return conditions.stream().anyMatch(condition -> Conditions.rejectsNulls(condition, ids));
  }

  private static List<Expr> split(List<Expr> conditions) {
    List<Expr> parts = new ArrayList<>();
    conditions.forEach(condition -> parts.addAll(Conditions.split(condition)));
    return parts;
  }

  private static List<Expr> takeWithin(List<Expr> conditions, BitSet ids) {
    return take(conditions, each -> Expressions.readsOnly(each, ids) && each.isDeterministic());
  }

  /** Removes the conditions that pass {@code test}, and returns them. */
  private static List<Expr> take(List<Expr> conditions, Predicate<Expr> test) {
    List<Expr> taken = new ArrayList<>();
    conditions.removeIf(condition -> test.test(condition) && taken.add(condition));
    return taken;
  }
}
