package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.tableName;
import static io.forager.metastore.internal.thrift.PartitionQuery.byFilter;

import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.KeyType;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.filter.FilterKey;
import io.forager.metastore.internal.filter.FilterParser;
import io.forager.metastore.internal.filter.HiveExpression;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.shaded.hive.api.GetPartitionsByFilterRequest;
import io.forager.shaded.hive.api.GetPartitionsFilterSpec;
import io.forager.shaded.hive.api.GetPartitionsRequest;
import io.forager.shaded.hive.api.PartitionValuesRequest;
import io.forager.shaded.hive.api.PartitionsByExprRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_num_partitions_by_filter_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_part_specs_by_filter_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_names_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_values_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_by_expr_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_by_filter_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_by_filter_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_spec_by_expr_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_with_specs_args;
import io.forager.shaded.thrift.protocol.TType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Hive's methods that select partitions by a filter string or a serialized expression. */
final class PartitionFilterMethods {
  private PartitionFilterMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        get_partitions_by_filter_args.class,
        (session, call) ->
            byFilter(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getFilter(),
                    call.getMax_parts())
                .partitions());
    methods.on(
        get_partitions_by_filter_req_args.class,
        (session, call) -> {
          GetPartitionsByFilterRequest request = call.getReq();
          return byFilter(
                  session,
                  FromHive.tableName(
                      request.getCatName(), request.getDbName(), request.getTblName()),
                  request.getFilter(),
                  request.getMaxParts())
              .partitions();
        });
    methods.on(
        get_part_specs_by_filter_args.class,
        (session, call) ->
            byFilter(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getFilter(),
                    call.getMax_parts())
                .specs());
    methods.on(
        get_num_partitions_by_filter_args.class,
        (session, call) ->
            byFilter(
                    session, tableName(call.getDb_name(), call.getTbl_name()), call.getFilter(), -1)
                .count());
    methods.on(
        get_partitions_by_expr_args.class,
        (session, call) -> byExpression(session, call.getReq(), PartitionReplies::list));
    methods.on(
        get_partitions_spec_by_expr_args.class,
        (session, call) -> byExpression(session, call.getReq(), PartitionReplies::specs));
    methods.on(
        get_partition_names_req_args.class,
        (session, call) -> orderedNames(session, call.getReq()));
    methods.on(
        get_partition_values_args.class, (session, call) -> values(session, call.getRequest()));
    methods.on(
        get_partitions_with_specs_args.class,
        (session, call) -> withSpecs(session, call.getRequest()));
  }

  /** Of an expression that is not fully understood, gives a superset and says so. */
  private static Reply byExpression(
      Session session,
      PartitionsByExprRequest request,
      BiFunction<PartitionReplies, List<StoredPartition>, Reply> form) {
    TableName table =
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName());
    return session.read(
        table,
        (transaction, stored) -> {
          HiveExpression expression = HiveExpression.decode(request.getExpr(), stored.definition());
          List<StoredPartition> partitions =
              PartitionOperations.readable(transaction, stored)
                  .select(expression.filter(), expression.exact() ? request.getMaxParts() : -1);
          return Reply.struct(
              form.apply(new PartitionReplies(session, table), partitions),
              Reply.of(!expression.exact()));
        });
  }

  /** Hive sends a single byte of -1 for no expression, and an order such as {@code 1,0:+-}. */
  private static Reply orderedNames(Session session, PartitionsByExprRequest request) {
    return Reply.strings(
        session.read(
            FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName()),
            (transaction, stored) -> {
              Filter filter =
                  request.getExpr().length <= 1
                      ? Filter.all()
                      : HiveExpression.decode(request.getExpr(), stored.definition()).exactFilter();
              List<StoredPartition> partitions =
                  PartitionOperations.readable(transaction, stored).select(filter, -1);
              if (request.isSetOrder() && !request.getOrder().isEmpty()) {
                String[] parts = request.getOrder().split(":", -1);
                String[] positions = parts[0].split(",", -1);
                // Sorting is stable, so the last key goes first.
                for (int i = positions.length - 1; i >= 0; i--) {
                  Comparator<StoredPartition> ascending =
                      byKey(stored.definition(), Integer.parseInt(positions[i]));
                  partitions.sort(parts[1].charAt(i) == '-' ? ascending.reversed() : ascending);
                }
              }
              return limit(partitions.stream(), request.getMaxParts())
                  .map(StoredPartition::name)
                  .toList();
            }));
  }

  private static Reply values(Session session, PartitionValuesRequest request) {
    List<List<String>> rows =
        session.read(
            FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName()),
            (transaction, stored) -> {
              Function<String, FilterKey> keys = FilterKey.of(stored.definition());
              List<Integer> positions =
                  request.getPartitionKeys().stream()
                      .map(key -> keys.apply(key.getName()).position())
                      .toList();
              List<List<String>> all =
                  PartitionOperations.readable(transaction, stored)
                      .select(
                          FilterParser.parse(request.getFilter(), keys),
                          -1,
                          partition -> positions.stream().map(partition.values()::get).toList());
              if (!request.isAscending()) {
                Collections.reverse(all);
              }
              return limit(
                      request.isApplyDistinct() ? all.stream().distinct() : all.stream(),
                      request.getMaxParts() > 0 ? request.getMaxParts() : -1)
                  .toList();
            });
    return Reply.struct(
        Reply.list(
            TType.STRUCT, rows, (out, row) -> Reply.struct(Reply.strings(row)).body().write(out)));
  }

  /** Every field is sent, whichever the projection asks for. */
  private static Reply withSpecs(Session session, GetPartitionsRequest request) {
    TableName table =
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName());
    GetPartitionsFilterSpec spec = request.getFilterSpec();
    if (spec == null || !spec.isSetFilterMode()) {
      return Reply.struct(PartitionQuery.all(session, table, -1).specs());
    }
    List<String> filters = FromHive.list(spec.getFilters());
    return Reply.struct(
        switch (spec.getFilterMode()) {
          case BY_NAMES ->
              new PartitionReplies(session, table)
                  .specs(
                      session.read(
                          table,
                          (transaction, stored) ->
                              List.copyOf(
                                  PartitionOperations.readable(transaction, stored)
                                      .find(filters)
                                      .values())));
          case BY_VALUES -> PartitionQuery.byValues(session, table, filters, -1).specs();
          case BY_EXPR ->
              byFilter(
                      session,
                      table,
                      filters.stream()
                          .map(filter -> "(" + filter + ")")
                          .collect(Collectors.joining(" and ")),
                      -1)
                  .specs();
        });
  }

  private static Comparator<StoredPartition> byKey(Table table, int position) {
    KeyType type = KeyType.of(table.partitionKeys().get(position));
    return Comparator.comparing(
        partition -> type.parse(partition.values().get(position)),
        Comparator.nullsLast(KeyType.Value::compare));
  }

  private static <T> Stream<T> limit(Stream<T> all, long limit) {
    return limit < 0 ? all : all.limit(limit);
  }
}
