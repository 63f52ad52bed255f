package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.OrderingContext;
import io.forager.sql.internal.grammar.SqlParser.SortItemContext;
import io.forager.sql.internal.grammar.SqlParser.SortItemsContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Binds ORDER BY and its relatives, LIMIT and OFFSET. */
final class Ordering {
  /** One expression of an order. */
  record Key(Expr value, boolean descending, boolean nullsFirst, SortItemContext place) {
    static Key of(Expr value, SortItemContext item) {
      boolean descending = item.DESC() != null;
      return new Key(
          value, descending, item.NULLS() == null ? !descending : item.FIRST() != null, item);
    }

    Key map(UnaryOperator<Expr> rewrite) {
      return new Key(
          Syntax.at(place.start, () -> rewrite.apply(value)), descending, nullsFirst, place);
    }

    Node.Order on(NodeBuilder rows) {
      if (value.type().kind() == DataType.Kind.MAP) {
        throw Syntax.error(place, ErrorCode.TYPE_MISMATCH, "Maps have no order");
      }
      return new Node.Order(rows.column(value), descending, nullsFirst);
    }
  }

  private Ordering() {}

  /**
   * The order that a query asks for. A result is one partition, so SORT BY and CLUSTER BY order all
   * of it, and DISTRIBUTE BY has nothing to do.
   */
  static List<Key> keys(ExpressionBinder binder, OrderingContext clauses, List<Scope.Entry> items) {
    if (clauses.distribute != null) {
      binder.bindAll(clauses.distribute.expression());
    }
    List<SortItemsContext> orders = clauses.sortItems();
    if (orders.size() > 1) {
      throw Syntax.error(
          orders.get(1),
          ErrorCode.INVALID_QUERY,
          "A query takes only one of ORDER BY, SORT BY and CLUSTER BY");
    }
    List<Key> keys = new ArrayList<>();
    for (SortItemContext item :
        orders.isEmpty() ? List.<SortItemContext>of() : orders.get(0).sortItem()) {
      if (item.ALL() != null && clauses.order != null && clauses.order.sortItem().size() == 1) {
        Scope.Match named = binder.scope().find(List.of("all"));
        return (named != null ? Stream.of(named.value()) : items.stream().map(Scope.Entry::value))
            .map(value -> Key.of(value, item))
            .toList();
      }
      Expr listed = Shapes.ordinal(expression(item), items);
      keys.add(Key.of(listed != null ? listed : binder.bind(item.expression()), item));
    }
    return keys;
  }

  static ExpressionContext expression(SortItemContext item) {
    if (item.ALL() != null) {
      throw Syntax.error(item, ErrorCode.SYNTAX_ERROR, "ALL stands alone, in a query's ORDER BY");
    }
    return item.expression();
  }

  static Node sort(NodeBuilder rows, List<Key> keys) {
    List<Node.Order> order = keys.stream().map(key -> key.on(rows)).toList();
    return order.isEmpty() ? rows.node() : new Node.Sort(rows.node(), order);
  }

  static Node limit(Context context, Node input, OrderingContext clauses) {
    long offset = clauses.skipped == null ? 0 : Syntax.integer(clauses.skipped);
    if (clauses.offset != null) {
      offset = count(context, clauses.offset);
    }
    if (clauses.limit == null) {
      return offset == 0 ? input : new Node.Limit(input, offset, Long.MAX_VALUE - offset);
    }
    long count = Math.min(count(context, clauses.limit), Long.MAX_VALUE - offset);
    return new Node.Limit(input, offset, count);
  }

  private static long count(Context context, ExpressionContext tree) {
    Expr.Literal count =
        ExpressionBinder.requireConstant(
            tree, new ExpressionBinder(context, Scope.EMPTY).bind(tree));
    // A parameter has no value yet while its statement is only described.
    if (count.value() == null && context.compilation().isDescribing()) {
      return 0;
    }
    if (count.type().isIntegral() && count.value() instanceof Number n && n.longValue() >= 0) {
      return n.longValue();
    }
    throw Syntax.error(tree, ErrorCode.INVALID_ARGUMENT, "Expected a whole number, 0 or more");
  }
}
