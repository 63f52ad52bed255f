package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.BetweenContext;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.InListContext;
import io.forager.sql.internal.grammar.SqlParser.InQueryContext;
import io.forager.sql.internal.grammar.SqlParser.IsContext;
import io.forager.sql.internal.grammar.SqlParser.IsDistinctContext;
import io.forager.sql.internal.grammar.SqlParser.LikeContext;
import io.forager.sql.internal.grammar.SqlParser.LikeListContext;
import io.forager.sql.internal.grammar.SqlParser.PredicateContext;
import io.forager.sql.internal.grammar.SqlParser.QuantifiedContext;
import io.forager.sql.internal.grammar.SqlParser.ValueContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds BETWEEN, IN, LIKE and IS. */
final class Predicates {
  private final ExpressionBinder binder;
  private final Exprs exprs;
  private final HiveRules rules;

  Predicates(ExpressionBinder binder) {
    this.binder = binder;
    this.exprs = binder.context().exprs();
    this.rules = binder.context().rules();
  }

  Expr bind(ValueContext subject, PredicateContext predicate) {
    boolean negated = predicate.getToken(SqlParser.NOT, 0) != null;
    if (predicate instanceof LikeListContext like) {
      return likeList(binder.bind(subject), like, negated);
    }
    Expr test = positive(subject, predicate);
    return negated != (predicate instanceof IsDistinctContext) ? exprs.not(test) : test;
  }

  private Expr positive(ValueContext subject, PredicateContext predicate) {
    if (predicate instanceof InQueryContext in) {
      return new Subqueries(binder)
          .any(Comparison.EQUAL, binder.bindAll(Shapes.row(subject)), in.query());
    }

    if (predicate instanceof InListContext in && Shapes.row(subject).size() > 1) {
      return inRows(binder.bindAll(Shapes.row(subject)), in.expressions().expression());
    }
    Expr value = binder.bind(subject);
    if (predicate instanceof InListContext in) {
      List<Expr> all = binder.bindAll(in.expressions().expression());
      all.add(0, value);
      all = rules.operands(all);
      return exprs.in(all.get(0), all.subList(1, all.size()));
    }
    if (predicate instanceof BetweenContext between) {
      return exprs.and(
          List.of(
              rules.compare(Comparison.GREATER_OR_EQUAL, value, binder.bind(between.value(0))),
              rules.compare(Comparison.LESS_OR_EQUAL, value, binder.bind(between.value(1)))));
    }
    if (predicate instanceof LikeContext like) {
      List<Expr> arguments = new ArrayList<>(List.of(value, binder.bind(like.value())));
      if (like.string() != null) {
        arguments.add(exprs.literal(Syntax.string(like.string())));
      }
      return exprs.call(
          like.REGEXP() != null ? "rlike" : Syntax.lower(like.kind.getText()), arguments);
    }
    if (predicate instanceof IsDistinctContext other) {
      return exprs.compare(Comparison.NOT_DISTINCT, value, binder.bind(other.value()));
    }
    IsContext is = (IsContext) predicate;
    if (is.NULL() != null) {
      return exprs.isNull(value);
    }
    Expr truth = exprs.coerce(value, DataType.BOOLEAN);
    return is.UNKNOWN() != null
        ? exprs.isNull(truth)
        : exprs.compare(Comparison.NOT_DISTINCT, truth, exprs.literal(is.TRUE() != null));
  }

  /** Hive's {@code x > ALL (query)}, which holds unless {@code x <= ANY (query)}. */
  Expr quantified(Expr value, Comparison comparison, QuantifiedContext test) {
    if (test.ALL() == null) {
      return new Subqueries(binder).any(comparison, List.of(value), test.query());
    }
    Comparison opposite =
        switch (comparison) {
          case EQUAL -> Comparison.NOT_EQUAL;
          case LESS -> Comparison.GREATER_OR_EQUAL;
          case LESS_OR_EQUAL -> Comparison.GREATER;
          case GREATER -> Comparison.LESS_OR_EQUAL;
          case GREATER_OR_EQUAL -> Comparison.LESS;
          default -> Comparison.EQUAL;
        };
    return exprs.not(new Subqueries(binder).any(opposite, List.of(value), test.query()));
  }

  /** NOT belongs to each pattern: NOT LIKE ANY is true if some pattern does not match. */
  private Expr likeList(Expr value, LikeListContext like, boolean negated) {
    List<Expr> tests = new ArrayList<>();
    for (Expr pattern : binder.bindAll(like.expressions().expression())) {
      Expr test = exprs.call(Syntax.lower(like.kind.getText()), List.of(value, pattern));
      tests.add(negated ? exprs.not(test) : test);
    }
    return like.ALL() != null ? exprs.and(tests) : exprs.or(tests);
  }

  private Expr inRows(List<Expr> values, List<ExpressionContext> rows) {
    List<Expr> matches = new ArrayList<>();
    for (ExpressionContext row : rows) {
      List<Expr> members = binder.bindAll(Shapes.row(row));
      matches.add(
          exprs.and(
              Syntax.at(row.start, () -> comparisons(rules, Comparison.EQUAL, values, members))));
    }
    return exprs.or(matches);
  }

  static List<Expr> comparisons(
      HiveRules rules,
      Comparison comparison,
      List<? extends Expr> left,
      List<? extends Expr> right) {
    if (left.size() != right.size()) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "The two sides of IN have " + left.size() + " and " + right.size() + " columns");
    }
    return IntStream.range(0, left.size())
        .mapToObj(i -> rules.compare(comparison, left.get(i), right.get(i)))
        .toList();
  }
}
