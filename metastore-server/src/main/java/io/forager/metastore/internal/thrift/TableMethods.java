package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.tableName;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.ConstraintStructs;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.StatisticsStructs;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.ConstraintOperations;
import io.forager.metastore.internal.operations.DataOperations;
import io.forager.metastore.internal.operations.Disposal;
import io.forager.metastore.internal.operations.StatisticsOperations;
import io.forager.metastore.internal.operations.TableAlteration;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.shaded.hive.api.AlterTableRequest;
import io.forager.shaded.hive.api.CreateTableRequest;
import io.forager.shaded.hive.api.DropTableRequest;
import io.forager.shaded.hive.api.EnvironmentContext;
import io.forager.shaded.hive.api.GetTableRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_table_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_table_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_table_with_cascade_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_table_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_table_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_table_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_table_with_constraints_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_table_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_table_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_table_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_table_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.translate_table_dryrun_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.truncate_table_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.truncate_table_req_args;
import io.forager.shaded.hive.api.TruncateTableRequest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hive's methods on tables and views. */
final class TableMethods {
  private TableMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        "get_table",
        get_table_req_args.class,
        (session, call) -> get(session, tableName(call.first(), call.second())));
    methods.on(get_table_req_args.class, (session, call) -> get(session, call.getReq()));

    methods.on(
        create_table_args.class,
        (session, call) -> create(session, new CreateTableRequest(call.getTbl())));
    methods.on(
        create_table_with_environment_context_args.class,
        (session, call) -> create(session, new CreateTableRequest(call.getTbl())));
    methods.on(create_table_req_args.class, (session, call) -> create(session, call.getRequest()));
    methods.on(
        create_table_with_constraints_args.class,
        (session, call) -> create(session, request(call)));
    methods.on(
        translate_table_dryrun_args.class,
        (session, call) ->
            Reply.of(
                ToHive.table(
                    session.read(
                        transaction ->
                            TableOperations.preview(
                                transaction, FromHive.table(call.getRequest().getTable()))))));

    methods.on(
        alter_table_args.class,
        (session, call) ->
            alter(
                session, tableName(call.getDbname(), call.getTbl_name()), call.getNew_tbl(), null));
    methods.on(
        alter_table_with_environment_context_args.class,
        (session, call) ->
            alter(
                session,
                tableName(call.getDbname(), call.getTbl_name()),
                call.getNew_tbl(),
                call.getEnvironment_context()));
    methods.on(
        alter_table_with_cascade_args.class,
        (session, call) ->
            alter(
                session,
                tableName(call.getDbname(), call.getTbl_name()),
                call.getNew_tbl(),
                new EnvironmentContext(Map.of("CASCADE", Boolean.toString(call.isCascade())))));
    methods.on(alter_table_req_args.class, (session, call) -> alter(session, call.getReq()));

    methods.on(
        drop_table_args.class,
        (session, call) ->
            drop(session, tableName(call.getDbname(), call.getName()), call.isDeleteData(), null));
    methods.on(
        drop_table_with_environment_context_args.class,
        (session, call) ->
            drop(
                session,
                tableName(call.getDbname(), call.getName()),
                call.isDeleteData(),
                call.getEnvironment_context()));
    methods.on(drop_table_req_args.class, (session, call) -> drop(session, call.getDropTableReq()));

    methods.on(
        truncate_table_args.class,
        (session, call) ->
            truncate(
                session,
                tableName(call.getDbName(), call.getTableName()),
                call.getPartNames(),
                null));
    methods.on(
        truncate_table_req_args.class,
        (session, call) -> {
          TruncateTableRequest request = call.getReq();
          return Reply.struct(
              truncate(
                  session,
                  tableName(request.getDbName(), request.getTableName()),
                  request.getPartNames(),
                  request.getEnvironmentContext()));
        });
  }

  private static Reply get(Session session, TableName name) {
    return Reply.of(
        struct(session.read(transaction -> TableOperations.describe(transaction, name))));
  }

  private static Reply get(Session session, GetTableRequest request) {
    TableName wanted =
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTblName());
    return session.read(
        transaction -> {
          StoredTable table = TableOperations.describe(transaction, wanted);
          var struct = struct(table);
          if (request.isGetColumnStats() && new TableAccess(transaction, table).readsAll()) {
            new StatisticsOperations(transaction, table, request.getEngine())
                .get(List.of(io.forager.catalog.Statistics.TABLE), null)
                .forEach(
                    (name, summaries) ->
                        struct.setColStats(
                            StatisticsStructs.struct(table.name(), name, summaries)));
          }
          return Reply.struct(Reply.of(struct));
        });
  }

  static io.forager.shaded.hive.api.Table struct(StoredTable table) {
    var struct = ToHive.table(table.definition());
    struct.setId(table.id());
    return struct;
  }

  private static CreateTableRequest request(create_table_with_constraints_args call) {
    CreateTableRequest request = new CreateTableRequest(call.getTbl());
    request.setPrimaryKeys(call.getPrimaryKeys());
    request.setForeignKeys(call.getForeignKeys());
    request.setUniqueConstraints(call.getUniqueConstraints());
    request.setNotNullConstraints(call.getNotNullConstraints());
    request.setDefaultConstraints(call.getDefaultConstraints());
    request.setCheckConstraints(call.getCheckConstraints());
    return request;
  }

  private static Reply create(Session session, CreateTableRequest request) {
    Table table = FromHive.table(FromHive.required(request.getTable(), "table"));
    return Arguments.reporting(
        ErrorCode.INVALID_OBJECT,
        () ->
            session.change(
                transaction -> {
                  TableOperations.create(transaction, table);
                  ConstraintOperations.add(transaction, ConstraintStructs.of(request));
                }),
        ErrorCode.DATABASE_NOT_FOUND);
  }

  private static Reply alter(Session session, AlterTableRequest request) {
    EnvironmentContext context =
        requireNonNullElse(request.getEnvironmentContext(), new EnvironmentContext());
    if (request.isSetExpectedParameterKey() && request.isSetExpectedParameterValue()) {
      context.putToProperties("expected_parameter_key", request.getExpectedParameterKey());
      context.putToProperties("expected_parameter_value", request.getExpectedParameterValue());
    }
    return Reply.struct(
        alter(
            session,
            FromHive.tableName(request.getCatName(), request.getDbName(), request.getTableName()),
            request.getTable(),
            context));
  }

  private static Reply alter(
      Session session,
      TableName name,
      io.forager.shaded.hive.api.Table struct,
      @Nullable EnvironmentContext context) {
    if (!FromHive.required(struct, "table").isSetCatName()) {
      struct.setCatName(name.database().catalog());
    }
    Table table = FromHive.table(struct);
    String key = Arguments.property(context, "expected_parameter_key");
    String value = Arguments.property(context, "expected_parameter_value");
    TableAlteration.Expectation expected =
        key == null || value == null ? null : new TableAlteration.Expectation(key, value);
    TableAlteration.Options options =
        new TableAlteration.Options(
            Boolean.parseBoolean(Arguments.property(context, "CASCADE")),
            Arguments.allowsMeasuring(context),
            expected);
    return session.change(transaction -> TableAlteration.alter(transaction, name, table, options));
  }

  private static Reply drop(Session session, DropTableRequest request) {
    return drop(
        session,
        FromHive.tableName(request.getCatalogName(), request.getDbName(), request.getTableName()),
        request.isDeleteData(),
        request.getEnvContext());
  }

  private static Reply drop(
      Session session, TableName name, boolean deleteData, @Nullable EnvironmentContext context) {
    return session.change(
        transaction ->
            TableOperations.drop(transaction, name, Arguments.disposal(deleteData, context)));
  }

  private static Reply truncate(
      Session session,
      TableName name,
      @Nullable List<String> partitions,
      @Nullable EnvironmentContext context) {
    return session.change(
        name,
        (transaction, table) ->
            DataOperations.truncate(
                transaction,
                table,
                partitions,
                Arguments.disposal(true, context) == Disposal.PURGE));
  }
}
