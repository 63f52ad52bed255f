package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.JoinContext;
import io.forager.sql.internal.grammar.SqlParser.JoinKindContext;
import io.forager.sql.internal.subquery.Decorrelator;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.subquery.Subquery;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds one join of two bound sides. */
final class JoinBinder {
  private final Context context;
  private final From left;
  private final From right;
  private final @Nullable Correlation lateral;

  /** {@code lateral} holds the left columns that a LATERAL right side uses. */
  JoinBinder(Context context, From left, From right, @Nullable Correlation lateral) {
    this.context = context;
    this.left = left;
    this.right = right;
    this.lateral = lateral;
  }

  /** With no clause, the sides are separated by a comma. */
  From bind(@Nullable JoinContext clause) {
    JoinKind kind = clause == null ? JoinKind.INNER : kind(clause.joinKind());
    if (clause != null && (clause.names() != null || clause.NATURAL() != null)) {
      return using(kind, sharedNames(clause));
    }
    From both = new From(left.node(), left.entriesAnd(right.entries()));
    ExpressionContext on = clause == null ? null : clause.expression();
    Expr condition =
        on == null ? Exprs.TRUE : Aggregation.forbid(both.binder(context).condition(on), on, "ON");
    return new From(join(kind, condition), keepsLeftOnly(kind) ? left.entries() : both.entries());
  }

  private List<String> sharedNames(JoinContext clause) {
    if (clause.NATURAL() == null) {
      return Syntax.names(clause.names().word());
    }
    if (clause.names() != null || clause.expression() != null) {
      throw Syntax.error(clause, ErrorCode.SYNTAX_ERROR, "A NATURAL join takes no ON or USING");
    }
    return left.visible().stream()
        .map(Scope.Entry::name)
        .filter(name -> right.visible().stream().anyMatch(e -> e.name().equalsIgnoreCase(name)))
        .toList();
  }

  private From using(JoinKind kind, List<String> names) {
    List<Expr> lefts = find(left, names);
    List<Expr> rights = find(right, names);
    Exprs exprs = context.exprs();
    NodeBuilder rows =
        context.builder(
            join(
                kind,
                Expressions.and(
                    Predicates.comparisons(context.rules(), Comparison.EQUAL, lefts, rights))));
    List<Scope.Entry> entries = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Expr shared =
          switch (kind) {
            case RIGHT -> rights.get(i);
            case FULL -> exprs.call("coalesce", List.of(lefts.get(i), rights.get(i)));
            default -> lefts.get(i);
          };
      entries.add(Scope.Entry.of(names.get(i), rows.column(shared)));
    }
    for (Scope.Entry entry : left.entriesAnd(keepsLeftOnly(kind) ? List.of() : right.entries())) {
      boolean hidden = entry.hidden() || names.stream().anyMatch(entry.name()::equalsIgnoreCase);
      entries.add(new Scope.Entry(entry.qualifier(), entry.name(), entry.value(), hidden));
    }
    return new From(rows.node(), entries);
  }

  private static List<Expr> find(From side, List<String> names) {
    Scope scope = new Scope(side.entries());
    List<Expr> values = new ArrayList<>();
    for (String name : names) {
      Scope.Match match = scope.find(List.of(Syntax.lower(name)));
      if (match == null) {
        throw scope.notFound(List.of(name));
      }
      values.add(match.value());
    }
    return values;
  }

  private Node join(JoinKind kind, Expr condition) {
    if (kind == JoinKind.INNER && !condition.isDeterministic()) {
      return context.builder(join(kind, Exprs.TRUE)).filter(condition).node();
    }
    NodeBuilder leftRows = context.builder(left.node());
    NodeBuilder rightRows = context.builder(right.node());
    List<Expr> conditions =
        Expressions.conjuncts(
            Expressions.replace(condition, part -> onOneSide(part, leftRows, rightRows)));
    if (lateral == null) {
      return kind == JoinKind.RIGHT
          ? new Node.Join(JoinKind.LEFT, rightRows.node(), leftRows.node(), conditions)
          : new Node.Join(kind, leftRows.node(), rightRows.node(), conditions);
    }
    if (kind == JoinKind.RIGHT || kind == JoinKind.FULL) {
      throw new ForagerException(ErrorCode.INVALID_QUERY, "A " + kind + " join cannot be LATERAL");
    }
    return new Decorrelator(
            context.columns(), leftRows.node(), lateral.parameters(), lateral.arguments())
        .join(kind, rightRows.node(), conditions);
  }

  /** Computes a subquery of the condition before the join, on the side whose columns it uses. */
  private @Nullable Expr onOneSide(Expr part, NodeBuilder leftRows, NodeBuilder rightRows) {
    if (!(part instanceof Expr.Call call && call.function() instanceof Subquery)) {
      return null;
    }
    if (!Expressions.readsAny(part, left.node().outputIds())) {
      return rightRows.column(part);
    }
    if (!Expressions.readsAny(part, right.node().outputIds())) {
      return leftRows.column(part);
    }
    throw new ForagerException(
        ErrorCode.UNSUPPORTED,
        "A subquery that uses both sides of an outer, semi or anti join in its ON is not supported");
  }

  private static boolean keepsLeftOnly(JoinKind kind) {
    return kind == JoinKind.LEFT_SEMI || kind == JoinKind.LEFT_ANTI;
  }

  private static JoinKind kind(JoinKindContext kind) {
    if (kind.SEMI() != null || kind.ANTI() != null) {
      return kind.SEMI() != null ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    }
    if (kind.LEFT() != null || kind.RIGHT() != null) {
      return kind.LEFT() != null ? JoinKind.LEFT : JoinKind.RIGHT;
    }
    return kind.FULL() != null ? JoinKind.FULL : JoinKind.INNER;
  }
}
