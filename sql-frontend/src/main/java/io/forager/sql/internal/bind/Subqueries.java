package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.subquery.Subquery;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;

/** Binds one subquery of an expression. */
final class Subqueries {
  private final Context context;
  private final Correlation correlation;

  Subqueries(ExpressionBinder binder) {
    this.context = binder.context();
    this.correlation = new Correlation(context, binder.scope().withoutAliases());
  }

  Expr scalar(QueryContext query) {
    BoundQuery rows = bind(query);
    if (rows.columns().size() != 1) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "A subquery that is used as a value gives one column, not " + rows.columns().size());
    }
    Column column = rows.columns().get(0);
    return call(Subquery.Kind.SCALAR, query, List.of(), rows, List.of(column), column.type());
  }

  Expr exists(QueryContext query) {
    return call(Subquery.Kind.EXISTS, query, List.of(), bind(query), List.of(), DataType.BOOLEAN);
  }

  /** Whether the values compare so with any row: IN, if the comparison is for equality. */
  Expr any(Comparison comparison, List<Expr> values, QueryContext query) {
    BoundQuery rows = bind(query);
    List<Column> parameters = values.stream().map(correlation::parameter).toList();
    List<Expr> matches =
        Predicates.comparisons(context.rules(), comparison, parameters, rows.columns());
    return call(
        Subquery.Kind.IN, query, List.of(comparison, values), rows, matches, DataType.BOOLEAN);
  }

  private BoundQuery bind(QueryContext query) {
    return QueryBinder.bind(context.within(correlation), query);
  }

  private Expr call(
      Subquery.Kind kind,
      QueryContext query,
      List<Object> test,
      BoundQuery rows,
      List<Expr> results,
      DataType type) {
    String text = Syntax.text(query);
    // Each ? has a value of its own, and each place that draws random values draws its own.
    boolean unique = text.contains("?") || rows.node().anyExpression(e -> !e.isDeterministic());
    Object meaning = unique ? new Object() : List.of(text, test, context);
    Subquery subquery = new Subquery(kind, rows.node(), correlation.parameters(), results, meaning);
    return new Expr.Call(subquery, correlation.arguments(), type);
  }
}
