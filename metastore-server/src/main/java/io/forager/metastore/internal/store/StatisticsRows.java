package io.forager.metastore.internal.store;

import io.forager.catalog.ColumnSummary;
import io.forager.metastore.internal.model.StoredTable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The column statistics of one table and its partitions. Each engine has its own. */
public final class StatisticsRows {
  /** The partition id of the table's own statistics. */
  public static final long TABLE = 0;

  private static final String DELETE = "DELETE FROM forager_statistics WHERE table_id = ?";

  /** One column of a partition, or of the table. */
  public record Row(long partitionId, ColumnSummary summary) {}

  private final Transaction transaction;
  private final long tableId;

  StatisticsRows(Transaction transaction, long tableId) {
    this.transaction = transaction;
    this.tableId = tableId;
  }

  public List<Row> find(String engine, Collection<Long> partitionIds, Set<String> columns) {
    return transaction
        .sql()
        .queryIn(
            "SELECT partition_id, column_name, definition FROM forager_statistics WHERE table_id = ? AND engine = ? AND partition_id IN (%s) ORDER BY partition_id, column_name",
            partitionIds,
            row ->
                columns.contains(row.getString(2))
                    ? Stream.of(
                        new Row(row.getLong(1), Json.read(row.getString(3), ColumnSummary.class)))
                    : Stream.<Row>empty(),
            tableId,
            engine)
        .stream()
        .flatMap(Function.identity())
        .toList();
  }

  public void put(String engine, List<Row> rows) {
    delete(engine, rows);
    transaction
        .changing()
        .batch(
            "INSERT INTO forager_statistics (table_id, partition_id, engine, column_name, definition) VALUES (?, ?, ?, ?, ?)",
            rows,
            row ->
                List.of(
                    tableId,
                    row.partitionId,
                    engine,
                    row.summary.column(),
                    Json.write(row.summary)));
  }

  public void delete(String engine, List<Row> rows) {
    transaction
        .changing()
        .batch(
            DELETE + " AND partition_id = ? AND engine = ? AND column_name = ?",
            rows,
            row -> List.of(tableId, row.partitionId, engine, row.summary.column()));
  }

  public void deleteColumns(List<String> columns) {
    transaction
        .changing()
        .batch(DELETE + " AND column_name = ?", columns, column -> List.of(tableId, column));
  }

  public void deletePartitions(List<Long> partitionIds) {
    transaction
        .changing()
        .batch(DELETE + " AND partition_id = ?", partitionIds, id -> List.of(tableId, id));
  }

  /** Hands the statistics of these partitions to another table. */
  public void transfer(List<Long> partitionIds, StoredTable target) {
    transaction
        .changing()
        .batch(
            "UPDATE forager_statistics SET table_id = ? WHERE table_id = ? AND partition_id = ?",
            partitionIds,
            id -> List.of(target.id(), tableId, id));
  }

  void deleteAll() {
    transaction.changing().update(DELETE, tableId);
  }
}
