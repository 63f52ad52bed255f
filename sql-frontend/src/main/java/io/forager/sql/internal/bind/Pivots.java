package io.forager.sql.internal.bind;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.grammar.SqlParser.PivotContext;
import io.forager.sql.internal.grammar.SqlParser.PivotValueContext;
import io.forager.sql.internal.grammar.SqlParser.UnpivotContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Binds PIVOT and UNPIVOT. */
final class Pivots {
  private Pivots() {}

  /** Groups by the columns that the clause does not use, with a column for each cell. */
  static From pivot(Context context, From from, PivotContext pivot) {
    Exprs exprs = context.exprs();
    ExpressionBinder binder = from.binder(context);
    SelectList measures = SelectList.bind(binder, pivot.selectItem());
    List<Expr> subjects =
        columns(binder, pivot.names() != null ? pivot.names().word() : List.of(pivot.word()));
    BitSet used = Expressions.columns(subjects);
    used.or(Expressions.columns(measures.values()));
    List<Scope.Entry> entries = new ArrayList<>(from.visible());
    entries.removeIf(entry -> Expressions.readsAny(entry.value(), used));
    Aggregation aggregation =
        new Aggregation(
            context,
            context.builder(from.node()),
            Grouping.plain(entries.stream().map(Scope.Entry::value).toList()));

    List<Scope.Entry> cells = new ArrayList<>();
    for (PivotValueContext heading : pivot.pivotValue()) {
      List<Expr> values = binder.bindAll(Shapes.row(heading.expression()));
      Expr match = matches(exprs, heading, subjects, values);
      Expr count =
          AggregateCalls.filtered(AggregateCalls.of(exprs, "count", false, List.of()), match);
      Expr present = exprs.compare(Comparison.GREATER, count, exprs.literal(0L));
      for (Scope.Entry measure : measures.items()) {
        Expr cell =
            exprs.caseWhen(
                List.of(present), List.of(filtered(measure.value(), match)), exprs.literal(null));
        String suffix = measures.items().size() == 1 ? "" : "_" + measure.name();
        cells.add(
            Scope.Entry.of(title(exprs, heading, values) + suffix, aggregation.rewrite(cell)));
      }
    }
    NodeBuilder rows = context.builder(aggregation.node());
    cells.forEach(cell -> entries.add(Scope.Entry.of(cell.name(), rows.column(cell.value()))));
    return new From(rows.node(), entries).aliased(pivot.tableAlias());
  }

  /** Turns some columns, or groups of them, into rows of a label and their values. */
  static From unpivot(Context context, From from, UnpivotContext unpivot) {
    ExpressionBinder binder = from.binder(context);
    Exprs exprs = context.exprs();
    List<String> names = new ArrayList<>(List.of(Syntax.name(unpivot.labelName)));
    names.addAll(
        Syntax.names(
            unpivot.names() != null ? unpivot.names().word() : List.of(unpivot.valueName)));
    List<Expr> cells = new ArrayList<>();
    for (PivotValueContext group : unpivot.pivotValue()) {
      List<? extends ParserRuleContext> members = Shapes.row(group.expression());
      if (members.size() != names.size() - 1) {
        throw Syntax.error(
            group, ErrorCode.INVALID_QUERY, "Expected a column for each name before FOR");
      }
      String implied =
          members.stream()
              .map(each -> Objects.requireNonNullElse(Shapes.impliedName(each), Syntax.text(each)))
              .collect(joining("_"));
      cells.add(exprs.literal(Objects.requireNonNullElse(alias(group), implied)));
      members.forEach(member -> cells.add(binder.scalar(member, "UNPIVOT")));
    }
    Generator generator = Generator.stacked(context, names, cells);
    NodeBuilder rows = context.builder(from.node());
    generator.addTo(rows);
    if (unpivot.INCLUDE() == null) {
      rows.filter(
          exprs.or(
              generator.outputs().stream()
                  .skip(1)
                  .map(output -> exprs.not(exprs.isNull(output.value())))
                  .toList()));
    }
    BitSet used = Expressions.columns(cells);
    List<Scope.Entry> entries = new ArrayList<>(from.visible());
    entries.removeIf(entry -> Expressions.readsAny(entry.value(), used));
    entries.addAll(generator.outputs());
    return new From(rows.node(), entries).aliased(unpivot.tableAlias());
  }

  private static List<Expr> columns(ExpressionBinder binder, List<WordContext> names) {
    List<Expr> columns = new ArrayList<>();
    for (String name : Syntax.names(names)) {
      Expr column = binder.find(List.of(name));
      if (column == null) {
        throw binder.scope().notFound(List.of(name));
      }
      columns.add(column);
    }
    return columns;
  }

  private static Expr matches(
      Exprs exprs, PivotValueContext heading, List<Expr> subjects, List<Expr> values) {
    if (values.size() != subjects.size()) {
      throw Syntax.error(
          heading, ErrorCode.INVALID_QUERY, "Expected a value for each column after FOR");
    }
    return exprs.and(
        IntStream.range(0, values.size())
            .mapToObj(i -> exprs.compare(Comparison.NOT_DISTINCT, subjects.get(i), values.get(i)))
            .toList());
  }

  private static Expr filtered(Expr measure, Expr condition) {
    return Expressions.replace(
        measure,
        part ->
            part instanceof Expr.Call call && call.function() instanceof AggregateCalls.Function
                ? AggregateCalls.filtered(call, condition)
                : null);
  }

  private static String title(Exprs exprs, PivotValueContext heading, List<Expr> values) {
    String alias = alias(heading);
    if (alias != null) {
      return alias;
    }
    String text =
        values.stream()
            .map(value -> Constants.text(exprs, ExpressionBinder.requireConstant(heading, value)))
            .collect(joining(", "));
    return values.size() == 1 ? text : "{" + text + "}";
  }

  private static @Nullable String alias(PivotValueContext value) {
    if (value.STRING() != null) {
      return Syntax.string(value.STRING().getSymbol());
    }
    return value.word() == null ? null : Syntax.name(value.word());
  }
}
