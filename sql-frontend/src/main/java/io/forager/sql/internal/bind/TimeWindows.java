package io.forager.sql.internal.bind;

import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.SelectionContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * Binds Spark's {@code window(time, '1 hour')}. It repeats each row for each span that holds its
 * time, and the whole SELECT knows that span as {@code window}.
 */
final class TimeWindows {
  static final String NAME = "window";

  private TimeWindows() {}

  /** Adds the spans to the rows if the SELECT calls for them, and returns the names with theirs. */
  static ExpressionBinder addTo(
      NodeBuilder rows, ExpressionBinder binder, SelectionContext select) {
    List<CallContext> calls = new ArrayList<>();
    select.selectItem().forEach(item -> findCalls(item, calls));
    if (select.groupBy() != null) {
      findCalls(select.groupBy(), calls);
    }
    List<Expr> spans =
        calls.stream()
            .map(call -> Syntax.at(call.start, () -> spans(binder, call)))
            .distinct()
            .toList();
    if (spans.isEmpty()) {
      return binder;
    }
    if (spans.size() > 1) {
      throw Syntax.unsupported(calls.get(1), "More than one time window in a SELECT");
    }
    Generator each = Generator.of(binder.context(), "explode", spans, false);
    each.addTo(rows);
    return binder.with(
        binder.scope().withParameters(List.of(NAME), List.of(each.outputs().get(0).value())));
  }

  static boolean isCall(CallContext call) {
    return Syntax.lowerName(call.identifier()).equals(NAME);
  }

  private static Expr spans(ExpressionBinder binder, CallContext call) {
    List<Expr> arguments = new Calls(binder).arguments(call.argument());
    for (int i = 1; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Expr.Literal text && text.value() instanceof String length) {
        arguments.set(i, Intervals.ofWords(length));
      }
    }
    return Aggregation.forbid(binder.call("time_windows", arguments), call, "a time window");
  }

  private static void findCalls(ParserRuleContext tree, List<CallContext> calls) {
    if (tree instanceof CallContext call && isCall(call)) {
      calls.add(call);
    } else if (!(tree instanceof QueryContext)) {
      tree.getRuleContexts(ParserRuleContext.class).forEach(part -> findCalls(part, calls));
    }
  }
}
