package io.forager.metastore.internal.operations;

import static io.forager.catalog.Statistics.TABLE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Column;
import io.forager.catalog.ColumnSummary;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.StatisticsRows;
import io.forager.metastore.internal.store.StatisticsRows.Row;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations on the column statistics that one engine keeps for one table. */
public final class StatisticsOperations {

  private static final int MAX_COLUMN_NAME = 512;

  private final Transaction transaction;
  private final StoredTable table;
  private final String engine;

  /** Clients before Hive 4 name no engine. */
  public StatisticsOperations(Transaction transaction, StoredTable table, @Nullable String engine) {
    this.transaction = transaction;
    this.table = table;
    this.engine = requireNonNullElse(engine, "hive");
    Rules.checkName("engine", this.engine, Rules.MAX_NAME);
  }

  /** Stores counts and Hive's column statistics, by partition name. */
  public static void set(
      Transaction transaction, StoredTable table, Map<String, Statistics> statistics) {
    requireWrite(transaction, table, statistics.keySet());
    Statistics whole = statistics.get(TABLE);
    if (whole != null) {
      TableAlteration.setParameters(
          transaction, table, whole.recordedIn(table.definition().parameters()));
    } else {
      List<StoredPartition> before =
          PartitionOperations.get(transaction, table, List.copyOf(statistics.keySet()));
      List<StoredPartition> after = new ArrayList<>();
      for (StoredPartition partition : before) {
        Statistics counts = requireNonNull(statistics.get(partition.name()));
        after.add(partition.withParameters(Map.copyOf(counts.recordedIn(partition.parameters()))));
      }
      PartitionOperations.store(transaction, table, before, after);
    }
    Map<String, List<ColumnSummary>> columns = new HashMap<>();
    statistics.forEach((partition, each) -> columns.put(partition, each.columns()));
    new StatisticsOperations(transaction, TableOperations.get(transaction, table.name()), null)
        .store(columns, false);
  }

  private static void requireWrite(
      Transaction transaction, StoredTable table, Collection<String> partitions) {
    new TableAccess(transaction, table)
        .requireStatistics(
            "SET_STATISTICS",
            partitions.stream()
                .map(name -> name.equals(TABLE) ? List.<String>of() : PartitionNames.values(name))
                .toList());
  }

  /**
   * By partition name, for those that have statistics of any of the columns; null means all
   * columns.
   */
  public Map<String, List<ColumnSummary>> get(
      Collection<String> partitions, @Nullable List<String> columns) {
    if (Policies.protect(table.definition())) {
      return Map.of();
    }
    Map<Long, String> names = new HashMap<>();
    ids(partitions).forEach((name, id) -> names.put(id, name));
    Map<String, List<ColumnSummary>> found = new TreeMap<>();
    for (Row row :
        transaction.statistics(table).find(engine, names.keySet(), columnNames(columns))) {
      found
          .computeIfAbsent(requireNonNull(names.get(row.partitionId())), name -> new ArrayList<>())
          .add(row.summary());
    }
    return found;
  }

  /**
   * Stores statistics by partition name. With {@code merge}, they are of rows added to those
   * counted.
   */
  public void put(Map<String, List<ColumnSummary>> statistics, boolean merge) {
    requireWrite(transaction, table, statistics.keySet());
    store(statistics, merge);
  }

  private void store(Map<String, List<ColumnSummary>> statistics, boolean merge) {
    Map<String, Long> ids = ids(statistics.keySet());
    Set<String> given =
        statistics.values().stream()
            .flatMap(List::stream)
            .map(ColumnSummary::column)
            .collect(Collectors.toSet());
    for (String partition : statistics.keySet()) {
      if (!ids.containsKey(partition)) {
        throw Failures.missingPartition(table.name(), partition);
      }
    }
    Set<String> known = columnNames(null);
    for (String column : given) {
      // Partitions have columns of their own, and a table whose SerDe knows them may have none
      // stored.
      if (statistics.containsKey(TABLE)
          && !known.contains(column)
          && !table.definition().layout().columns().isEmpty()) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, "Table " + table.name() + " has no column " + column);
      }
      if (column.length() > MAX_COLUMN_NAME) {
        throw new ForagerException(
            ErrorCode.LIMIT_EXCEEDED,
            "Statistics need column names of at most " + MAX_COLUMN_NAME + " characters");
      }
    }
    Map<String, List<ColumnSummary>> present =
        merge ? get(statistics.keySet(), List.copyOf(given)) : Map.of();
    List<Row> rows = new ArrayList<>();
    statistics.forEach(
        (partition, summaries) -> {
          Map<String, ColumnSummary> byColumn = new HashMap<>();
          summaries.forEach(summary -> byColumn.put(summary.column(), summary));
          present
              .getOrDefault(partition, List.of())
              .forEach(
                  old ->
                      byColumn.computeIfPresent(old.column(), (column, newer) -> old.merge(newer)));
          byColumn
              .values()
              .forEach(summary -> rows.add(new Row(requireNonNull(ids.get(partition)), summary)));
        });
    transaction.statistics(table).put(engine, rows);
    markCurrent(rows, ids);
  }

  /** Null means all columns. */
  public void delete(Collection<String> partitions, @Nullable List<String> columns) {
    requireWrite(transaction, table, partitions);
    List<Row> rows =
        transaction.statistics(table).find(engine, ids(partitions).values(), columnNames(columns));
    transaction.statistics(table).delete(engine, rows);
  }

  /** Of those that the caller may read. The table's own statistics sum up all of its partitions. */
  private Map<String, Long> ids(Collection<String> partitions) {
    TableAccess access = new TableAccess(transaction, table);
    Map<String, Long> ids = new HashMap<>();
    if (partitions.contains(TABLE) && access.readsAll()) {
      ids.put(TABLE, StatisticsRows.TABLE);
    }
    access
        .partitions()
        .find(partitions)
        .forEach((name, partition) -> ids.put(name, partition.id()));
    return ids;
  }

  private Set<String> columnNames(@Nullable List<String> columns) {
    Stream<String> names =
        columns == null
            ? Rules.allColumns(table.definition()).stream().map(Column::name)
            : columns.stream();
    return names.map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
  }

  /** Hive uses only the statistics that a parameter marks as current. */
  private void markCurrent(List<Row> rows, Map<String, Long> ids) {
    Map<Long, List<String>> columns =
        rows.stream()
            .collect(
                Collectors.groupingBy(
                    Row::partitionId,
                    Collectors.mapping(row -> row.summary().column(), Collectors.toList())));
    Table definition = table.definition();
    Map<String, String> parameters =
        BasicStatistics.markColumns(
            definition.parameters(), columns.getOrDefault(StatisticsRows.TABLE, List.of()), true);
    if (!parameters.equals(definition.parameters())) {
      TableAlteration.setParameters(transaction, table, parameters);
    }
    List<StoredPartition> before = new ArrayList<>();
    List<StoredPartition> after = new ArrayList<>();
    for (StoredPartition partition : transaction.partitions(table).find(ids.keySet()).values()) {
      Map<String, String> marked =
          BasicStatistics.markColumns(
              partition.parameters(), columns.getOrDefault(partition.id(), List.of()), true);
      if (!marked.equals(partition.parameters())) {
        before.add(partition);
        after.add(partition.withParameters(marked));
      }
    }
    PartitionOperations.store(transaction, table, before, after);
  }
}
