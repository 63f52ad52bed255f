package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.OrderingContext;
import io.forager.sql.internal.grammar.SqlParser.RelationContext;
import io.forager.sql.internal.grammar.SqlParser.SelectionContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Binds one SELECT. Every clause is first bound on the rows of FROM, and then rewritten as
 * grouping, windows and DISTINCT replace those rows.
 */
final class SelectBinder {
  private final Context context;
  private final SelectionContext select;
  private final @Nullable OrderingContext ordering;
  private final ExpressionBinder binder;
  private NodeBuilder rows;
  private SelectList list;
  private List<Ordering.Key> order = List.of();
  private Expr qualify = Exprs.TRUE;

  /** The ordering belongs here if it may use columns that are not selected. */
  SelectBinder(Context context, SelectionContext select, @Nullable OrderingContext ordering) {
    this(context, select, select.relation(), ordering);
  }

  /** For a SELECT whose FROM stands elsewhere. */
  SelectBinder(
      Context context,
      SelectionContext select,
      List<RelationContext> relations,
      @Nullable OrderingContext ordering) {
    this.context = context;
    this.select = select;
    this.ordering = ordering;
    From from = new FromBinder(context, InputFiles.areAskedFor(select)).bind(relations);
    this.rows = context.builder(from.node());
    this.binder = TimeWindows.addTo(rows, from.binder(context), select);
    this.list = SelectList.bind(binder, select.selectItem());
  }

  BoundQuery bind() {
    if (select.where != null) {
      Expr condition = Aggregation.forbid(binder.condition(select.where), select.where, "WHERE");
      filter(select.where, condition);
    }
    Scope aliases = new Scope(list.items());
    if (select.qualify != null) {
      qualify = withAliases(aliases, column -> true).condition(select.qualify);
    }
    if (ordering != null) {
      order = Ordering.keys(withAliases(aliases, column -> false), ordering, list.items());
    }
    boolean aggregates =
        select.groupBy() != null
            || select.having != null
            || laterExpressions().anyMatch(Aggregation::hasAggregate);
    if (aggregates) {
      aggregate(aliases);
    }
    // Windows see the rows that a generator gives, unless they see groups or it takes their
    // results.
    if (!aggregates
        && list.generators().stream()
            .flatMap(each -> each.arguments().stream())
            .noneMatch(WindowCalls::occurIn)) {
      list = list.generate(rows);
    }
    if (laterExpressions().anyMatch(WindowCalls::occurIn)) {
      checkNotGenerated(laterExpressions().filter(WindowCalls::occurIn));
      WindowSteps windows = new WindowSteps(context, rows);
      rewriteLater(windows::rewrite);
      windows.finish();
    }
    list = list.generate(rows);
    if (select.qualify != null) {
      filter(select.qualify, qualify);
    }
    List<Column> columns = list.columns(rows);
    if (select.DISTINCT() != null) {
      columns = distinct(list.values(), columns);
    }
    return new BoundQuery(Ordering.sort(rows, order), columns, list.names());
  }

  private ExpressionBinder withAliases(Scope aliases, Predicate<Expr> beatsAlias) {
    return binder.with(binder.scope().withAliases(aliases, beatsAlias));
  }

  /** The expressions that are evaluated after HAVING. */
  private Stream<Expr> laterExpressions() {
    return Stream.of(list.inputs(), order.stream().map(Ordering.Key::value), Stream.of(qualify))
        .flatMap(each -> each);
  }

  private void rewriteLater(UnaryOperator<Expr> rewrite) {
    list = list.map(rewrite);
    order = order.stream().map(key -> key.map(rewrite)).toList();
    if (select.qualify != null) {
      qualify = Syntax.at(select.qualify.start, () -> rewrite.apply(qualify));
    }
  }

  private void aggregate(Scope aliases) {
    Grouping grouping = Grouping.bind(withAliases(aliases, column -> true), select.groupBy(), list);
    checkNotGenerated(
        Stream.concat(
            grouping.keys().stream(), laterExpressions().filter(Aggregation::hasAggregate)));
    Aggregation aggregation = new Aggregation(context, rows, grouping);
    rewriteLater(aggregation::rewrite);
    if (select.having == null) {
      rows = context.builder(aggregation.node());
      return;
    }
    Expr having = withAliases(aliases, grouping.keys()::contains).condition(select.having);
    checkNotGenerated(Stream.of(having));
    Expr grouped = Syntax.at(select.having.start, () -> aggregation.rewrite(having));
    rows = context.builder(aggregation.node());
    filter(select.having, WindowCalls.forbid(grouped, select.having, "HAVING"));
  }

  private void checkNotGenerated(Stream<Expr> earlier) {
    BitSet generated = list.generatedIds();
    if (earlier.anyMatch(each -> Expressions.readsAny(each, generated))) {
      throw Syntax.error(
          select,
          ErrorCode.INVALID_QUERY,
          "A generator's columns are used before it has run; move it to a LATERAL VIEW");
    }
  }

  private List<Column> distinct(List<Expr> values, List<Column> given) {
    BitSet dropped = rows.node().outputIds();
    BoundQuery unique =
        SetOperations.distinct(context, new BoundQuery(rows.node(), given, list.names()));
    List<Column> columns = unique.columns();
    UnaryOperator<Expr> selected =
        value ->
            Expressions.replace(
                value,
                part -> {
                  int position = values.indexOf(part);
                  if (position < 0 && part instanceof Column c && dropped.get(c.index())) {
                    throw new ForagerException(
                        ErrorCode.INVALID_QUERY,
                        "With DISTINCT, ORDER BY can use only what is selected");
                  }
                  return position < 0 ? null : columns.get(position);
                });
    order = order.stream().map(key -> key.map(selected)).toList();
    rows = context.builder(unique.node());
    return columns;
  }

  private void filter(ExpressionContext place, Expr condition) {
    rows = Syntax.at(place.start, () -> rows.filter(condition));
  }
}
