package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.MapKeys;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Groups a step's rows, and rewrites the expressions that come after in terms of the groups. For
 * grouping sets, each row is first repeated for each set, with NULL in the keys that it leaves out.
 */
final class Aggregation {
  private final Context context;
  private final NodeBuilder input;
  private final BitSet inputIds;
  private final Grouping grouping;
  private final Map<Expr, Column> keys = new LinkedHashMap<>();
  private final Map<Expr, Node.Measure> measures = new LinkedHashMap<>();

  /** Which grouping set a row belongs to. */
  private final Column setNumber;

  Aggregation(Context context, NodeBuilder input, Grouping grouping) {
    this.context = context;
    this.input = input;
    this.inputIds = input.node().outputIds();
    this.grouping = grouping;
    this.setNumber = context.columns().create(DataType.INT);
    for (Expr key : grouping.keys()) {
      Column column = input.column(MapKeys.toKey(key));
      keys.put(key, grouping.sets().isEmpty() ? column : context.columns().copy(column));
    }
  }

  static boolean hasAggregate(Expr expression) {
    return Expressions.calls(expression, AggregateCalls.Function.class)
        || Expressions.calls(expression, Grouping.Function.class);
  }

  /** Checks that an expression of {@code clause} holds no aggregate or window function. */
  static Expr forbid(Expr expression, ParserRuleContext place, String clause) {
    if (hasAggregate(expression)) {
      throw Syntax.error(
          place, ErrorCode.INVALID_QUERY, "An aggregate cannot be used in " + clause);
    }
    return WindowCalls.forbid(expression, place, clause);
  }

  Expr rewrite(Expr expression) {
    // Within a larger expression, a literal that equals a key is only a literal.
    Column key =
        expression instanceof Expr.Literal && !grouping.sets().isEmpty()
            ? keys.get(expression)
            : null;
    return key != null
        ? MapKeys.fromKey(key, expression.type())
        : Expressions.replace(expression, this::grouped);
  }

  /** The step, once every expression has been rewritten. */
  Node node() {
    List<Column> columns = new ArrayList<>(keys.values().stream().distinct().toList());
    List<Node.Measure> calls = List.copyOf(measures.values());
    if (grouping.sets().isEmpty()) {
      return new Node.Aggregate(input.node(), columns, calls);
    }
    if (columns.isEmpty() && grouping.sets().size() == 1) {
      // The grand total alone has a row even for no input, as with no GROUP BY.
      Node.Assignment first = new Node.Assignment(setNumber, context.exprs().literal(0));
      return new Node.Compute(new Node.Aggregate(input.node(), columns, calls), List.of(first));
    }
    List<List<Expr>> rows = new ArrayList<>();
    for (List<Expr> set : grouping.sets()) {
      List<Expr> row = new ArrayList<>();
      for (Expr key : grouping.keys()) {
        Column column = input.column(MapKeys.toKey(key));
        row.add(set.contains(key) ? column : new Expr.Literal(null, column.type()));
      }
      row.add(context.exprs().literal(rows.size()));
      rows.add(row);
    }
    columns.add(setNumber);
    return new Node.Aggregate(new Node.Expand(input.node(), columns, rows), columns, calls);
  }

  private @Nullable Expr grouped(Expr part) {
    if (part instanceof Expr.Call call
        && call.function() instanceof AggregateCalls.Function function) {
      return measures.computeIfAbsent(call, unused -> measure(function, call)).column();
    }
    if (part instanceof Expr.Call call && call.function() instanceof Grouping.Function) {
      return leftOut(call);
    }
    Column key =
        part instanceof Expr.Literal ? null : keys.get(Grouping.among(keys.keySet(), part));
    if (key == null && part instanceof Column column && inputIds.get(column.index())) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          "Column " + context.columns().name(column) + " is neither grouped by nor aggregated");
    }
    return key == null ? null : MapKeys.fromKey(key, part.type());
  }

  private Node.Measure measure(AggregateCalls.Function function, Expr.Call call) {
    List<Expr> values = new ArrayList<>(call.children());
    int arguments = values.size() - (function.filtered() ? 1 : 0);
    for (int i = 0; function.filtered() && i < arguments; i++) {
      // What the filter drops is not computed, since it may be what would fail.
      Expr value = values.get(i);
      if (!value.children().isEmpty()) {
        Expr none = new Expr.Literal(null, value.type());
        values.set(i, Expressions.choose(values.get(arguments), value, none));
      }
    }
    if (function.distinct() && function.name().equals("count")) {
      values.replaceAll(MapKeys::toKey);
    }
    List<Column> columns = input.columns(values);
    return new Node.Measure(
        context.columns().create(call.type()),
        function.name(),
        columns.subList(0, arguments),
        function.distinct(),
        function.filtered() ? columns.get(arguments) : null);
  }

  /** A bit for each argument, set in the grouping sets that leave it out. */
  private Expr leftOut(Expr.Call call) {
    List<Expr> asked = call.children().isEmpty() ? grouping.keys() : call.children();
    if (grouping.sets().isEmpty() || !grouping.keys().containsAll(asked)) {
      throw new ForagerException(
          ErrorCode.INVALID_QUERY,
          call.function().name() + " takes only keys of ROLLUP, CUBE or GROUPING SETS");
    }
    Exprs exprs = context.exprs();
    List<Expr> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    for (List<Expr> set : grouping.sets()) {
      long bits = 0;
      for (Expr key : asked) {
        bits = bits << 1 | (set.contains(key) ? 0 : 1);
      }
      conditions.add(exprs.compare(Comparison.EQUAL, setNumber, exprs.literal(results.size())));
      results.add(exprs.cast(exprs.literal(bits), call.type(), false));
    }
    return exprs.caseWhen(conditions, results, null);
  }
}
