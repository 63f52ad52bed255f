package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.databaseName;
import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.model.CatalogDefinition;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.operations.DatabaseOperations;
import io.forager.shaded.hive.api.CreateDatabaseRequest;
import io.forager.shaded.hive.api.DatabaseType;
import io.forager.shaded.hive.api.DropCatalogRequest;
import io.forager.shaded.hive.api.DropDatabaseRequest;
import io.forager.shaded.hive.api.GetCatalogsResponse;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_catalog_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_database_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_database_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_catalog_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_database_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_database_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_catalog_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_database_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_database_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_all_databases_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_catalog_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_catalogs_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_database_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_database_req_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_databases_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_databases_req_args;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Hive's methods on catalogs and databases. */
final class DatabaseMethods {
  private DatabaseMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        get_catalogs_args.class,
        (session, call) ->
            Reply.of(new GetCatalogsResponse(session.read(CatalogOperations::names))));
    methods.on(
        get_catalog_args.class,
        (session, call) ->
            catalog(session, FromHive.required(call.getCatName().getName(), "catalog name")));
    methods.on(
        create_catalog_args.class,
        (session, call) ->
            session.change(
                transaction ->
                    CatalogOperations.create(
                        transaction, definition(call.getCatalog().getCatalog()))));
    methods.on(
        alter_catalog_args.class,
        (session, call) ->
            session.change(
                transaction ->
                    CatalogOperations.alter(
                        transaction,
                        call.getRqst().getName(),
                        definition(call.getRqst().getNewCat()))));
    methods.on(drop_catalog_args.class, (session, call) -> dropCatalog(session, call.getCatName()));

    methods.on(get_all_databases_args.class, (session, call) -> names(session, ""));
    methods.on(
        get_databases_args.class,
        (session, call) -> names(session, requireNonNullElse(call.getPattern(), "")));
    methods.on(
        get_databases_req_args.class,
        (session, call) ->
            objects(
                session,
                FromHive.databaseName(
                    call.getRequest().getCatalogName(),
                    requireNonNullElse(call.getRequest().getPattern(), ""))));
    methods.on(
        get_database_args.class, (session, call) -> get(session, databaseName(call.getName())));
    methods.on(
        get_database_req_args.class,
        (session, call) ->
            get(
                session,
                FromHive.databaseName(
                    call.getRequest().getCatalogName(), call.getRequest().getName())));
    methods.on(
        create_database_args.class,
        (session, call) ->
            create(session, FromHive.database(call.getDatabase()), call.getDatabase().getType()));
    methods.on(
        create_database_req_args.class,
        (session, call) ->
            create(
                session,
                definition(call.getCreateDatabaseRequest()),
                call.getCreateDatabaseRequest().getType()));
    methods.on(
        alter_database_args.class,
        (session, call) -> alter(session, call.getDbname(), call.getDb()));
    methods.on(
        alter_database_req_args.class,
        (session, call) ->
            alter(session, call.getAlterDbReq().getOldDbName(), call.getAlterDbReq().getNewDb()));
    methods.on(
        drop_database_args.class,
        (session, call) ->
            session.change(
                transaction ->
                    DatabaseOperations.drop(
                        transaction,
                        databaseName(call.getName()),
                        call.isDeleteData(),
                        call.isCascade())));
    methods.on(drop_database_req_args.class, (session, call) -> drop(session, call.getReq()));
  }

  private static Reply catalog(Session session, String name) {
    CatalogDefinition catalog =
        session.read(transaction -> CatalogOperations.get(transaction, name));
    return Reply.struct(Reply.of(struct(catalog)));
  }

  static io.forager.shaded.hive.api.Catalog struct(CatalogDefinition catalog) {
    var struct = new io.forager.shaded.hive.api.Catalog(catalog.name(), catalog.location());
    struct.setDescription(catalog.comment());
    struct.setCreateTime(catalog.createTime());
    return struct;
  }

  private static CatalogDefinition definition(io.forager.shaded.hive.api.Catalog catalog) {
    return new CatalogDefinition(
        FromHive.required(catalog.getName(), "catalog name"),
        catalog.getDescription(),
        requireNonNullElse(catalog.getLocationUri(), ""),
        catalog.getCreateTime());
  }

  private static Reply dropCatalog(Session session, DropCatalogRequest request) {
    String name = FromHive.required(request.getName(), "catalog name").toLowerCase(Locale.ROOT);
    return session.change(
        transaction -> {
          if (!(request.isSetIfExists() && request.isIfExists())
              || transaction.catalogs().find(name).isPresent()) {
            CatalogOperations.drop(transaction, name, false);
          }
        });
  }

  private static Reply names(Session session, String pattern) {
    DatabaseName argument = databaseName(pattern);
    return Reply.strings(
        session.read(
            transaction ->
                DatabaseOperations.names(
                    transaction, argument.catalog(), Arguments.pattern(argument))));
  }

  private static Reply objects(Session session, DatabaseName pattern) {
    return Reply.struct(
        Reply.structs(
            session.read(
                transaction ->
                    DatabaseOperations.names(
                            transaction, pattern.catalog(), Arguments.pattern(pattern))
                        .stream()
                        .flatMap(
                            name ->
                                transaction
                                    .databases()
                                    .find(new DatabaseName(pattern.catalog(), name))
                                    .stream())
                        .map(ToHive::database)
                        .toList())));
  }

  private static Reply get(Session session, DatabaseName name) {
    return Reply.of(
        ToHive.database(session.read(transaction -> DatabaseOperations.get(transaction, name))));
  }

  private static Database definition(CreateDatabaseRequest request) {
    var database =
        new io.forager.shaded.hive.api.Database(
            request.getDatabaseName(),
            request.getDescription(),
            request.getLocationUri(),
            request.getParameters());
    database.setCatalogName(request.getCatalogName());
    database.setManagedLocationUri(request.getManagedLocationUri());
    database.setOwnerName(request.getOwnerName());
    database.setOwnerType(request.getOwnerType());
    database.setCreateTime(request.getCreateTime());
    return FromHive.database(database);
  }

  private static Reply create(Session session, Database database, @Nullable DatabaseType type) {
    if (type == DatabaseType.REMOTE) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Database " + database.name() + " is remote, and Forager has no data connectors");
    }
    return session.change(transaction -> DatabaseOperations.create(transaction, database));
  }

  private static Reply alter(
      Session session, String name, io.forager.shaded.hive.api.Database database) {
    return session.change(
        transaction ->
            DatabaseOperations.alter(
                transaction,
                FromHive.databaseName(database.getCatalogName(), name),
                FromHive.database(database)));
  }

  private static Reply drop(Session session, DropDatabaseRequest request) {
    DatabaseName name = FromHive.databaseName(request.getCatalogName(), request.getName());
    return session.change(
        transaction -> {
          if (!request.isIgnoreUnknownDb() || transaction.databases().find(name).isPresent()) {
            DatabaseOperations.drop(transaction, name, request.isDeleteData(), request.isCascade());
          }
        });
  }
}
