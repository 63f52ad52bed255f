package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.sql.internal.grammar.SqlParser.NamedQueryContext;
import io.forager.sql.internal.grammar.SqlParser.OrderingContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.QueryTermContext;
import io.forager.sql.internal.grammar.SqlParser.SelectionContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Binds a whole query: its WITH clause, set operations and order. */
final class QueryBinder {
  private QueryBinder() {}

  static BoundQuery bind(Context outside, QueryContext query) {
    Context context = withNamedQueries(outside, query);
    OrderingContext ordering = query.ordering();
    SelectionContext selection = query.queryTerm(0).selection();
    BoundQuery rows =
        selection != null && query.setOperator().isEmpty()
            ? new SelectBinder(context, selection, ordering).bind()
            : sorted(
                context, SetOperations.bind(context, query, query.queryTerm().size()), ordering);
    return rows.withNode(Ordering.limit(context, rows.node(), ordering));
  }

  static BoundQuery term(Context context, QueryTermContext term) {
    if (term.selection() != null) {
      return new SelectBinder(context, term.selection(), null).bind();
    }
    if (term.inlineTable() != null) {
      return InlineTables.bind(context, term.inlineTable());
    }
    return term.query() != null
        ? bind(context, term.query())
        : new Tables(context).bind(term.qualifiedName()).rows();
  }

  static Context withNamedQueries(Context outside, ParserRuleContext statement) {
    Context context = outside;
    Set<String> names = new HashSet<>();
    for (NamedQueryContext named : statement.getRuleContexts(NamedQueryContext.class)) {
      String name = Syntax.lowerName(named.identifier());
      if (!names.add(name)) {
        throw Syntax.error(named, ErrorCode.AMBIGUOUS_NAME, "WITH names " + name + " twice");
      }
      context = context.naming(new NamedQuery(named, context));
    }
    return context;
  }

  private static BoundQuery sorted(Context context, BoundQuery rows, OrderingContext ordering) {
    List<Scope.Entry> items = rows.entries(List.of());
    List<Ordering.Key> keys =
        Ordering.keys(new ExpressionBinder(context, new Scope(items)), ordering, items);
    keys.forEach(key -> Aggregation.forbid(key.value(), key.place(), "this ORDER BY"));
    return rows.withNode(Ordering.sort(context.builder(rows.node()), keys));
  }
}
