package io.forager.spark.internal.write;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.spark.internal.Connection;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.write.SupportsDynamicOverwrite;
import org.apache.spark.sql.connector.write.SupportsOverwriteV2;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Learns which rows a write to an existing table replaces. */
public final class ForagerWriteBuilder implements SupportsOverwriteV2, SupportsDynamicOverwrite {
  private final Connection connection;
  private final Table table;
  private final StructType rows;
  private final WriteLayout layout;
  private BiConsumer<TableWrite, Set<List<String>>> commit = (write, written) -> write.append();

  public ForagerWriteBuilder(Connection connection, Table table, StructType rows) {
    this.connection = connection;
    this.table = table;
    this.rows = rows;
    layout = connection.inStatement(query -> RowsWrite.layout(query, table));
  }

  @Override
  public WriteBuilder truncate() {
    commit = (write, written) -> write.overwriteAll();
    return this;
  }

  @Override
  public WriteBuilder overwriteDynamicPartitions() {
    commit = (write, written) -> write.overwrite(List.of());
    return this;
  }

  @Override
  public WriteBuilder overwrite(Predicate[] predicates) {
    PartitionChoice chosen = new PartitionChoice(layout, List.of(predicates), Connection.zone());
    commit =
        (write, written) -> {
          // Spark would add such rows to their partitions, but a commit replaces all or none.
          for (List<String> values : written) {
            if (!chosen.holds(values)) {
              throw new ForagerException(
                  ErrorCode.INVALID_ARGUMENT,
                  "The rows for partition %s are outside those that are to be overwritten, %s"
                      .formatted(values, List.of(predicates)));
            }
          }
          write.overwrite(partitions().filter(chosen::holds).toList());
        };
    return this;
  }

  @Override
  public Write build() {
    return new TaskedWrite(connection, table, layout, rows) {
      private @Nullable TableWrite write;

      @Override
      TableWrite begin() {
        write = connection.inStatement(query -> query.writes().begin(table));
        return write;
      }

      @Override
      List<Constraint> constraints() {
        return connection.catalog().constraints(table.name());
      }

      @Override
      Stream<List<String>> existingPartitions() {
        return partitions();
      }

      @Override
      public void commit(WriterCommitMessage[] messages) {
        try (TableWrite begun = requireNonNull(write)) {
          commit.accept(begun, addFiles(begun, messages));
        }
      }

      @Override
      public void abort(WriterCommitMessage[] messages) {
        requireNonNull(write).close();
      }
    };
  }

  private Stream<List<String>> partitions() {
    return connection.catalog().partitionNames(table.name()).stream().map(PartitionNames::values);
  }
}
