package io.forager.spark.internal.write;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.table.PartitionValues;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.spark.internal.read.Predicates;
import java.time.ZoneId;
import java.util.List;
import org.apache.spark.sql.connector.expressions.filter.Predicate;

/** The partitions that an overwrite's condition picks. */
final class PartitionChoice {

  private final Exprs exprs;
  private final Expr condition;

  PartitionChoice(WriteLayout layout, List<Predicate> wanted, ZoneId zone) {

    exprs = new Exprs(zone);
    Predicates predicates = Predicates.onPartitions(layout.partitionColumns(), zone);
    for (Predicate predicate : wanted) {
      if (!predicates.isExact(predicate)) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "Only whole partitions can be overwritten, and " + predicate + " does not pick such");
      }
    }
    condition = exprs.and(predicates.conditions(wanted));
  }

  boolean holds(List<String> values) {
    return exprs
        .fold(
            condition.rewrite(part -> part instanceof Expr.Column key ? value(key, values) : part))
        .equals(Exprs.TRUE);
  }

  private Expr value(Expr.Column key, List<String> values) {
    return new Expr.Literal(
        PartitionValues.parse(values.get(key.index()), key.type(), exprs.zone()), key.type());
  }
}
