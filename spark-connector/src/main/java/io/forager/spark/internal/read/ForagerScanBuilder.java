package io.forager.spark.internal.read;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.FileSource;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Takes the columns, filters and limit that Spark's optimizer offers. */
public final class ForagerScanBuilder
    implements SupportsPushDownRequiredColumns,
        SupportsPushDownV2Filters,
        SupportsPushDownLimit,
        SupportsPushDownAggregates {
  /** Spark's default threshold, which a hint may also stand for. */
  private static final long LEAST_BROADCAST_BYTES = 10 << 20;

  private final Connection connection;
  private final Source read;
  private final FileSource shape;
  private final ZoneId zone = Connection.zone();
  private final List<Predicate> pushed = new ArrayList<>();
  private StructType schema;
  private long limit = Long.MAX_VALUE;
  private boolean mayAggregate = true;
  private @Nullable PartialAggregation aggregation;

  public ForagerScanBuilder(Connection connection, Source read) {
    this.connection = connection;
    this.read = read;
    shape = connection.inStatement(read::open);
    schema = SparkTypes.toSpark(shape.columns());
  }

  @Override
  public void pruneColumns(StructType required) {
    schema = required;
  }

  /**
   * Spark prunes the other side of a join at run time only if it sees a filter on the side that it
   * broadcasts. So it keeps the filters on the rows of a table that is small enough for that.
   */
  @Override
  public Predicate[] pushPredicates(Predicate[] offered) {
    Predicates predicates = new Predicates(shape.columns(), zone);
    List<Predicate> kept = new ArrayList<>();
    List<Predicate> onRows = new ArrayList<>();
    for (Predicate predicate : offered) {
      Optional<Expr> condition = predicates.condition(predicate);
      if (condition.isPresent()) {
        pushed.add(predicate);
      }
      if (!predicates.isExact(predicate)) {
        kept.add(predicate);
      } else if (condition.filter(shape::decidesByPartition).isEmpty()) {
        onRows.add(predicate);
      }
    }
    if (!onRows.isEmpty() && mayBeBroadcast(predicates.conditions(pushed))) {
      kept.addAll(onRows);
    }
    return kept.toArray(Predicate[]::new);
  }

  private boolean mayBeBroadcast(List<Expr> conditions) {
    return connection.inStatement(query -> read.rows(query, conditions)) * Integer.BYTES
        <= Math.max(LEAST_BROADCAST_BYTES, SQLConf.get().autoBroadcastJoinThreshold());
  }

  /** Spark asks this first, and only here shows its means as such. */
  @Override
  public boolean supportCompletePushDown(Aggregation wanted) {
    mayAggregate &= !PartialAggregation.averagesBigints(wanted, shape.columns(), zone);
    return false;
  }

  @Override
  public boolean pushAggregation(Aggregation wanted) {
    if (mayAggregate) {
      aggregation = PartialAggregation.of(wanted, shape.columns(), zone).orElse(null);
    }
    return aggregation != null;
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.toArray(Predicate[]::new);
  }

  @Override
  public boolean pushLimit(int rows) {
    limit = rows;
    return true;
  }

  @Override
  public Scan build() {
    return new ForagerScan(
        connection,
        read,
        new ScanRequest(
            shape.name(),
            shape.columns(),
            shape.dataColumns(),
            aggregation == null ? schema : SparkTypes.toSpark(aggregation.inputs()),
            List.copyOf(pushed),
            limit,
            aggregation,
            zone));
  }
}
