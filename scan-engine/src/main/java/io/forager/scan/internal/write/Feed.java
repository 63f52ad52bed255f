package io.forager.scan.internal.write;

import io.forager.catalog.DataType;
import io.forager.catalog.TableName;
import io.forager.scan.internal.commit.StagingStream;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes batches on the caller's thread. They may differ in their types. */
public final class Feed implements AutoCloseable {
  private final WriteOperator operator;
  private final List<RowCheck> checks;
  private final Map<List<DataType>, Consumer<Batch>> sinks = new HashMap<>();

  Feed(WriteOperator operator, List<RowCheck> checks) {
    this.operator = operator;
    this.checks = checks;
  }

  /**
   * Stages files for a write that another process commits.
   *
   * @param fileId what the files' names contain: the write's id, and what tells this feed from
   *     others
   * @param existingPartitions their values, so that new rows keep to their spelling
   * @param files makes a file of a partition, with a name
   */
  public static Feed staging(
      Execution execution,
      TableName table,
      WriteLayout layout,
      String fileId,
      Supplier<List<List<String>>> existingPartitions,
      List<RowCheck> checks,
      BiFunction<List<String>, String, StagingStream> files) {
    PartitionSpelling partitions =
        new PartitionSpelling(
            layout.partitionColumns(), Map.of(), existingPartitions, execution.zone());
    return new Feed(
        new WriteOperator(
            execution, layout, new TableFiles(table, layout, partitions, fileId, files)),
        checks);
  }

  /** The batch has a column for each of the table's. */
  public void add(List<DataType> types, Batch batch) {
    sinks.computeIfAbsent(types, given -> operator.newSink(given, checks)).accept(batch);
  }

  /** Ends all files, and returns the count of rows. */
  public long finish() {
    return operator.finish();
  }

  @Override
  public void close() {
    operator.close();
  }
}
