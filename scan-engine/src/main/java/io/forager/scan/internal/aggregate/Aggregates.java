package io.forager.scan.internal.aggregate;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.aggregate.Fold.Kind;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.IntervalFunctions;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The aggregate functions. */
public final class Aggregates {
  private static final int AVERAGE_EXTRA_DIGITS = 4;
  private static final Map<String, AggregateDeclaration> DECLARED = new TreeMap<>();

  /** The types that a call's arguments must have, and that of its result. */
  public record Signature(List<DataType> argumentTypes, DataType resultType) {}

  static {
    declare(
        "count",
        "[x, ...]",
        "The rows in which no argument is NULL.",
        0,
        Integer.MAX_VALUE,
        Aggregates::count);
    declare(
        "count_if",
        "condition",
        "The rows in which the condition is true.",
        1,
        1,
        (folds, arguments) ->
            folds.state(Kind.COUNT, folds.exprs().caseWhen(arguments, List.of(Exprs.TRUE), null)));
    declare("sum", "x", "The sum.", 1, 1, Aggregates::sum);
    declare("avg mean", "x", "The mean.", 1, 1, Aggregates::average);
    declare(
        "min",
        "x",
        "The least value.",
        1,
        1,
        (folds, arguments) -> folds.state(Kind.MIN, arguments.get(0)));
    declare(
        "max",
        "x",
        "The greatest value.",
        1,
        1,
        (folds, arguments) -> folds.state(Kind.MAX, arguments.get(0)));
    ChoosingAggregates.declare();
    CollectingAggregates.declare();
    Statistics.declare();
    LenientSums.declare();
    declare(
        "bool_and every",
        "condition",
        "Whether all values are true.",
        1,
        1,
        (folds, arguments) -> folds.state(Kind.MIN, folds.exprs().and(arguments)));
    declare(
        "bool_or any some",
        "condition",
        "Whether any value is true.",
        1,
        1,
        (folds, arguments) -> folds.state(Kind.MAX, folds.exprs().and(arguments)));
  }

  private Aggregates() {}

  public static boolean isAggregate(String name) {
    return DECLARED.containsKey(name.toLowerCase(Locale.ROOT));
  }

  /** Every name and alias, in order. */
  public static List<String> names() {
    return List.copyOf(DECLARED.keySet());
  }

  public static AggregateDeclaration get(String name) {
    AggregateDeclaration declaration = DECLARED.get(name.toLowerCase(Locale.ROOT));
    if (declaration == null) {
      throw new ForagerException(ErrorCode.FUNCTION_NOT_FOUND, "No aggregate function " + name);
    }
    return declaration;
  }

  public static Signature signature(String name, List<DataType> argumentTypes) {
    List<Expr> arguments =
        IntStream.range(0, argumentTypes.size())
            .<Expr>mapToObj(i -> new Expr.Column(i, argumentTypes.get(i)))
            .toList();
    return new Signature(
        argumentTypes, new Folds(new Exprs(ZoneOffset.UTC), 0).call(name, arguments, null).type());
  }

  static void declare(
      String names,
      String parameters,
      String description,
      int fewest,
      int most,
      AggregateDeclaration.Binder binder) {
    AggregateDeclaration declaration =
        new AggregateDeclaration(
            List.of(names.split(" ")), parameters, description, fewest, most, binder);
    declaration.names().forEach(name -> DECLARED.put(name, declaration));
  }

  private static Expr count(Folds folds, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    if (arguments.size() == 1) {
      return folds.state(Kind.COUNT, arguments.get(0));
    }
    Expr complete = exprs.not(exprs.or(arguments.stream().map(exprs::isNull).toList()));
    return folds.state(Kind.COUNT, exprs.caseWhen(List.of(complete), List.of(Exprs.TRUE), null));
  }

  static DataType meanType(DataType decimal) {
    return TypeRules.boundedDecimal(
        decimal.precision() + AVERAGE_EXTRA_DIGITS, decimal.scale() + AVERAGE_EXTRA_DIGITS);
  }

  static @Nullable Expr sum(Folds folds, List<Expr> arguments) {
    Expr value = arguments.get(0);
    if (value.type().isInterval()) {
      return IntervalFunctions.ofCount(
          folds.state(Kind.SUM, IntervalFunctions.count(value)), value.type(), false);
    }
    Expr number = folds.exprs().toNumber(arguments.get(0));
    return number == null ? null : folds.state(Kind.SUM, number);
  }

  static @Nullable Expr average(Folds folds, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    if (arguments.get(0).type().isInterval()) {
      return exprs.call("/", requireNonNull(sum(folds, arguments)), count(folds, arguments));
    }
    Expr number =
        arguments.get(0).type().equals(DataType.TIMESTAMP)
            ? exprs.cast(arguments.get(0), DataType.DOUBLE, false)
            : exprs.toNumber(arguments.get(0));
    if (number == null) {
      return null;
    }
    DataType type = number.type();
    Expr count = folds.state(Kind.COUNT, arguments.get(0));
    if (type.isDecimal()) {
      return AggregateResults.decimalMean(
          folds.state(Kind.SUM, number), count, meanType(type), false);
    }
    // A sum of BIGINTs may overflow where their mean does not.
    Expr summed =
        type.kind() == DataType.Kind.BIGINT ? exprs.coerce(number, DataType.DOUBLE) : number;
    return exprs.call("/", folds.state(Kind.SUM, summed), count);
  }
}
