package io.forager.sql.internal.bind;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.subquery.NodeBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Replaces window functions by columns, with one step for those that share a window. */
final class WindowSteps {
  private record Window(List<Column> partition, List<Node.Order> order) {}

  private final Context context;
  private final NodeBuilder rows;
  private final Map<Expr, Column> results = new HashMap<>();
  private final Map<Window, List<Node.Analytic>> windows = new LinkedHashMap<>();

  WindowSteps(Context context, NodeBuilder rows) {
    this.context = context;
    this.rows = rows;
  }

  Expr rewrite(Expr expression) {
    return Expressions.replace(
        expression,
        part ->
            part instanceof Expr.Call call && call.function() instanceof WindowCalls.Function over
                ? results.containsKey(call) ? results.get(call) : add(over, call)
                : null);
  }

  /** Adds the steps, once every expression has been rewritten. */
  void finish() {
    windows.forEach(
        (window, calls) ->
            rows.add(input -> new Node.Window(input, window.partition(), window.order(), calls)));
    windows.clear();
  }

  private Column add(WindowCalls.Function function, Expr.Call call) {
    List<Expr> children = call.children().stream().map(this::rewrite).toList();
    if (!children.equals(call.children())) {
      // DISTINCT numbers the repeats in a window of its own, which must come first.
      finish();
    }
    List<Column> columns = rows.columns(children);
    List<Node.Order> order =
        function.order().stream()
            .map(
                key ->
                    new Node.Order(columns.get(key.column()), key.descending(), key.nullsFirst()))
            .toList();
    Column result = context.columns().create(call.type());
    windows
        .computeIfAbsent(
            new Window(columns.subList(0, function.partitionKeys()), order),
            window -> new ArrayList<>())
        .add(new Node.Analytic(result, function.call().mapColumns(i -> columns.get(i).index())));
    results.put(call, result);
    return result;
  }
}
