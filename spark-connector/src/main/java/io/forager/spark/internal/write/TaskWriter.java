package io.forager.spark.internal.write;

import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.scan.internal.commit.StagedFile;
import io.forager.scan.internal.commit.Staging;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.format.parquet.write.WritableParquet;
import io.forager.scan.internal.pipeline.Execution;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.pipeline.Workers;
import io.forager.scan.internal.table.Format;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.write.Feed;
import io.forager.scan.internal.write.RowCheck;
import io.forager.spark.internal.ExecutorEngine;
import io.forager.spark.internal.FileTokens;
import io.forager.spark.internal.SparkTypes;
import io.forager.spark.internal.vector.RowVectors;
import io.forager.sql.internal.bind.InsertBinder;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** Stages the files of one attempt of a task. Those of a failed one go with the staging folder. */
final class TaskWriter implements DataWriter<InternalRow> {
  record Staged(List<StagedFile> files) implements WriterCommitMessage {}

  /**
   * What all tasks of a write share.
   *
   * @param rows the table's columns, in the order in which Spark gives them
   * @param partitions those whose values are not spelled as new ones would be
   */
  record Factory(
      ExecutorEngine engine,
      FileTokens tokens,
      Table table,
      Staging staging,
      StructType rows,
      List<Constraint> constraints,
      List<List<String>> partitions,
      ZoneId zone)
      implements DataWriterFactory {
    @Override
    public DataWriter<InternalRow> createWriter(int partition, long attempt) {
      tokens.install();
      try (Query query = engine.newQuery(zone)) {
        return new TaskWriter(this, query, attempt);
      }
    }

    @Override
    public String toString() {
      return "Writers of " + table.name();
    }
  }

  /** Tasks that write take this part of their executor's heap between them. */
  private static final int HEAP_SHARE = 4;

  private final List<StagedFile> files = new ArrayList<>();
  private final RowVectors vectors;
  private final int[] positions;
  private final List<DataType> types;
  private final Execution execution;
  private final Feed feed;

  private TaskWriter(Factory write, Query query, long attempt) {
    WriteLayout inSession = layout(write.table, query, write.zone);
    boolean instants = storesInstants(write, inSession);
    // With UTC for a zone, the engine's wall-clock times are instants, and nothing is lost.
    ZoneId zone = instants ? ZoneOffset.UTC : write.zone;
    WriteLayout layout = instants ? layout(withInstants(write.table), query, zone) : inSession;
    List<Field> given = SparkTypes.fromSpark(write.rows.fields());
    vectors =
        new RowVectors(
            write.rows,
            column ->
                Field.indexOf(layout.dataColumns(), given.get(column).name()) < 0
                    ? write.zone
                    : zone);
    positions =
        layout.columns().stream().mapToInt(column -> Field.indexOf(given, column.name())).toArray();
    types = IntStream.of(positions).mapToObj(position -> given.get(position).type()).toList();
    List<RowCheck> checks =
        RowCheck.of(
            write.table.name(),
            layout.columns(),
            write.constraints,
            check -> InsertBinder.check(StagedCreation.compiling(query), check, layout.columns()));
    execution = new Execution(new Workers(1), budget(), zone);
    FolderStores stores = query.folders();
    feed =
        Feed.staging(
            execution,
            write.table.name(),
            layout,
            write.staging.writeId() + "-" + attempt,
            write::partitions,
            checks,
            (values, name) -> write.staging.create(stores, values, name, files::add));
  }

  /** The driver has checked the caller's right to any schema file. */
  private static WriteLayout layout(Table table, Query query, ZoneId zone) {
    return WriteLayout.of(table, query.files(), schemaFile -> {}, zone);
  }

  /** As Spark's own writer does, unless a column or a constraint is about wall-clock times. */
  private static boolean storesInstants(Factory write, WriteLayout layout) {
    Format format = layout.reading().format();
    return (format == Format.PARQUET || (format == Format.AVRO && layout.sparkSource()))
        && write.table.parameters().values().stream()
            .noneMatch(text -> text.contains("timestamp_ntz"))
        && write.constraints.stream().noneMatch(each -> each.kind() == Constraint.Kind.CHECK);
  }

  private static Table withInstants(Table table) {
    Map<String, String> parameters = new HashMap<>(table.parameters());
    parameters.put(WritableParquet.INSTANTS, "true");
    return table.withParameters(parameters);
  }

  private static MemoryBudget budget() {
    Runtime runtime = Runtime.getRuntime();
    int tasks = SparkEnv.get().conf().getInt("spark.executor.cores", runtime.availableProcessors());
    return new MemoryBudget(
        runtime.maxMemory() / HEAP_SHARE / tasks, Path.of(System.getProperty("java.io.tmpdir")));
  }

  @Override
  public void write(InternalRow row) {
    if (vectors.add(row)) {
      flush();
    }
  }

  private void flush() {
    Batch batch = vectors.take();
    feed.add(
        types,
        new Batch(
            IntStream.of(positions).mapToObj(batch::column).toArray(Vector[]::new), batch.size()));
  }

  @Override
  public WriterCommitMessage commit() {
    if (!vectors.isEmpty()) {
      flush();
    }
    feed.finish();
    return new Staged(files);
  }

  @Override
  public void abort() {}

  @Override
  public void close() {
    try (execution) {
      feed.close();
    }
  }
}
