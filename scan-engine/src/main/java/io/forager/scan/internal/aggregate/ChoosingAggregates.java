package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.Element;
import io.forager.scan.internal.function.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates that give one of their values, or combine their bits. One binder serves all, to start
 * quickly.
 */
final class ChoosingAggregates {
  private ChoosingAggregates() {}

  static void declare() {
    String optional = "x[, ignore_nulls]";
    declare("first first_value", optional, "The first value to arrive.", 1, 2);
    declare("last last_value", optional, "The last value to arrive.", 1, 2);
    declare("any_value", optional, "Any value; one that is not NULL, if there is one.", 1, 2);
    declare(
        "min_by", "x, key[, n]", "The x of a row with the least key, or an array of n such.", 2, 3);
    declare(
        "max_by",
        "x, key[, n]",
        "The x of a row with the greatest key, or an array of n such.",
        2,
        3);
    declare("bit_and", "n", "The bitwise AND.", 1, 1);
    declare("bit_or", "n", "The bitwise OR.", 1, 1);
    declare("bit_xor", "n", "The bitwise XOR.", 1, 1);
  }

  private static void declare(
      String names, String parameters, String description, int fewest, int most) {
    Aggregates.declare(
        names,
        parameters,
        description,
        fewest,
        most,
        (folds, arguments) -> bind(names, folds, arguments));
  }

  /** NULL, which folds ignore, where a condition is true; elsewhere the value. */
  static Expr unless(Exprs exprs, Expr condition, Expr value) {
    return exprs.caseWhen(List.of(condition), List.of(exprs.literal(null)), value);
  }

  static Expr pair(Exprs exprs, Expr key, Expr value) {
    return exprs.call("named_struct", exprs.literal("key"), key, exprs.literal("value"), value);
  }

  private static @Nullable Expr bind(String names, Folds folds, List<Expr> arguments) {
    Expr value = arguments.get(0);
    return switch (names) {
      case "first first_value" -> byArrival(folds, Fold.Kind.FIRST, arguments);
      case "last last_value" -> byArrival(folds, Fold.Kind.LAST, arguments);
      case "any_value" -> folds.state(Fold.Kind.FIRST, value);
      case "min_by" -> byKey(folds, Fold.Kind.MIN, arguments);
      case "max_by" -> byKey(folds, Fold.Kind.MAX, arguments);
      default ->
          value.type().isIntegral()
              ? folds.state(Fold.Kind.valueOf(names.toUpperCase(Locale.ROOT)), value)
              : null;
    };
  }

  /** Inside a struct, a NULL is a value like any other. */
  private static Expr byArrival(Folds folds, Fold.Kind kind, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    Expr value = arguments.get(0);
    Expr wrapped = exprs.call("named_struct", exprs.literal("value"), value);
    if (arguments.size() > 1) {
      wrapped = unless(exprs, exprs.and(List.of(arguments.get(1), exprs.isNull(value))), wrapped);
    }
    return exprs.field(folds.state(kind, wrapped), "value");
  }

  private static @Nullable Expr byKey(Folds folds, Fold.Kind kind, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    Expr key = arguments.get(1);
    if (key.type().kind() == Kind.MAP) {
      return null;
    }
    Expr keyed = unless(exprs, exprs.isNull(key), pair(exprs, key, arguments.get(0)));
    if (arguments.size() == 2) {
      return exprs.field(folds.state(kind, keyed), "value");
    }
    Expr all = folds.state(Fold.Kind.LIST, keyed);
    Expr count = CollectingAggregates.setting(folds, exprs.coerce(arguments.get(2), DataType.INT));
    return exprs.field(
        AggregateResults.step(kind + "_by", all.type(), row -> leading(row, kind), all, count),
        "value");
  }

  private static void leading(Row row, Fold.Kind kind) {
    if (row.getInt(1) < 1) {
      throw new IllegalArgumentException("n must be at least 1");
    }
    Comparator<Element> byKey = Comparator.comparing(pair -> pair.field(0));
    if (row.array(0).isEmpty()) {
      row.setNull();
    } else {
      row.setArray(
          row.array(0).stream()
              .sorted(kind == Fold.Kind.MIN ? byKey : byKey.reversed())
              .limit(row.getInt(1))
              .toList());
    }
  }
}
