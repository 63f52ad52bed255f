package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.tableName;
import static io.forager.metastore.internal.thrift.PartitionQuery.all;
import static io.forager.metastore.internal.thrift.PartitionQuery.byValues;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.shaded.hive.api.GetPartitionNamesPsRequest;
import io.forager.shaded.hive.api.GetPartitionRequest;
import io.forager.shaded.hive.api.GetPartitionsPsWithAuthRequest;
import io.forager.shaded.hive.api.PartitionsRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.fetch_partition_names_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_by_name_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_names_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_names_ps_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_names_ps_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partition_with_auth_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_by_names_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_by_names_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_ps_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_ps_with_auth_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_ps_with_auth_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_pspec_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_partitions_with_auth_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.partition_name_has_valid_characters_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.partition_name_to_spec_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.partition_name_to_vals_args;
import java.util.List;
import java.util.function.Function;

/** Hive's methods that find partitions. */
final class PartitionReadMethods {
  private PartitionReadMethods() {}

  static void addTo(MethodTable methods) {
    addLookups(methods);
    addListings(methods);
  }

  private static void addLookups(MethodTable methods) {
    methods.on(
        get_partition_args.class,
        (session, call) ->
            get(session, tableName(call.getDb_name(), call.getTbl_name()), call.getPart_vals()));
    methods.on(
        get_partition_with_auth_args.class,
        (session, call) ->
            get(session, tableName(call.getDb_name(), call.getTbl_name()), call.getPart_vals()));
    methods.on(
        get_partition_req_args.class,
        (session, call) -> {
          GetPartitionRequest request = call.getReq();
          return Reply.struct(
              get(
                  session,
                  FromHive.tableName(
                      request.getCatName(), request.getDbName(), request.getTblName()),
                  request.getPartVals()));
        });
    methods.on(
        get_partition_by_name_args.class,
        (session, call) ->
            get(
                session,
                tableName(call.getDb_name(), call.getTbl_name()),
                table -> Arguments.partitionName(table, call.getPart_name())));
    methods.on(
        get_partitions_by_names_args.class,
        (session, call) ->
            byNames(session, tableName(call.getDb_name(), call.getTbl_name()), call.getNames()));
    methods.on(
        get_partitions_by_names_req_args.class,
        (session, call) ->
            Arguments.reporting(
                ErrorCode.INVALID_OBJECT,
                () ->
                    Reply.struct(
                        byNames(
                            session,
                            tableName(call.getReq().getDb_name(), call.getReq().getTbl_name()),
                            call.getReq().getNames())),
                ErrorCode.TABLE_NOT_FOUND));
    methods.on(
        partition_name_to_vals_args.class,
        (session, call) ->
            Reply.strings(List.copyOf(Arguments.partitionSpec(call.getPart_name()).values())));
    methods.on(
        partition_name_to_spec_args.class,
        (session, call) -> Reply.of(Arguments.partitionSpec(call.getPart_name())));
    methods.on(partition_name_has_valid_characters_args.class, (session, call) -> Reply.of(true));
  }

  private static void addListings(MethodTable methods) {
    methods.on(
        get_partitions_args.class,
        (session, call) ->
            all(session, tableName(call.getDb_name(), call.getTbl_name()), call.getMax_parts())
                .partitions());
    methods.on(
        get_partitions_with_auth_args.class,
        (session, call) ->
            all(session, tableName(call.getDb_name(), call.getTbl_name()), call.getMax_parts())
                .partitions());
    methods.on(
        get_partitions_pspec_args.class,
        (session, call) ->
            all(session, tableName(call.getDb_name(), call.getTbl_name()), call.getMax_parts())
                .specs());
    methods.on(
        get_partitions_req_args.class,
        (session, call) -> Reply.struct(query(session, call.getReq()).partitions()));
    methods.on(
        get_partition_names_args.class,
        (session, call) ->
            namesIfPresent(
                all(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getMax_parts())));
    methods.on(
        fetch_partition_names_req_args.class,
        (session, call) -> namesIfPresent(query(session, call.getPartitionReq())));

    methods.on(
        get_partitions_ps_args.class,
        (session, call) ->
            byValues(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getPart_vals(),
                    call.getMax_parts())
                .partitions());
    methods.on(
        get_partitions_ps_with_auth_args.class,
        (session, call) ->
            byValues(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getPart_vals(),
                    call.getMax_parts())
                .partitions());
    methods.on(
        get_partitions_ps_with_auth_req_args.class,
        (session, call) -> Reply.struct(byValuesOrNames(session, call.getReq())));
    methods.on(
        get_partition_names_ps_args.class,
        (session, call) ->
            byValues(
                    session,
                    tableName(call.getDb_name(), call.getTbl_name()),
                    call.getPart_vals(),
                    call.getMax_parts())
                .names());
    methods.on(
        get_partition_names_ps_req_args.class,
        (session, call) -> {
          GetPartitionNamesPsRequest request = call.getReq();
          return Reply.struct(
              byValues(
                      session,
                      FromHive.tableName(
                          request.getCatName(), request.getDbName(), request.getTblName()),
                      request.getPartValues(),
                      request.getMaxParts())
                  .names());
        });
  }

  private static PartitionQuery query(Session session, PartitionsRequest request) {
    return all(
        session,
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName()),
        request.getMaxParts());
  }

  /** Hive gives no names for a missing table. Its 2.3 client would also misread the exception. */
  private static Reply namesIfPresent(PartitionQuery query) {
    try {
      return query.names();
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.TABLE_NOT_FOUND) {
        throw e;
      }
      return Reply.strings(List.of());
    }
  }

  private static Reply get(Session session, TableName table, List<String> values) {
    return get(
        session, table, stored -> PartitionNames.of(stored.definition(), FromHive.list(values)));
  }

  private static Reply get(Session session, TableName table, Function<StoredTable, String> name) {
    return new PartitionReplies(session, table)
        .one(
            session.read(
                table,
                (transaction, stored) ->
                    PartitionOperations.get(transaction, stored, List.of(name.apply(stored)))
                        .get(0)));
  }

  private static Reply byNames(Session session, TableName table, List<String> names) {
    return new PartitionReplies(session, table)
        .list(
            session.read(
                table,
                (transaction, stored) ->
                    List.copyOf(
                        PartitionOperations.readable(transaction, stored)
                            .find(FromHive.list(names))
                            .values())));
  }

  private static Reply byValuesOrNames(Session session, GetPartitionsPsWithAuthRequest request) {
    TableName table =
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName());
    if (request.isSetPartNames()) {
      return byNames(session, table, request.getPartNames());
    }
    return (request.isSetPartVals()
            ? byValues(session, table, request.getPartVals(), request.getMaxParts())
            : all(session, table, request.getMaxParts()))
        .partitions();
  }
}
