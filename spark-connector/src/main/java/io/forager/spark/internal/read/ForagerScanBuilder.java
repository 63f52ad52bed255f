package io.forager.spark.internal.read;

import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.FileSource;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Takes the columns, filters and limit that Spark's optimizer offers. */
public final class ForagerScanBuilder
    implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters, SupportsPushDownLimit {
  private final Connection connection;
  private final Source read;
  private final FileSource shape;
  private final ZoneId zone = Connection.zone();
  private final List<Predicate> pushed = new ArrayList<>();
  private StructType schema;
  private long limit = Long.MAX_VALUE;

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
   * Spark keeps the filters on rows too, which costs little once most rows are gone: it prunes the
   * other side of a join at run time only if it sees a filter on this one.
   */
  @Override
  public Predicate[] pushPredicates(Predicate[] offered) {
    Predicates predicates = new Predicates(shape.columns(), zone);
    List<Predicate> kept = new ArrayList<>();
    for (Predicate predicate : offered) {
      Optional<Expr> condition = predicates.condition(predicate);
      if (condition.isPresent()) {
        pushed.add(predicate);
      }
      if (condition.filter(shape::decidesByPartition).isEmpty() || !predicates.isExact(predicate)) {
        kept.add(predicate);
      }
    }
    return kept.toArray(Predicate[]::new);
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
            schema,
            List.copyOf(pushed),
            limit,
            zone));
  }
}
