package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.AggregateResults;
import io.forager.scan.internal.function.Element;
import io.forager.scan.internal.function.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Ben-Haim and Tom-Tov's histogram: each value becomes a bin, and the two nearest bins merge. */
final class Histogram {
  /** Hive and Spark choose among equal gaps by chance, from this seed. */
  private static final long SEED = 31_183;

  private record Bin(double center, double height) {}

  private final List<Bin> bins = new ArrayList<>();
  private final Random chance = new Random(SEED);

  private Histogram() {}

  static @Nullable Expr bind(Folds folds, List<Expr> arguments) {
    Exprs exprs = folds.exprs();
    Expr value = arguments.get(0);
    if (!value.type().isNumeric() || !arguments.get(1).type().isIntegral()) {
      return null;
    }
    Expr histogram =
        AggregateResults.step(
            "histogram_numeric",
            type(DataType.DOUBLE),
            Histogram::build,
            folds.state(Fold.Kind.LIST, exprs.coerce(value, DataType.DOUBLE)),
            CollectingAggregates.setting(folds, arguments.get(1)));
    return exprs.cast(histogram, type(value.type()), false);
  }

  private static DataType type(DataType center) {
    return DataType.array(
        DataType.struct(List.of(new Field("x", center), new Field("y", DataType.DOUBLE))));
  }

  private static void build(Row row) {
    if (row.getLong(1) < 2) {
      throw new IllegalArgumentException("a histogram has at least 2 bins");
    }
    Histogram histogram = new Histogram();
    for (Element value : row.array(0)) {
      histogram.add(value.asDouble());
      if (histogram.bins.size() > row.getLong(1)) {
        histogram.mergeNearest();
      }
    }
    row.set(
        histogram.bins.isEmpty()
            ? null
            : histogram.bins.stream()
                .map(bin -> Map.of("x", bin.center, "y", bin.height))
                .toList());
  }

  private void add(double value) {
    Bin bin = new Bin(value, 1);
    int at = Collections.binarySearch(bins, bin, Comparator.comparingDouble(Bin::center));
    if (at < 0) {
      bins.add(-at - 1, bin);
    } else {
      bins.set(at, new Bin(value, bins.get(at).height + 1));
    }
  }

  private void mergeNearest() {
    int nearest = 0;
    int ties = 1;
    for (int i = 1; i < bins.size() - 1; i++) {
      if (gap(i) < gap(nearest)) {
        nearest = i;
        ties = 1;
      } else if (gap(i) == gap(nearest) && chance.nextDouble() <= 1.0 / ++ties) {
        nearest = i;
      }
    }
    Bin right = bins.remove(nearest + 1);
    Bin left = bins.get(nearest);
    double height = left.height + right.height;
    bins.set(
        nearest,
        new Bin(
            left.center * (left.height / height) + right.center / height * right.height, height));
  }

  private double gap(int bin) {
    return bins.get(bin + 1).center - bins.get(bin).center;
  }
}
