package io.forager.scan.internal.aggregate;

import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.Element;
import io.forager.scan.internal.function.Row;
import io.forager.scan.internal.function.RowFunction;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Aggregates that hold all of a group's values. */
final class CollectingAggregates {
  private CollectingAggregates() {}

  static void declare() {
    declare("collect_list array_agg", "x", "An array of the values that are not NULL.", 1, 1);
    declare("collect_set", "x", "An array of the distinct values that are not NULL.", 1, 1);
    declare(
        "listagg string_agg",
        "s[, separator]",
        "The strings joined, in the order of WITHIN GROUP if that is given.",
        1,
        4);
    declare(
        "mode",
        "x",
        "The most frequent value; of several, the least, or the first in the order of WITHIN GROUP.",
        1,
        3);
    declare(
        "histogram_numeric", "x, bins", "The centers (x) and heights (y) of so many bins.", 2, 2);
    declare("median", "x", "The percentile at 0.5.", 1, 1);
    declare(
        "percentile",
        "x, fraction",
        "The interpolated percentile at a fraction of 0 to 1, or at each of an array of them.",
        2,
        2);
    declare(
        "percentile_cont",
        "fraction",
        "As percentile, of the values that WITHIN GROUP orders.",
        2,
        3);
    declare("percentile_disc", "fraction", "As percentile_cont, but one of the values.", 2, 3);
    declare(
        "percentile_approx approx_percentile",
        "x, fraction[, accuracy]",
        "The least value that has the fraction, or each of an array of them, at or below it. It is exact.",
        2,
        3);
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

  /** An argument that must be the same in all of a group's rows. */
  static Expr setting(Folds folds, Expr argument) {
    if (argument instanceof Expr.Literal) {
      return argument;
    }
    RowFunction check =
        row -> {
          if (!row.element(0).equals(row.element(1))) {
            throw new ForagerException(
                ErrorCode.INVALID_ARGUMENT,
                "An aggregate's fraction or separator must be a constant");
          }
          row.setElement(row.element(0));
        };
    return AggregateResults.step(
        "setting",
        argument.type(),
        check,
        folds.state(Fold.Kind.MIN, argument),
        folds.state(Fold.Kind.MAX, argument));
  }

  private static @Nullable Expr bind(String names, Folds folds, List<Expr> arguments) {
    Expr value = arguments.get(0);
    boolean comparable = value.type().kind() != Kind.MAP;
    return switch (names) {
      case "collect_list array_agg" -> folds.state(Fold.Kind.LIST, value);
      case "collect_set" -> comparable ? folds.state(Fold.Kind.SET, value) : null;
      case "listagg string_agg" -> arguments.size() == 3 ? null : join(folds, arguments);
      case "mode" ->
          comparable
              ? AggregateResults.step(
                  "mode",
                  value.type(),
                  CollectingAggregates::mode,
                  folds.state(Fold.Kind.LIST, value),
                  arguments.size() > 2
                      ? setting(folds, folds.exprs().coerce(arguments.get(2), DataType.BOOLEAN))
                      : Exprs.FALSE)
              : null;
      case "histogram_numeric" -> Histogram.bind(folds, arguments);
      case "median" ->
          Percentiles.ofNumbers(folds, List.of(value, folds.exprs().literal(0.5)), true);
      case "percentile", "percentile_cont" -> Percentiles.ofNumbers(folds, arguments, true);
      case "percentile_disc" -> Percentiles.ofNumbers(folds, arguments, false);
      default -> Percentiles.ofValues(folds, value, arguments.get(1));
    };
  }

  /** WITHIN GROUP adds two arguments: the key, and whether it descends. */
  private static Expr join(Folds folds, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    Expr text = exprs.coerce(arguments.get(0), STRING);
    Expr separator = exprs.literal("");
    if (arguments.size() > 1) {
      separator =
          exprs.call("coalesce", setting(folds, exprs.coerce(arguments.get(1), STRING)), separator);
    }
    Expr parts;
    if (arguments.size() > 2) {
      Expr keyed =
          ChoosingAggregates.unless(
              exprs, exprs.isNull(text), ChoosingAggregates.pair(exprs, arguments.get(2), text));
      Expr ascending =
          exprs.field(exprs.call("sort_array", folds.state(Fold.Kind.LIST, keyed)), "value");
      parts =
          exprs.call(
              "if", setting(folds, arguments.get(3)), exprs.call("reverse", ascending), ascending);
    } else {
      parts = folds.state(Fold.Kind.LIST, text);
    }
    Expr none =
        exprs.compare(Comparison.EQUAL, folds.state(Fold.Kind.COUNT, text), exprs.literal(0L));
    Expr joined =
        ChoosingAggregates.unless(exprs, none, exprs.call("array_join", parts, separator));
    boolean bytes = arguments.get(0).type().equals(DataType.BINARY);
    return bytes ? exprs.cast(joined, DataType.BINARY, false) : joined;
  }

  private static void mode(Row row) {
    Map<Element, Integer> counts = new HashMap<>();
    row.array(0).forEach(value -> counts.merge(value, 1, Integer::sum));
    Comparator<Element> preferred =
        row.getBoolean(1) ? Comparator.naturalOrder() : Comparator.reverseOrder();
    counts.entrySet().stream()
        .max(
            Map.Entry.<Element, Integer>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey(preferred)))
        .ifPresentOrElse(most -> row.setElement(most.getKey()), row::setNull);
  }
}
