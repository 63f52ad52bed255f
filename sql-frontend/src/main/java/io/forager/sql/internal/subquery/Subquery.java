package io.forager.sql.internal.subquery;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Placeholder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A subquery as a function. Its {@code parameters} are columns that stand for values of the outer
 * row, and a call's arguments are those values.
 */
public final class Subquery implements Placeholder {
  /** What is asked of the subquery's rows. */
  public enum Kind {
    SCALAR,
    EXISTS,
    IN
  }

  final Kind kind;
  final Node node;
  final List<Column> parameters;

  /** A scalar subquery's one column; for IN, what a row must equal, column by column. */
  final List<Expr> results;

  /** Subqueries of equal meanings are one function, so GROUP BY and SELECT can both spell it. */
  private final Object meaning;

  public Subquery(
      Kind kind, Node node, List<Column> parameters, List<Expr> results, Object meaning) {
    this.meaning = meaning;
    this.kind = kind;
    this.node = node;
    this.parameters = parameters;
    this.results = results;
  }

  @Override
  public String name() {
    return "A subquery";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Subquery subquery
        && kind == subquery.kind
        && meaning.equals(subquery.meaning);
  }

  @Override
  public int hashCode() {
    return meaning.hashCode();
  }
}
