package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.SampleContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds TABLESAMPLE. */
final class Samples {
  private Samples() {}

  static From apply(
      Context context, From from, @Nullable SampleContext sample, @Nullable Table table) {
    if (sample == null) {
      return from;
    }
    Node rows =
        sample.ROWS() != null
            ? new Node.Limit(from.node(), 0, Syntax.integer(sample.amount))
            : context
                .builder(from.node())
                .filter(
                    Syntax.at(sample.start, () -> condition(from.binder(context), sample, table)))
                .node();
    return new From(rows, from.entries());
  }

  private static Expr condition(
      ExpressionBinder binder, SampleContext sample, @Nullable Table table) {
    Exprs exprs = binder.context().exprs();
    if (sample.PERCENT() != null) {
      double percent = Double.parseDouble(sample.amount.getText().replaceAll("[a-zA-Z]+$", ""));
      if (percent > 100) {
        throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "A sample is at most 100 percent");
      }
      return random(exprs, sample, percent / 100);
    }
    int bucket = Syntax.integer(sample.bucket);
    int count = Syntax.integer(sample.count);
    if (bucket < 1 || bucket > count) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "The buckets are 1 to " + count);
    }
    List<Expr> keys = new ArrayList<>();
    if (sample.expressions() != null) {
      sample.expressions().expression().forEach(key -> keys.add(binder.scalar(key, "a sample")));
    } else if (table != null) {
      for (String key : table.layout().bucketing().columns()) {
        keys.addAll(Stream.ofNullable(binder.find(List.of(key))).toList());
      }
    }
    if (keys.isEmpty()) {
      return random(exprs, sample, (double) bucket / count);
    }
    if (!keys.stream().allMatch(Expr::isDeterministic)) {
      return random(exprs, sample, 1.0 / count);
    }
    if (!keys.stream().map(Expr::type).allMatch(BucketHash::supports)) {
      throw Syntax.unsupported(sample, "Sampling by keys other than integers, dates and strings");
    }
    BucketHash hash = table == null ? BucketHash.HIVE_1 : BucketHash.ofHive(table);
    return exprs.compare(Comparison.EQUAL, hash.call(keys, count), exprs.literal(bucket - 1));
  }

  private static Expr random(Exprs exprs, SampleContext sample, double share) {
    List<Expr> seed =
        sample.seed == null ? List.of() : List.of(exprs.literal(Syntax.integer(sample.seed)));
    return exprs.compare(Comparison.LESS, exprs.call("rand", seed), exprs.literal(share));
  }
}
