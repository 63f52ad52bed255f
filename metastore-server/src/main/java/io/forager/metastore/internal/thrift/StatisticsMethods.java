package io.forager.metastore.internal.thrift;

import static io.forager.catalog.Statistics.TABLE;
import static io.forager.metastore.internal.thrift.Arguments.tableName;

import io.forager.catalog.ColumnSummary;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.StatisticsStructs;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.metastore.internal.operations.StatisticsOperations;
import io.forager.shaded.hive.api.AggrStats;
import io.forager.shaded.hive.api.ColumnStatistics;
import io.forager.shaded.hive.api.ColumnStatisticsDesc;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.DeleteColumnStatisticsRequest;
import io.forager.shaded.hive.api.PartitionsStatsRequest;
import io.forager.shaded.hive.api.PartitionsStatsResult;
import io.forager.shaded.hive.api.SetPartitionsStatsRequest;
import io.forager.shaded.hive.api.TableStatsRequest;
import io.forager.shaded.hive.api.TableStatsResult;
import io.forager.shaded.hive.api.ThriftHiveMetastore.delete_column_statistics_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.delete_partition_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.delete_table_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_aggr_stats_for_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_statistics_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_statistics_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.set_aggr_stats_for_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.update_partition_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.update_partition_column_statistics_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.update_table_column_statistics_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.update_table_column_statistics_req_args;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Hive's methods on column statistics. */
final class StatisticsMethods {
  private StatisticsMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        update_table_column_statistics_args.class,
        (session, call) ->
            put(session, new SetPartitionsStatsRequest(List.of(call.getStats_obj()))));
    methods.on(
        update_partition_column_statistics_args.class,
        (session, call) ->
            put(session, new SetPartitionsStatsRequest(List.of(call.getStats_obj()))));
    methods.on(
        update_table_column_statistics_req_args.class,
        (session, call) -> Reply.struct(put(session, call.getReq())));
    methods.on(
        update_partition_column_statistics_req_args.class,
        (session, call) -> Reply.struct(put(session, call.getReq())));
    methods.on(set_aggr_stats_for_args.class, (session, call) -> put(session, call.getRequest()));

    methods.on(
        get_table_column_statistics_args.class,
        (session, call) ->
            one(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                TABLE,
                call.getCol_name()));
    methods.on(
        get_partition_column_statistics_args.class,
        (session, call) ->
            one(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                call.getPart_name(),
                call.getCol_name()));
    methods.on(
        get_table_statistics_req_args.class,
        (session, call) -> {
          TableStatsRequest request = call.getRequest();
          Map<String, List<ColumnSummary>> found =
              get(
                  session,
                  FromHive.tableName(
                      request.getCatName(), request.getDbName(), request.getTblName()),
                  request.getEngine(),
                  List.of(TABLE),
                  request.getColNames());
          return Reply.of(
              new TableStatsResult(
                  StatisticsStructs.structs(found.getOrDefault(TABLE, List.of()))));
        });
    methods.on(
        get_partitions_statistics_req_args.class,
        (session, call) -> {
          Map<String, List<ColumnStatisticsObj>> structs = new LinkedHashMap<>();
          get(session, call.getRequest())
              .forEach(
                  (partition, summaries) ->
                      structs.put(partition, StatisticsStructs.structs(summaries)));
          return Reply.of(new PartitionsStatsResult(structs));
        });
    methods.on(
        get_aggr_stats_for_args.class,
        (session, call) ->
            aggregate(
                get(session, call.getRequest()).values(),
                new HashSet<>(call.getRequest().getColNames()).size()));

    methods.on(
        delete_table_column_statistics_args.class,
        (session, call) ->
            delete(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                call.getEngine(),
                List.of(TABLE),
                optional(call.getCol_name())));
    methods.on(
        delete_partition_column_statistics_args.class,
        (session, call) ->
            delete(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                call.getEngine(),
                List.of(call.getPart_name()),
                optional(call.getCol_name())));
    methods.on(
        delete_column_statistics_req_args.class, (session, call) -> delete(session, call.getReq()));
  }

  private static Reply put(Session session, SetPartitionsStatsRequest request) {
    if (request.getColStats().isEmpty()) {
      return Reply.of(true);
    }
    ColumnStatistics first = request.getColStats().get(0);
    return first.getStatsDesc().isIsTblLevel()
        ? put(session, request, first)
        : Arguments.reporting(
            ErrorCode.INVALID_OBJECT,
            () -> put(session, request, first),
            ErrorCode.TABLE_NOT_FOUND);
  }

  private static Reply put(
      Session session, SetPartitionsStatsRequest request, ColumnStatistics first) {
    TableName name = tableOf(first);
    return session.write(
        name,
        (transaction, table) -> {
          Map<String, List<ColumnSummary>> byPartition = new HashMap<>();
          for (ColumnStatistics statistics : request.getColStats()) {
            ColumnStatisticsDesc subject = statistics.getStatsDesc();
            if (!tableOf(statistics).equals(name)) {
              throw Arguments.invalid("A batch of statistics must belong to one table");
            }
            long time =
                subject.isSetLastAnalyzed() && session.caller().importing()
                    ? subject.getLastAnalyzed()
                    : transaction.seconds();
            List<ColumnSummary> summaries =
                byPartition.computeIfAbsent(
                    subject.isSetPartName() && !subject.isIsTblLevel()
                        ? Arguments.partitionName(table, subject.getPartName())
                        : TABLE,
                    partition -> new ArrayList<>());
            statistics
                .getStatsObj()
                .forEach(column -> summaries.add(StatisticsStructs.summary(column, time)));
          }
          // Both fields default to "hive", so whichever differs from that was meant.
          String engine =
              "hive".equals(request.getEngine()) ? first.getEngine() : request.getEngine();
          new StatisticsOperations(transaction, table, engine)
              .put(byPartition, request.isNeedMerge());
          return Reply.of(true);
        });
  }

  private static TableName tableOf(ColumnStatistics statistics) {
    ColumnStatisticsDesc subject = statistics.getStatsDesc();
    return FromHive.tableName(subject.getCatName(), subject.getDbName(), subject.getTableName());
  }

  private static Map<String, List<ColumnSummary>> get(
      Session session, PartitionsStatsRequest request) {
    return get(
        session,
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName()),
        request.getEngine(),
        request.getPartNames(),
        request.getColNames());
  }

  private static Map<String, List<ColumnSummary>> get(
      Session session,
      TableName name,
      @Nullable String engine,
      List<String> partitions,
      List<String> columns) {
    return session.read(
        name,
        (transaction, table) ->
            new StatisticsOperations(transaction, table, engine).get(partitions, columns));
  }

  private static Reply one(Session session, TableName table, String partition, String column) {
    List<ColumnSummary> found =
        get(session, table, null, List.of(partition), List.of(column)).get(partition);
    if (found == null) {
      throw new ForagerException(
          ErrorCode.OBJECT_NOT_FOUND, "Column " + column + " of " + table + " has no statistics");
    }
    return Reply.of(StatisticsStructs.struct(table, partition, found));
  }

  /** A partition counts as found if it has statistics of every column asked for. */
  private static Reply aggregate(Collection<List<ColumnSummary>> partitions, int columns) {
    Map<String, ColumnSummary> merged = new TreeMap<>();
    partitions.forEach(
        summaries ->
            summaries.forEach(
                summary -> merged.merge(summary.column(), summary, ColumnSummary::merge)));
    return Reply.of(
        new AggrStats(
            StatisticsStructs.structs(List.copyOf(merged.values())),
            partitions.stream().filter(summaries -> summaries.size() == columns).count()));
  }

  private static Reply delete(Session session, DeleteColumnStatisticsRequest request) {
    TableName name =
        FromHive.tableName(request.getCat_name(), request.getDb_name(), request.getTbl_name());
    List<String> partitions =
        session.read(
            name,
            (transaction, table) -> {
              if (request.isTableLevel() || table.definition().partitionKeys().isEmpty()) {
                return List.of(TABLE);
              }
              return request.getPart_namesSize() > 0
                  ? request.getPart_names()
                  : PartitionOperations.readable(transaction, table)
                      .select(Filter.all(), -1, StoredPartition::name);
            });
    return delete(
        session,
        name,
        request.getEngine(),
        partitions,
        request.getCol_namesSize() > 0 ? request.getCol_names() : null);
  }

  private static Reply delete(
      Session session,
      TableName name,
      @Nullable String engine,
      List<String> partitions,
      @Nullable List<String> columns) {
    session.change(
        name,
        (transaction, table) ->
            new StatisticsOperations(transaction, table, engine).delete(partitions, columns));
    return Reply.of(true);
  }

  private static @Nullable List<String> optional(@Nullable String column) {
    return column == null ? null : List.of(column);
  }
}
