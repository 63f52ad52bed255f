package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.disposal;
import static io.forager.metastore.internal.thrift.Arguments.tableName;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.metastore.internal.filter.HiveExpression;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.DataOperations;
import io.forager.metastore.internal.operations.Disposal;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.Transaction;
import io.forager.shaded.hive.api.DropPartitionRequest;
import io.forager.shaded.hive.api.DropPartitionsExpr;
import io.forager.shaded.hive.api.DropPartitionsRequest;
import io.forager.shaded.hive.api.RequestPartsSpec;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partition_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partition_by_name_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partition_by_name_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partition_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partition_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_partitions_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.exchange_partition_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.exchange_partitions_args;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Hive's methods that take partitions from a table. */
final class PartitionDropMethods {
  private PartitionDropMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        drop_partition_args.class,
        (session, call) ->
            drop(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                call.getPart_vals(),
                null,
                disposal(call.isDeleteData(), null)));
    methods.on(
        drop_partition_with_environment_context_args.class,
        (session, call) ->
            drop(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                call.getPart_vals(),
                null,
                disposal(call.isDeleteData(), call.getEnvironment_context())));
    methods.on(
        drop_partition_by_name_args.class,
        (session, call) ->
            drop(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                null,
                call.getPart_name(),
                disposal(call.isDeleteData(), null)));
    methods.on(
        drop_partition_by_name_with_environment_context_args.class,
        (session, call) ->
            drop(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                null,
                call.getPart_name(),
                disposal(call.isDeleteData(), call.getEnvironment_context())));
    methods.on(
        drop_partition_req_args.class,
        (session, call) -> {
          DropPartitionRequest request = call.getDropPartitionReq();
          return drop(
              session,
              FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName()),
              request.getPartVals(),
              request.getPartName(),
              disposal(request.isDeleteData(), request.getEnvironmentContext()));
        });
    methods.on(drop_partitions_req_args.class, (session, call) -> drop(session, call.getReq()));

    methods.on(
        exchange_partition_args.class,
        (session, call) ->
            exchange(
                session,
                tableName(call.getSource_db(), call.getSource_table_name()),
                tableName(call.getDest_db(), call.getDest_table_name()),
                call.getPartitionSpecs(),
                (replies, moved) -> replies.one(moved.get(0))));
    methods.on(
        exchange_partitions_args.class,
        (session, call) ->
            exchange(
                session,
                tableName(call.getSource_db(), call.getSource_table_name()),
                tableName(call.getDest_db(), call.getDest_table_name()),
                call.getPartitionSpecs(),
                PartitionReplies::list));
  }

  private static Reply drop(
      Session session,
      TableName table,
      @Nullable List<String> values,
      @Nullable String name,
      Disposal disposal) {
    return session.write(
        table,
        (transaction, stored) -> {
          String wanted =
              values == null || values.isEmpty()
                  ? Arguments.partitionName(stored, name)
                  : PartitionNames.of(stored.definition(), values);
          PartitionOperations.drop(
              transaction,
              stored,
              PartitionOperations.get(transaction, stored, List.of(wanted)),
              disposal);
          return Reply.of(true);
        });
  }

  private static Reply drop(Session session, DropPartitionsRequest request) {
    TableName table =
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName());
    List<StoredPartition> dropped =
        session.write(
            table,
            (transaction, stored) -> {
              List<StoredPartition> partitions =
                  find(
                      transaction,
                      stored,
                      request.getParts(),
                      request.isSetIfExists() && request.isIfExists());
              PartitionOperations.drop(
                  transaction,
                  stored,
                  partitions,
                  disposal(request.isDeleteData(), request.getEnvironmentContext()));
              return partitions;
            });
    return Reply.struct(
        request.isNeedResult()
            ? new PartitionReplies(session, table).list(dropped)
            : Reply.NOTHING);
  }

  private static List<StoredPartition> find(
      Transaction transaction, StoredTable table, RequestPartsSpec wanted, boolean ifExists) {
    if (wanted.isSetExprs()) {
      Set<StoredPartition> found = new TreeSet<>(StoredPartition.NAME_ORDER);
      for (DropPartitionsExpr expression : wanted.getExprs()) {
        List<StoredPartition> matches =
            PartitionOperations.readable(transaction, table)
                .select(
                    HiveExpression.decode(expression.getExpr(), table.definition()).exactFilter(),
                    -1);
        if (matches.isEmpty() && !ifExists) {
          throw Failures.missingPartition(table.name(), "that matches the expression");
        }
        found.addAll(matches);
      }
      return List.copyOf(found);
    }
    return ifExists
        ? List.copyOf(
            PartitionOperations.readable(transaction, table).find(wanted.getNames()).values())
        : PartitionOperations.get(transaction, table, wanted.getNames());
  }

  private static Reply exchange(
      Session session,
      TableName source,
      TableName target,
      Map<String, String> values,
      BiFunction<PartitionReplies, List<StoredPartition>, Reply> form) {
    return Arguments.reporting(
        ErrorCode.INVALID_ARGUMENT,
        () ->
            form.apply(
                new PartitionReplies(session, target),
                session.write(
                    source,
                    (transaction, stored) ->
                        DataOperations.exchange(
                            transaction,
                            stored,
                            TableOperations.get(transaction, target),
                            values))),
        ErrorCode.TABLE_NOT_FOUND);
  }
}
