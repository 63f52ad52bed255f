package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.algebra.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of an outer query that a subquery uses, and the parameters that stand for them. */
final class Correlation {
  private final Context context;
  private final Scope scope;
  private final List<Expr> arguments = new ArrayList<>();
  private final List<Column> parameters = new ArrayList<>();

  Correlation(Context context, Scope scope) {
    this.context = context;
    this.scope = scope;
  }

  List<Expr> arguments() {
    return arguments;
  }

  List<Column> parameters() {
    return parameters;
  }

  Scope.@Nullable Match find(List<String> parts) {
    Scope.Match match = scope.find(parts);
    if (match == null && context.outer() != null) {
      match = context.outer().find(parts);
    }
    return match == null ? null : new Scope.Match(parameter(match.value()), match.length());
  }

  /** What {@code table.*} stands for. */
  List<Scope.Entry> all(List<String> table) {
    List<Scope.Entry> found = scope.all(table);
    return (found.isEmpty() && context.outer() != null ? context.outer().all(table) : found)
        .stream().map(entry -> Scope.Entry.of(entry.name(), parameter(entry.value()))).toList();
  }

  /** Whether an expression reads columns, and only those of the outer query. */
  boolean suppliesAll(Expr value) {
    BitSet ids = Expressions.columns(parameters);
    return Expressions.readsAny(value, ids) && Expressions.readsOnly(value, ids);
  }

  /**
   * Has the outer query compute an aggregate of its own columns. The parameters after the first
   * {@code known} served only that aggregate, and are dropped.
   */
  Column handOver(Expr aggregate, int known) {
    Expr outside = Expressions.substitute(aggregate, Expressions.pair(parameters, arguments));
    if (context.outer() != null && context.outer().suppliesAll(outside)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "An aggregate of columns two queries out is not supported");
    }
    parameters.subList(known, parameters.size()).clear();
    arguments.subList(known, arguments.size()).clear();
    return parameter(outside);
  }

  Column parameter(Expr argument) {
    if (!arguments.contains(argument)) {
      arguments.add(argument);
      parameters.add(
          argument instanceof Column column
              ? context.columns().copy(column)
              : context.columns().create(argument.type()));
    }
    return parameters.get(arguments.indexOf(argument));
  }
}
