package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Binds calls of aggregate functions. */
final class AggregateCalls {
  /** An aggregate. Its call's arguments are the function's, then the FILTER condition if any. */
  record Function(String name, boolean distinct, boolean filtered) implements Placeholder {}

  private AggregateCalls() {}

  static Expr bind(ExpressionBinder outside, String name, CallContext call) {
    ExpressionBinder binder = outside.with(outside.scope().columnsFirst());
    Correlation outer = binder.context().outer();
    int known = outer == null ? 0 : outer.parameters().size();
    Expr.Call bound = typed(binder, name, call);
    bound.children().forEach(argument -> Aggregation.forbid(argument, call, "an aggregate"));
    return outer != null && outer.suppliesAll(bound) ? outer.handOver(bound, known) : bound;
  }

  /** A call with its arguments cast to what the function takes. */
  static Expr.Call of(Exprs exprs, String name, boolean distinct, List<Expr> arguments) {
    Aggregates.Signature signature =
        Aggregates.signature(name, arguments.stream().map(Expr::type).toList());
    List<Expr> typed =
        IntStream.range(0, arguments.size())
            .mapToObj(i -> exprs.cast(arguments.get(i), signature.argumentTypes().get(i), false))
            .toList();
    return new Expr.Call(new Function(name, distinct, false), typed, signature.resultType());
  }

  /** The same aggregate of only the rows that also pass {@code condition}. */
  static Expr.Call filtered(Expr.Call call, Expr condition) {
    Function function = (Function) call.function();
    List<Expr> children = new ArrayList<>(call.children());
    children.add(
        function.filtered()
            ? Expressions.and(List.of(children.remove(children.size() - 1), condition))
            : condition);
    return new Expr.Call(
        new Function(function.name(), function.distinct(), true), children, call.type());
  }

  /** Binds a call whose arguments may hold aggregates, as those of a window function may. */
  static Expr.Call typed(ExpressionBinder binder, String name, CallContext call) {
    Exprs exprs = binder.context().exprs();
    boolean distinct = call.DISTINCT() != null;
    boolean countsRows = name.equals("count") && !distinct;
    List<Expr> arguments = new ArrayList<>();
    if (!countsRows || call.argument().size() != 1 || !call.argument(0).getText().equals("*")) {
      arguments = new Calls(binder).arguments(call.argument());
      if (arguments.isEmpty() && call.sortItems() == null) {
        throw new ForagerException(ErrorCode.INVALID_QUERY, name + " needs an argument");
      }
    }
    if (countsRows) {
      arguments.removeIf(each -> each instanceof Expr.Literal literal && literal.value() != null);
    }
    if (call.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null)) {
      arguments.add(exprs.literal(true));
    }
    SpecialArguments.addOrder(binder, name, call, arguments);
    Expr.Call bound = of(exprs, name, distinct, arguments);
    return call.filter == null ? bound : filtered(bound, binder.condition(call.filter));
  }
}
