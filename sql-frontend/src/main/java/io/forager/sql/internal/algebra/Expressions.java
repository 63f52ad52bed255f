package io.forager.sql.internal.algebra;

import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.ScalarFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Questions about expressions, and changes that keep their types. */
public final class Expressions {
  private Expressions() {}

  /** The numbers of the columns that an expression reads. */
  public static BitSet columns(Expr expression) {
    return columns(List.of(expression));
  }

  public static BitSet columns(List<? extends Expr> expressions) {
    BitSet ids = new BitSet();
    addColumns(expressions, ids);
    return ids;
  }

  public static void addColumns(List<? extends Expr> expressions, BitSet ids) {
    for (Expr expression : expressions) {
      if (expression instanceof Column column) {
        ids.set(column.index());
      } else {
        addColumns(expression.children(), ids);
      }
    }
  }

  /** Whether an expression reads no columns but {@code ids}. */
  public static boolean readsOnly(Expr expression, BitSet ids) {
    // Every pass of the planner asks this often, so it is where they notice a cancel.
    Cancellation.check();
    return !any(expression, part -> part instanceof Column column && !ids.get(column.index()));
  }

  public static boolean readsAny(Expr expression, BitSet ids) {
    return any(expression, part -> part instanceof Column column && ids.get(column.index()));
  }

  /** Whether an expression calls a function of the given class. */
  public static boolean calls(Expr expression, Class<? extends ScalarFunction> kind) {
    return any(
        expression, part -> part instanceof Expr.Call call && kind.isInstance(call.function()));
  }

  public static boolean any(Expr expression, Predicate<Expr> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expr child : expression.children()) {
      if (any(child, test)) {
        return true;
      }
    }
    return false;
  }

  /** The number of operands and operations. */
  public static long size(Expr expression) {
    long size = 1;
    for (Expr child : expression.children()) {
      size += size(child);
    }
    return size;
  }

  /** The number of parts on the longest way from the whole to an operand. */
  public static int depth(Expr expression) {
    int deepest = 0;
    for (Expr child : expression.children()) {
      deepest = Math.max(deepest, depth(child));
    }
    return deepest + 1;
  }

  /** Replaces the outermost parts for which {@code rule} gives an answer. */
  public static Expr replace(Expr expression, Function<Expr, @Nullable Expr> rule) {
    Cancellation.check();
    Expr replacement = rule.apply(expression);
    if (replacement != null) {
      return replacement;
    }
    List<Expr> children = new ArrayList<>(expression.children());
    boolean changed = false;
    for (int i = 0; i < children.size(); i++) {
      Expr child = replace(children.get(i), rule);
      changed |= children.set(i, child) != child;
    }
    return changed ? expression.withChildren(children) : expression;
  }

  /** Replaces columns by the values given for their numbers. */
  public static Expr substitute(Expr expression, Map<Integer, ? extends Expr> values) {
    return replace(
        expression, part -> part instanceof Column column ? values.get(column.index()) : null);
  }

  public static List<Expr> substitute(List<Expr> expressions, Map<Integer, ? extends Expr> values) {
    return expressions.stream().map(expression -> substitute(expression, values)).toList();
  }

  /** Each column's number, with the value that stands in the same place. */
  public static Map<Integer, Expr> pair(List<Column> columns, List<? extends Expr> values) {
    Map<Integer, Expr> pairs = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      pairs.put(columns.get(i).index(), values.get(i));
    }
    return pairs;
  }

  /** The conditions that must all be true for {@code condition} to be. */
  public static List<Expr> conjuncts(Expr condition) {
    if (condition instanceof Expr.And) {
      return condition.children().stream().flatMap(part -> conjuncts(part).stream()).toList();
    }
    return Exprs.TRUE.equals(condition) ? List.of() : List.of(condition);
  }

  public static Expr and(List<Expr> conditions) {
    return switch (conditions.size()) {
      case 0 -> Exprs.TRUE;
      case 1 -> conditions.get(0);
      default -> new Expr.And(conditions);
    };
  }

  /** True if {@code condition} is true or NULL. */
  public static Expr notFalse(Expr condition) {
    return new Expr.Or(List.of(condition, new Expr.IsNull(condition)));
  }

  /** Equal, or both NULL. */
  public static Expr same(Expr left, Expr right) {
    return new Expr.Compare(Comparison.NOT_DISTINCT, left, right);
  }

  /** CASE with one condition. */
  public static Expr choose(Expr condition, Expr result, Expr otherwise) {
    return new Expr.Case(List.of(condition, result, otherwise), result.type());
  }

  /**
   * A condition as an equality whose left operand reads only {@code ids} and whose right operand
   * reads only other columns; null if it is none.
   */
  public static Expr.@Nullable Compare equality(Expr condition, BitSet ids) {
    if (!(condition instanceof Expr.Compare compare)
        || (compare.comparison() != Comparison.EQUAL
            && compare.comparison() != Comparison.NOT_DISTINCT)
        || !condition.isDeterministic()) {
      return null;
    }
    if (isInside(compare.left(), ids) && isOutside(compare.right(), ids)) {
      return compare;
    }
    return isInside(compare.right(), ids) && isOutside(compare.left(), ids)
        ? new Expr.Compare(compare.comparison(), compare.right(), compare.left())
        : null;
  }

  private static boolean isInside(Expr operand, BitSet ids) {
    return readsOnly(operand, ids) && readsAny(operand, ids);
  }

  private static boolean isOutside(Expr operand, BitSet ids) {
    return !readsOnly(operand, ids) && !readsAny(operand, ids);
  }
}
