package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.GroupByContext;
import io.forager.sql.internal.grammar.SqlParser.GroupingItemContext;
import io.forager.sql.internal.grammar.SqlParser.GroupingSetsContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * What GROUP BY asks for.
 *
 * @param keys each once, in the order in which they first stand
 * @param sets the keys of each grouping set; none for a plain GROUP BY
 */
record Grouping(List<Expr> keys, List<List<Expr>> sets) {
  private static final int MAX_SETS = 4096;

  /** {@code grouping} or {@code grouping_id}: which of its arguments a row is not grouped by. */
  record Function(String name) implements Placeholder {}

  static Grouping plain(List<Expr> keys) {
    return new Grouping(keys.stream().distinct().toList(), List.of());
  }

  static Grouping bind(ExpressionBinder binder, @Nullable GroupByContext clause, SelectList list) {
    if (clause == null) {
      return plain(List.of());
    }
    if (clause.ALL() != null) {
      Expr named = binder.find(List.of("all"));
      BitSet generated = list.generatedIds();
      return named != null
          ? plain(List.of(Aggregation.forbid(named, clause, "GROUP BY")))
          : plain(
              list.inputs()
                  .filter(
                      each ->
                          !Aggregation.hasAggregate(each)
                              && !WindowCalls.occurIn(each)
                              && !Expressions.readsAny(each, generated))
                  .filter(each -> !(each instanceof Expr.Literal))
                  .toList());
    }
    return Syntax.at(
        clause.start,
        () -> new Reader(binder, list, new ArrayList<>(), new LinkedHashSet<>()).read(clause));
  }

  /** A value as {@code keys} spell it: {@code b + a} is the key {@code a + b}. */
  static Expr among(Collection<Expr> keys, Expr value) {
    if (value instanceof Expr.Call call
        && Set.of("+", "*").contains(call.function().name())
        && !keys.contains(value)) {
      Expr swapped = call.withChildren(List.of(call.children().get(1), call.children().get(0)));
      return keys.contains(swapped) ? swapped : value;
    }
    return value;
  }

  /** Reads the clause, and notes each key in {@code seen}, and once in {@code distinct}. */
  private record Reader(
      ExpressionBinder binder, SelectList list, List<Expr> seen, Set<Expr> distinct) {
    Grouping read(GroupByContext clause) {
      List<List<Expr>> sets = List.of(List.of());
      boolean plain = clause.WITH() == null && clause.groupingSets() == null;
      for (GroupingItemContext item : clause.groupingItem()) {
        plain &= item.expression() != null || item.getChildCount() == 2;
        sets = product(sets, sets(item));
      }
      if (clause.groupingSets() != null) {
        sets = union(clause.groupingSets());
      } else if (clause.WITH() != null) {
        List<List<Expr>> units = seen.stream().map(List::of).toList();
        sets = clause.ROLLUP() != null ? rollup(units) : cube(units);
      }
      return new Grouping(List.copyOf(distinct), plain ? List.of() : sets);
    }

    private List<List<Expr>> sets(GroupingItemContext item) {
      if (item.groupingSets() != null) {
        return union(item.groupingSets());
      }
      if (item.expressions() != null) {
        List<List<Expr>> units = item.expressions().expression().stream().map(this::keys).toList();
        return item.ROLLUP() != null ? rollup(units) : cube(units);
      }
      return List.of(item.expression() == null ? List.of() : keys(item.expression()));
    }

    private List<List<Expr>> union(GroupingSetsContext sets) {
      List<List<Expr>> all = new ArrayList<>();
      for (GroupingItemContext item : sets.groupingItem()) {
        all.addAll(sets(item));
        checkCount(all.size());
      }
      return all;
    }

    private List<Expr> keys(ExpressionContext row) {
      List<Expr> keys = new ArrayList<>();
      for (ParserRuleContext member : Shapes.row(row)) {
        Expr listed = Shapes.ordinal(member, list.items());
        Expr key = listed != null ? listed : binder.bind(member);
        keys.add(among(distinct, Aggregation.forbid(key, member, "GROUP BY")));
      }
      seen.addAll(keys);
      distinct.addAll(keys);
      return keys;
    }
  }

  private static List<List<Expr>> rollup(List<List<Expr>> units) {
    return IntStream.rangeClosed(0, units.size())
        .mapToObj(n -> units.stream().limit(units.size() - n).flatMap(List::stream).toList())
        .toList();
  }

  private static List<List<Expr>> cube(List<List<Expr>> units) {
    List<List<Expr>> sets = List.of(List.of());
    for (List<Expr> unit : units) {
      sets = product(sets, List.of(unit, List.of()));
    }
    return sets;
  }

  private static List<List<Expr>> product(List<List<Expr>> left, List<List<Expr>> right) {
    checkCount(left.size() * right.size());
    List<List<Expr>> sets = new ArrayList<>();
    for (List<Expr> first : left) {
      right.forEach(second -> sets.add(Stream.concat(first.stream(), second.stream()).toList()));
    }
    return sets;
  }

  private static void checkCount(int sets) {
    if (sets > MAX_SETS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "GROUP BY makes at most " + MAX_SETS + " grouping sets");
    }
  }
}
