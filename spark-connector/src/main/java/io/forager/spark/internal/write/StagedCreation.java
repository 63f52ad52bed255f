package io.forager.spark.internal.write;

import io.forager.catalog.Constraint;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.spark.internal.Connection;
import io.forager.spark.internal.SparkTypes;
import io.forager.sql.internal.command.NewTable;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** A table that appears, or takes the place of another, only with all of its rows. */
public final class StagedCreation implements StagedTable, SupportsWrite {
  private final Connection connection;
  private final StructType schema;
  private final List<Constraint> constraints;
  private final RowsWrite write;

  /** {@code statement} declares the table, and {@code schema} has its columns in Spark's order. */
  public StagedCreation(
      Connection connection, String statement, StructType schema, boolean replace) {
    this.connection = connection;
    this.schema = SparkTypes.toSpark(SparkTypes.fromSpark(schema.fields()));
    NewTable declared = connection.inStatement(query -> NewTable.of(compiling(query), statement));
    constraints = declared.constraints();
    write =
        connection.inStatement(
            query -> RowsWrite.creating(query, declared.table(), constraints, replace));
  }

  static Compilation compiling(Query query) {
    return new Compilation(
        new SessionState(query.catalog(), query.context().planning().zone()), query, Map.of());
  }

  @Override
  public String name() {
    return write.files().table().name().toString();
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Set<TableCapability> capabilities() {
    return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return new SupportsTruncate() {
      @Override
      public WriteBuilder truncate() {
        return this;
      }

      @Override
      public Write build() {
        return new Filling(info.schema());
      }
    };
  }

  @Override
  public void commitStagedChanges() {
    try (write) {
      write.commit(false);
    }
  }

  @Override
  public void abortStagedChanges() {
    write.close();
  }

  /** Stages the rows. Spark then commits or aborts the table. */
  private final class Filling extends TaskedWrite {
    Filling(StructType rows) {
      super(connection, write.files().table(), write.layout(), rows);
    }

    @Override
    TableWrite begin() {
      return write.files();
    }

    @Override
    List<Constraint> constraints() {
      return constraints;
    }

    @Override
    Stream<List<String>> existingPartitions() {
      return Stream.empty();
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {
      addFiles(write.files(), messages);
    }

    @Override
    public void abort(WriterCommitMessage[] messages) {}
  }
}
