package io.forager.spark.internal.read;

import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.spark.internal.Connection;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportPartitioning;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.connector.read.SupportsRuntimeV2Filtering;
import org.apache.spark.sql.connector.read.partitioning.KeyGroupedPartitioning;
import org.apache.spark.sql.connector.read.partitioning.Partitioning;
import org.apache.spark.sql.connector.read.partitioning.UnknownPartitioning;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A scan on the driver: it finds the files, and tells Spark what it knows of them. */
final class ForagerScan
    implements Batch,
        SupportsReportStatistics,
        SupportsReportPartitioning,
        SupportsRuntimeV2Filtering {
  private record Estimate(OptionalLong sizeInBytes, OptionalLong numRows) implements Statistics {}

  private final Connection connection;
  private final Source read;
  private final ScanRequest request;

  /** Parts of a plan may share a scan. Each gives its own filters, and then asks for its tasks. */
  private final Map<Thread, List<Predicate>> runtimeFilters = new HashMap<>();

  private @Nullable Estimate estimate;
  private @Nullable Partitioning partitioning;

  /** Null unless Spark was told of buckets, and then the files that bore them out. */
  private @Nullable Map<FileSplit, Integer> buckets;

  ForagerScan(Connection connection, Source read, ScanRequest request) {
    this.connection = connection;
    this.read = read;
    this.request = request;
  }

  @Override
  public StructType readSchema() {
    return request.outputSchema();
  }

  @Override
  public String description() {
    return "Forager %s, PushedFilters: %s%s%s, ReadSchema: %s"
        .formatted(
            request.table(),
            request.predicates(),
            request.limit() == Long.MAX_VALUE ? "" : ", PushedLimit: " + request.limit(),
            request.aggregation() == null
                ? ""
                : ", PushedAggregation: " + List.of(readSchema().fieldNames()),
            request.schema().catalogString());
  }

  @Override
  public Batch toBatch() {
    return this;
  }

  /** Saying so here spares a listing of the partitions that a join is yet to rule out. */
  @Override
  public ColumnarSupportMode columnarSupportMode() {
    return ColumnarSupportMode.SUPPORTED;
  }

  /** Filters on rows are not counted: Spark broadcasts by this, and too low a guess fails a job. */
  @Override
  public synchronized Statistics estimateStatistics() {
    if (estimate == null) {
      double rows = connection.inStatement(query -> read.rows(query, request.conditions()));
      long rowBytes = Math.max(1, readSchema().defaultSize());
      estimate =
          new Estimate(OptionalLong.of((long) (rows * rowBytes)), OptionalLong.of((long) rows));
    }
    return estimate;
  }

  @Override
  public synchronized Partitioning outputPartitioning() {
    if (partitioning == null) {
      partitioning = connection.inStatement(this::findBuckets);
    }
    return partitioning;
  }

  private Partitioning findBuckets(Query query) {
    FileSource source = read.open(query);
    Buckets declared = source.buckets();
    // Spark knows transforms of one column only.
    if (declared == null
        || request.aggregation() != null
        || declared.columns().size() > 1
        || !request.positions().containsAll(declared.columns())
        || !SQLConf.get().v2BucketingEnabled()) {
      return new UnknownPartitioning(0);
    }
    List<FileSplit> files = query.files(source, request.conditions());
    List<Buckets.Claim> claims = query.provenBuckets(source, files);
    if (claims.isEmpty() || claims.stream().map(Buckets.Claim::hash).distinct().count() > 1) {
      return new UnknownPartitioning(0);
    }
    Map<FileSplit, Integer> proven = new LinkedHashMap<>();
    IntStream.range(0, files.size()).forEach(i -> proven.put(files.get(i), claims.get(i).bucket()));
    buckets = proven;
    Transform transform =
        Expressions.apply(
            new BucketFunction(claims.get(0).hash(), declared.count()).name(),
            Expressions.column(Syntax.quoteName(declared.fields().get(0).name())));
    return new KeyGroupedPartitioning(
        new Transform[] {transform}, Set.copyOf(proven.values()).size());
  }

  @Override
  public NamedReference[] filterAttributes() {
    return request.positions().stream()
        .filter(position -> position >= request.dataColumns() && request.aggregation() == null)
        .map(
            position ->
                Expressions.column(Syntax.quoteName(request.columns().get(position).name())))
        .toArray(NamedReference[]::new);
  }

  @Override
  public synchronized void filter(Predicate[] predicates) {
    runtimeFilters
        .computeIfAbsent(Thread.currentThread(), first -> new ArrayList<>())
        .addAll(List.of(predicates));
  }

  @Override
  public synchronized InputPartition[] planInputPartitions() {
    List<Expr> conditions = new ArrayList<>(request.conditions());
    List<Predicate> late = runtimeFilters.remove(Thread.currentThread());
    if (late != null) {
      conditions.addAll(new Predicates(request.columns(), request.zone()).conditions(late));
    }
    return connection.inStatement(
        query -> {
          Map<FileSplit, Integer> known = buckets;
          FileSource source =
              known == null
                  ? read.open(query)
                  : FileSource.of(
                      query.context(),
                      request.table(),
                      request.columns(),
                      request.dataColumns(),
                      List.copyOf(known.keySet()));
          List<FileSplit> files = query.files(source, conditions);
          Tasks tasks = new Tasks(query, connection, files);
          if (files.isEmpty() && request.aggregation() != null) {
            // Spark sums the tasks' counts, and the sum of none would be NULL.
            return new InputPartition[] {tasks.empty()};
          }
          return (known == null ? tasks.plain() : tasks.byBucket(known))
              .toArray(InputPartition[]::new);
        });
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return new SplitReader.Factory(connection.forExecutors(), request);
  }

  /** Spark reuses the exchange of an equal scan. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ForagerScan scan
        && connection == scan.connection
        && read.equals(scan.read)
        && request.equals(scan.request);
  }

  @Override
  public int hashCode() {
    return Objects.hash(request.table(), request.schema());
  }
}
