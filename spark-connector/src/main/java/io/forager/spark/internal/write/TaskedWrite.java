package io.forager.spark.internal.write;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.commit.StagedFile;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.scan.internal.table.Buckets;
import io.forager.scan.internal.table.PartitionValues;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.FileTokens;
import io.forager.spark.internal.read.BucketFunction;
import io.forager.sql.internal.syntax.Syntax;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.distributions.Distribution;
import org.apache.spark.sql.connector.distributions.Distributions;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.RequiresDistributionAndOrdering;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/**
 * The driver's side of a write. Each attempt of a task stages files of its own, and Spark reports
 * one attempt of each, so the files of those that failed or came second are never seen.
 */
abstract class TaskedWrite implements RequiresDistributionAndOrdering, BatchWrite {
  private final Connection connection;
  private final Table table;
  private final WriteLayout layout;
  private final StructType rows;
  private final ZoneId zone = Connection.zone();

  TaskedWrite(Connection connection, Table table, WriteLayout layout, StructType rows) {
    this.connection = connection;
    this.table = table;
    this.layout = layout;
    this.rows = rows;
  }

  /** Not called for a plan that is only explained. */
  abstract TableWrite begin();

  abstract List<Constraint> constraints();

  abstract Stream<List<String>> existingPartitions();

  /** Returns the partitions that got rows. */
  static Set<List<String>> addFiles(TableWrite write, WriterCommitMessage[] messages) {
    Set<List<String>> partitions = new HashSet<>();
    for (WriterCommitMessage message : messages) {
      for (StagedFile file : ((TaskWriter.Staged) message).files()) {
        write.add(file);
        partitions.add(file.partitionValues());
      }
    }
    return partitions;
  }

  @Override
  public final String description() {
    return "Forager " + table.name();
  }

  @Override
  public final BatchWrite toBatch() {
    return this;
  }

  /** Each bucket comes to one task, and so is one file. */
  @Override
  public final Distribution requiredDistribution() {
    Buckets buckets = layout.buckets();
    if (buckets == null
        || !buckets.fields().stream().map(Field::type).allMatch(BucketHash::supports)) {
      return Distributions.unspecified();
    }
    BucketHash hash = layout.sparkSource() ? BucketHash.SPARK : buckets.hiveHash();
    Expression bucket =
        Expressions.apply(
            new BucketFunction(hash, buckets.count()).name(),
            references(buckets.fields()).toArray(Expression[]::new));
    return Distributions.clustered(
        Stream.concat(references(layout.partitionColumns()), Stream.of(bucket))
            .toArray(Expression[]::new));
  }

  private static Stream<Expression> references(List<Field> columns) {
    return columns.stream().map(column -> Expressions.column(Syntax.quoteName(column.name())));
  }

  /** The engine sorts a bucket's rows itself. */
  @Override
  public final SortOrder[] requiredOrdering() {
    return new SortOrder[0];
  }

  @Override
  public final DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo tasks) {
    List<Constraint> checked = constraints().stream().filter(RowsWrite::restrictsRows).toList();
    List<List<String>> oddlySpelled =
        layout.partitionColumns().stream().allMatch(key -> key.type().equals(DataType.STRING))
            ? List.of()
            : existingPartitions().filter(this::isOddlySpelled).toList();
    FileTokens tokens = connection.tokensFor(Stream.of(requireNonNull(table.location())));
    TableWrite write = begin();
    return new TaskWriter.Factory(
        connection.forExecutors(),
        tokens,
        write.table(),
        write.staging(),
        rows,
        checked,
        oddlySpelled,
        zone);
  }

  /** Such as month=01, which rows of month 1 must join. */
  private boolean isOddlySpelled(List<String> values) {
    return IntStream.range(0, values.size())
        .anyMatch(
            i -> {
              DataType type = layout.partitionColumns().get(i).type();
              Object value = PartitionValues.parse(values.get(i), type, zone);
              return !PartitionValues.spell(value, type).equals(values.get(i));
            });
  }
}
