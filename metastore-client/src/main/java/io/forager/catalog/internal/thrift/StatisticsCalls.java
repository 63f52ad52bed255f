package io.forager.catalog.internal.thrift;

import io.forager.catalog.ColumnSummary;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.PartitionNames;
import io.forager.shaded.hive.api.ColumnStatistics;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.EnvironmentContext;
import io.forager.shaded.hive.api.PartitionsStatsRequest;
import io.forager.shaded.hive.api.SetPartitionsStatsRequest;
import io.forager.shaded.hive.api.TableStatsRequest;
import io.forager.shaded.thrift.TException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Hive's calls on the statistics of a table and its partitions. */
record StatisticsCalls(MetastoreConnection connection, TableName table) {
  private static final int PARTITIONS_PER_CALL = 500;

  Map<String, List<ColumnSummary>> get(List<String> partitions, List<String> columns)
      throws TException {
    DatabaseName database = table.database();
    Map<String, List<ColumnStatisticsObj>> found;
    if (partitions.equals(List.of(Statistics.TABLE))) {
      TableStatsRequest request = new TableStatsRequest(database.name(), table.name(), columns);
      request.setCatName(database.catalog());
      found =
          Map.of(Statistics.TABLE, connection.get_table_statistics_req(request).getTableStats());
    } else {
      PartitionsStatsRequest request =
          new PartitionsStatsRequest(database.name(), table.name(), columns, partitions);
      request.setCatName(database.catalog());
      found = connection.get_partitions_statistics_req(request).getPartStats();
    }
    Map<String, List<ColumnSummary>> summaries = new TreeMap<>();
    found.forEach(
        (partition, structs) ->
            summaries.put(
                partition,
                structs.stream().map(each -> StatisticsStructs.summary(each, 0)).toList()));
    summaries.values().removeIf(List::isEmpty);
    return summaries;
  }

  void set(Map<String, Statistics> statistics) throws TException {
    String database = ToHive.name(table.database());
    // Without this Hive counts the files again, and marks the row count as stale.
    EnvironmentContext asGiven = new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
    Statistics whole = statistics.get(Statistics.TABLE);
    if (whole != null) {
      Table stored = connection.table(table);
      connection.alter_table_with_environment_context(
          database,
          table.name(),
          ToHive.table(stored.withParameters(whole.recordedIn(stored.parameters()))),
          asGiven);
      setColumns(List.of(Statistics.TABLE), statistics);
      return;
    }
    List<String> names = List.copyOf(statistics.keySet());
    for (int start = 0; start < names.size(); start += PARTITIONS_PER_CALL) {
      List<String> batch =
          names.subList(start, Math.min(names.size(), start + PARTITIONS_PER_CALL));
      Map<List<String>, Statistics> byValues = new HashMap<>();
      batch.forEach(name -> byValues.put(PartitionNames.values(name), statistics.get(name)));
      var partitions = connection.get_partitions_by_names(database, table.name(), batch);
      for (var partition : partitions) {
        partition.setParameters(
            Objects.requireNonNull(byValues.get(partition.getValues()))
                .recordedIn(partition.getParameters()));
      }
      connection.alter_partitions_with_environment_context(
          database, table.name(), partitions, asGiven);
      setColumns(batch, statistics);
    }
  }

  private void setColumns(List<String> partitions, Map<String, Statistics> statistics)
      throws TException {
    List<ColumnStatistics> structs = new ArrayList<>();
    for (String partition : partitions) {
      List<ColumnSummary> columns = Objects.requireNonNull(statistics.get(partition)).columns();
      if (!columns.isEmpty()) {
        structs.add(
            StatisticsStructs.struct(
                table, partition, columns.stream().map(this::portable).toList()));
      }
    }
    if (!structs.isEmpty()) {
      connection.set_aggr_stats_for(new SetPartitionsStatsRequest(structs));
    }
  }

  /** Only Hive 4 has a struct for timestamps, and it stores that as it does the older one. */
  private ColumnSummary portable(ColumnSummary column) {
    return connection.isForager() || column.kind() != ColumnSummary.Kind.TIMESTAMP
        ? column
        : new ColumnSummary(
            column.column(),
            column.typeName(),
            ColumnSummary.Kind.LONG,
            column.analyzedAt(),
            column.counts(),
            column.low(),
            column.high(),
            0,
            0,
            null,
            null);
  }
}
