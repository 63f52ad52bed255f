package io.forager.scan.internal.aggregate;

import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.DOUBLE;
import static java.util.Objects.requireNonNull;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.Element;
import io.forager.scan.internal.function.Elements;
import io.forager.scan.internal.function.IntervalFunctions;
import io.forager.scan.internal.function.Row;
import io.forager.scan.internal.vector.DoubleVector;
import io.forager.scan.internal.vector.WideDecimalVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Exact percentiles of collected values, at one fraction or at each of an array of them. */
final class Percentiles {
  private Percentiles() {}

  /** Of {@code x, fraction[, descending]}, as a DOUBLE. */
  static @Nullable Expr ofNumbers(Folds folds, List<Expr> arguments, boolean interpolated) {
    Exprs exprs = folds.exprs();
    Expr value = arguments.get(0);
    if (value.type().isInterval()) {
      List<Expr> counted = new ArrayList<>(arguments);
      counted.set(0, IntervalFunctions.count(value));
      Expr counts = requireNonNull(ofNumbers(folds, counted, interpolated));
      return counts.type().isNested()
          ? null
          : IntervalFunctions.ofCount(
              exprs.cast(counts, DataType.BIGINT, false),
              IntervalFunctions.widest(value.type()),
              false);
    }
    Expr number = exprs.toNumber(value);
    if (number == null) {
      return null;
    }
    Expr values = folds.state(Fold.Kind.LIST, exprs.coerce(number, DOUBLE));
    Expr fractions = fractions(folds, arguments.get(1));
    Expr descending =
        arguments.size() > 2
            ? CollectingAggregates.setting(folds, exprs.coerce(arguments.get(2), BOOLEAN))
            : Exprs.FALSE;
    return AggregateResults.step(
        interpolated ? "percentile" : "percentile_disc",
        fractions.type(),
        row -> numbers(row, interpolated),
        values,
        fractions,
        descending);
  }

  /** In the values' own type. */
  static @Nullable Expr ofValues(Folds folds, Expr argument, Expr fraction) {
    Expr value =
        argument.type().isTemporal() || argument.type().isInterval()
            ? argument
            : folds.exprs().toNumber(argument);
    if (value == null) {
      return null;
    }
    Expr fractions = fractions(folds, fraction);
    return AggregateResults.step(
        "percentile_approx",
        fractions.type().isNested() ? DataType.array(value.type()) : value.type(),
        Percentiles::values,
        folds.state(Fold.Kind.LIST, value),
        fractions);
  }

  private static Expr fractions(Folds folds, Expr argument) {
    return CollectingAggregates.setting(
        folds,
        folds
            .exprs()
            .coerce(argument, argument.type().isNested() ? DataType.array(DOUBLE) : DOUBLE));
  }

  private static List<Double> fractions(Row row) {
    List<Double> fractions = new ArrayList<>();
    for (Element given : row.type(1).isNested() ? row.array(1) : List.of(row.element(1))) {
      if (given.isNull() || !(given.asDouble() >= 0 && given.asDouble() <= 1)) {
        throw new IllegalArgumentException("a percentile's fraction must be from 0 to 1");
      }
      fractions.add(given.asDouble());
    }
    return fractions;
  }

  private static int rank(double fraction, int count) {
    return Math.max(0, (int) Math.ceil(fraction * count) - 1);
  }

  private static void numbers(Row row, boolean interpolated) {
    Elements values = row.array(0);
    List<Double> fractions = fractions(row);
    if (values.isEmpty() || fractions.isEmpty()) {
      row.setNull();
      return;
    }
    Selection sorted = select(values);
    int last = values.size() - 1;
    boolean descending = row.getBoolean(2);
    List<Double> results = new ArrayList<>();
    for (double fraction : fractions) {
      double position = interpolated ? fraction * last : rank(fraction, values.size());
      int below = (int) Math.floor(position);
      int above = (int) Math.ceil(position);
      double low = DoubleVector.ofOrderedBits(sorted.at(descending ? last - below : below));
      double high = DoubleVector.ofOrderedBits(sorted.at(descending ? last - above : above));
      results.add(low == high ? low : (above - position) * low + (position - below) * high);
    }
    row.set(row.type(1).isNested() ? results : results.get(0));
  }

  private static void values(Row row) {
    List<Double> fractions = fractions(row);
    Elements values = row.array(0);
    if (values.isEmpty() || fractions.isEmpty()) {
      row.setNull();
      return;
    }
    IntFunction<Element> byRank = byRank(values);
    List<Element> results =
        fractions.stream().map(fraction -> byRank.apply(rank(fraction, values.size()))).toList();
    if (row.type(1).isNested()) {
      row.setArray(results);
    } else {
      row.setElement(results.get(0));
    }
  }

  /** Sorts plain numbers where it can, which is many times faster than sorting elements. */
  private static IntFunction<Element> byRank(Elements values) {
    if (values.get(0).vector() instanceof WideDecimalVector) {
      return values.stream().sorted().toList()::get;
    }
    Selection sorted = select(values);
    return rank -> {
      long wanted = sorted.at(rank);
      return values.stream().filter(value -> key(value) == wanted).findFirst().orElseThrow();
    };
  }

  private static Selection select(Elements values) {
    long[] keys = new long[values.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = key(values.get(i));
    }
    return new Selection(keys);
  }

  private static long key(Element value) {
    return value.vector() instanceof DoubleVector
        ? DoubleVector.orderedBits(value.asDouble())
        : value.asLong();
  }
}
