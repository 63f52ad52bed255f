package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.databaseName;
import static io.forager.metastore.internal.thrift.Arguments.tableName;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.filter.TableFilter;
import io.forager.metastore.internal.filter.Wildcards;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.DatabaseOperations;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.shaded.hive.api.ExtendedTableInfo;
import io.forager.shaded.hive.api.GetTablesExtRequest;
import io.forager.shaded.hive.api.GetTablesRequest;
import io.forager.shaded.hive.api.TableMeta;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_all_tables_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_fields_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_fields_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_fields_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_schema_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_schema_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_schema_with_environment_context_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_meta_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_names_by_filter_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_table_objects_by_name_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_tables_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_tables_by_type_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_tables_ext_args;
import io.forager.shaded.thrift.protocol.TType;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hive's methods that list tables, or give parts of them. */
final class TableListingMethods {
  private TableListingMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        get_all_tables_args.class,
        (session, call) -> names(session, call.getDb_name(), null, List.of()));
    methods.on(
        get_tables_args.class,
        (session, call) -> names(session, call.getDb_name(), call.getPattern(), List.of()));
    methods.on(
        get_tables_by_type_args.class,
        (session, call) ->
            names(
                session,
                call.getDb_name(),
                call.getPattern(),
                Stream.ofNullable(call.getTableType()).toList()));
    methods.on(
        get_table_names_by_filter_args.class,
        (session, call) ->
            byFilter(
                session,
                databaseName(call.getDbname()),
                new TableFilter(call.getFilter()),
                call.getMax_tables()));
    methods.on(
        get_table_meta_args.class,
        (session, call) ->
            summaries(
                session,
                databaseName(requireNonNullElse(call.getDb_patterns(), "")),
                call.getTbl_patterns(),
                FromHive.list(call.getTbl_types())));
    methods.on(get_tables_ext_args.class, (session, call) -> extended(session, call.getReq()));
    methods.on(
        "get_table_objects_by_name",
        get_table_objects_by_name_req_args.class,
        (session, call) -> objects(session, databaseName(call.first()), call.list(), null));
    methods.on(
        get_table_objects_by_name_req_args.class,
        (session, call) -> {
          GetTablesRequest request = call.getReq();
          return Reply.struct(
              objects(
                  session,
                  FromHive.databaseName(request.getCatName(), request.getDbName()),
                  request.getTblNames(),
                  request.getTablesPattern()));
        });

    methods.on(
        get_fields_args.class,
        (session, call) ->
            columns(session, tableName(call.getDb_name(), call.getTable_name()), false));
    methods.on(
        get_fields_with_environment_context_args.class,
        (session, call) ->
            columns(session, tableName(call.getDb_name(), call.getTable_name()), false));
    methods.on(
        get_fields_req_args.class,
        (session, call) ->
            Reply.struct(
                columns(
                    session,
                    FromHive.tableName(
                        call.getReq().getCatName(),
                        call.getReq().getDbName(),
                        call.getReq().getTblName()),
                    false)));
    methods.on(
        get_schema_args.class,
        (session, call) ->
            columns(session, tableName(call.getDb_name(), call.getTable_name()), true));
    methods.on(
        get_schema_with_environment_context_args.class,
        (session, call) ->
            columns(session, tableName(call.getDb_name(), call.getTable_name()), true));
    methods.on(
        get_schema_req_args.class,
        (session, call) ->
            Reply.struct(
                columns(
                    session,
                    FromHive.tableName(
                        call.getReq().getCatName(),
                        call.getReq().getDbName(),
                        call.getReq().getTblName()),
                    true)));
  }

  private static Reply names(
      Session session, String database, @Nullable String pattern, List<String> kinds) {
    return Reply.strings(
        session.read(
            transaction ->
                TableOperations.names(
                    transaction, databaseName(database), Wildcards.listing(pattern), kinds)));
  }

  private static Reply byFilter(
      Session session, DatabaseName database, TableFilter filter, int limit) {
    List<Table> tables =
        session.read(
            transaction ->
                TableOperations.describeAll(
                        transaction,
                        database,
                        transaction
                            .tables()
                            .listing(DatabaseOperations.get(transaction, database).name())
                            .names())
                    .stream()
                    .map(StoredTable::definition)
                    .toList());
    return Reply.strings(
        filter.select(tables).stream()
            .limit(limit < 0 ? Long.MAX_VALUE : limit)
            .map(table -> table.name().name())
            .toList());
  }

  private static Reply summaries(
      Session session, DatabaseName databases, @Nullable String pattern, List<String> kinds) {
    Predicate<String> wanted = Wildcards.listing(pattern);
    return Reply.structs(
        session.read(
            transaction ->
                DatabaseOperations.names(
                        transaction, databases.catalog(), Arguments.pattern(databases))
                    .stream()
                    .map(name -> new DatabaseName(databases.catalog(), name))
                    .flatMap(
                        database ->
                            transaction
                                .tables()
                                .findAll(
                                    database,
                                    TableOperations.names(transaction, database, wanted, kinds))
                                .stream())
                    .map(table -> summary(table.definition()))
                    .toList()));
  }

  private static TableMeta summary(Table table) {
    TableMeta summary =
        new TableMeta(table.name().database().name(), table.name().name(), table.kind().name());
    summary.setCatName(table.name().database().catalog());
    summary.setComments(table.parameters().get("comment"));
    if (table.owner() != null) {
      summary.setOwnerName(table.owner().name());
      summary.setOwnerType(ToHive.principalType(table.owner()));
    }
    return summary;
  }

  private static Reply extended(Session session, GetTablesExtRequest request) {
    List<String> names =
        session.read(
            transaction ->
                TableOperations.names(
                    transaction,
                    FromHive.databaseName(request.getCatalog(), request.getDatabase()),
                    Wildcards.listing(request.getTableNamePattern()),
                    List.of()));
    return Reply.structs(
        names.stream()
            .limit(request.getLimit() > 0 ? request.getLimit() : Long.MAX_VALUE)
            .map(ExtendedTableInfo::new)
            .toList());
  }

  private static Reply objects(
      Session session,
      DatabaseName database,
      @Nullable List<String> names,
      @Nullable String pattern) {
    if (names == null && pattern == null) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Tables are fetched by their names or a pattern, and neither was given");
    }
    List<StoredTable> tables =
        session.read(
            transaction -> {
              DatabaseOperations.get(transaction, database);
              List<String> candidates =
                  names == null || (names.isEmpty() && pattern != null)
                      ? transaction.tables().listing(database).names()
                      : names;
              return TableOperations.describeAll(
                  transaction,
                  database,
                  candidates.stream()
                      .map(name -> name.toLowerCase(Locale.ROOT))
                      .filter(Wildcards.listing(pattern))
                      .toList());
            });
    return Reply.list(TType.STRUCT, tables, (out, table) -> TableMethods.struct(table).write(out));
  }

  /** The stored columns: the metastore loads no SerDe to ask it. */
  private static Reply columns(Session session, TableName name, boolean withKeys) {
    Table table = session.read(name, (transaction, stored) -> stored.definition());
    return Reply.structs(
        ToHive.fields(
            Stream.concat(
                    table.layout().columns().stream(),
                    withKeys ? table.partitionKeys().stream() : Stream.empty())
                .toList()));
  }
}
