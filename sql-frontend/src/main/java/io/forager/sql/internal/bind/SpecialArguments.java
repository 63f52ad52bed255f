package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.Lambda;
import io.forager.sql.internal.grammar.SqlParser.ArgumentContext;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.LambdaContext;
import io.forager.sql.internal.grammar.SqlParser.SortItemContext;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns the arguments that are no values into what functions take: lambdas, schemas and orders. */
final class SpecialArguments {
  private SpecialArguments() {}

  /** The arguments of a scalar function. */
  static List<Expr> bind(ExpressionBinder binder, String function, List<ArgumentContext> trees) {
    List<Expr> arguments = new ArrayList<>();
    for (int i = 0; i < trees.size(); i++) {
      ArgumentContext tree = trees.get(i);
      if (tree.lambda() != null) {
        arguments.add(lambda(binder, tree.lambda()));
      } else if ((function.equals("from_json") || function.equals("from_csv")) && i == 1) {
        String schema =
            String.valueOf(ExpressionBinder.requireConstant(tree, binder.bind(tree)).value());
        arguments.add(new Expr.Literal(null, Parsing.schema(schema)));
      } else {
        arguments.addAll(new Calls(binder).arguments(List.of(tree)));
      }
    }
    return arguments;
  }

  /** Adds to an aggregate's arguments the key of its WITHIN GROUP, and whether that descends. */
  static void addOrder(
      ExpressionBinder binder, String function, CallContext call, List<Expr> arguments) {
    boolean percentile = function.equals("percentile_cont") || function.equals("percentile_disc");
    boolean joins = function.equals("listagg") || function.equals("string_agg");
    if ((percentile && (call.sortItems() == null || arguments.size() != 1))
        || (joins && (arguments.isEmpty() || arguments.size() > 2))) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "Expected "
              + function
              + (joins ? "(s[, separator])" : "(fraction) WITHIN GROUP (ORDER BY x)"));
    }
    if (call.sortItems() == null) {
      return;
    }
    SortItemContext order = call.sortItems().sortItem(0);
    boolean mode = function.equals("mode") && arguments.isEmpty();
    if (!(percentile || joins || mode)
        || call.sortItems().sortItem().size() > 1
        || order.NULLS() != null) {
      throw Syntax.unsupported(call.sortItems(), "This WITHIN GROUP on " + function);
    }
    Exprs exprs = binder.context().exprs();
    Expr key = binder.bind(Ordering.expression(order));
    if (joins && call.DISTINCT() != null && !key.equals(arguments.get(0))) {
      throw Syntax.error(
          order, ErrorCode.INVALID_QUERY, "With DISTINCT, the order must be by the joined value");
    }
    if (joins && arguments.size() == 1) {
      arguments.add(exprs.literal(""));
    }
    if (mode) {
      arguments.add(Exprs.TRUE);
    }
    arguments.add(joins ? 2 : 0, key);
    arguments.add(exprs.literal(order.DESC() != null));
  }

  private static Expr lambda(ExpressionBinder binder, LambdaContext lambda) {
    List<String> names =
        lambda.identifier() != null
            ? List.of(Syntax.lowerName(lambda.identifier()))
            : Syntax.names(lambda.names().word()).stream().map(Syntax::lower).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw Syntax.error(
          lambda, ErrorCode.AMBIGUOUS_NAME, "A lambda's parameters must have different names");
    }
    return Lambda.of(
        names.size(),
        parameters ->
            binder
                .with(binder.scope().withParameters(names, parameters))
                .bind(lambda.expression()));
  }
}
