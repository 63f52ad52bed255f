package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.SelectItemContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The named values of a SELECT, where each was written, and the generators that give some. */
record SelectList(
    List<Scope.Entry> items, List<SelectItemContext> places, List<Generator> generators) {

  static SelectList bind(ExpressionBinder columns, List<SelectItemContext> trees) {
    // An item may use the aliases of those before it.
    Scope aliases = new Scope(List.of());
    ExpressionBinder binder = columns.with(columns.scope().withAliases(aliases, column -> true));
    List<Scope.Entry> items = new ArrayList<>();
    List<SelectItemContext> places = new ArrayList<>();
    List<Generator> generators = new ArrayList<>();
    for (SelectItemContext tree : trees) {
      CallContext call =
          tree.star() == null ? Shapes.sole(tree.expression(), CallContext.class) : null;
      List<Scope.Entry> several =
          tree.star() != null ? Stars.expand(binder, tree.star()) : Stars.matching(binder, tree);
      if (several != null) {
        several.forEach(entry -> items.add(Scope.Entry.of(entry.name(), entry.value())));
      } else if (call != null && Generator.isGenerator(Syntax.lowerName(call.identifier()))) {
        items.addAll(Syntax.at(tree.start, () -> generate(binder, tree, call, generators)));
      } else {
        String alias = alias(tree);
        Expr value = binder.bind(tree.expression());
        items.add(
            Scope.Entry.of(alias != null ? alias : name(binder.context(), tree, items), value));
        if (alias != null) {

          aliases.add(items.get(items.size() - 1));
        }
      }
      places.addAll(Collections.nCopies(items.size() - places.size(), tree));
    }
    return new SelectList(items, places, generators);
  }

  private static List<Scope.Entry> generate(
      ExpressionBinder binder,
      SelectItemContext tree,
      CallContext call,
      List<Generator> generators) {
    List<Expr> arguments = new Calls(binder).arguments(call.argument());
    Generator generator =
        Generator.of(binder.context(), Syntax.lowerName(call.identifier()), arguments, false);
    generators.add(generator);
    return generator.named(
        tree.names() != null
            ? Syntax.names(tree.names().word())
            : Stream.ofNullable(alias(tree)).toList());
  }

  private static @Nullable String alias(SelectItemContext item) {
    if (item.STRING() != null) {
      return Syntax.string(item.STRING().getSymbol());
    }
    if (item.names() != null) {
      throw Syntax.error(
          item.names(), ErrorCode.INVALID_QUERY, "Only a generator takes a list of names");
    }
    return item.word() == null && item.alias() == null
        ? null
        : Syntax.name(item.word() != null ? item.word() : item.alias());
  }

  List<Expr> values() {
    return items.stream().map(Scope.Entry::value).toList();
  }

  /** All that the list evaluates. */
  Stream<Expr> inputs() {
    return Stream.concat(
        values().stream(), generators.stream().flatMap(each -> each.arguments().stream()));
  }

  List<String> names() {
    return items.stream().map(Scope.Entry::name).toList();
  }

  SelectList map(UnaryOperator<Expr> rewrite) {
    List<Scope.Entry> rewritten = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      Scope.Entry item = items.get(i);
      Expr value = Syntax.at(places.get(i).start, () -> rewrite.apply(item.value()));
      rewritten.add(Scope.Entry.of(item.name(), value));
    }
    return new SelectList(
        rewritten, places, generators.stream().map(each -> each.map(rewrite)).toList());
  }

  /** The columns that only exist once {@link #generate} has run. */
  BitSet generatedIds() {
    return Expressions.columns(
        generators.stream()
            .filter(each -> !each.arguments().isEmpty())
            .flatMap(each -> each.outputs().stream())
            .map(Scope.Entry::value)
            .toList());
  }

  /** Adds the generators' steps, and returns the list without them. */
  SelectList generate(NodeBuilder rows) {
    generators.forEach(generator -> generator.addTo(rows));
    return new SelectList(items, places, List.of());
  }

  List<Column> columns(NodeBuilder rows) {
    List<Column> columns = new ArrayList<>();
    Set<Column> seen = new HashSet<>();
    for (Scope.Entry item : items) {
      Column column = Syntax.at(places.get(columns.size()).start, () -> rows.column(item.value()));
      // An outer query must tell repeats apart: a grouping set may leave out just one of them.
      columns.add(seen.add(column) ? column : rows.copy(column));
    }
    return columns;
  }

  private static String name(Context context, SelectItemContext tree, List<Scope.Entry> before) {
    String implied = Shapes.impliedName(tree.expression());
    if (implied != null) {
      return implied;
    }
    // The text of Hive's views refers to such columns by Hive's names for them.
    return context.view() != null && context.view().definition().queryColumns().isEmpty()
        ? "_c" + before.size()
        : Syntax.text(tree.expression());
  }
}
