package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.Arguments.databaseName;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.FunctionStructs;
import io.forager.metastore.internal.filter.Wildcards;
import io.forager.metastore.internal.operations.FunctionOperations;
import io.forager.shaded.hive.api.GetFunctionsRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.alter_function_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.create_function_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.drop_function_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_all_functions_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_function_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_functions_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_functions_req_args;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Hive's methods on user-defined functions. */
final class FunctionMethods {
  private FunctionMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        get_function_args.class,
        (session, call) ->
            Reply.of(
                FunctionStructs.struct(
                    session.read(
                        transaction ->
                            FunctionOperations.get(
                                transaction,
                                databaseName(call.getDbName()),
                                call.getFuncName())))));
    methods.on(
        get_functions_args.class,
        (session, call) -> names(find(session, databaseName(call.getDbName()), call.getPattern())));
    methods.on(
        get_functions_req_args.class,
        (session, call) -> {
          GetFunctionsRequest request = call.getRequest();
          List<FunctionDefinition> functions =
              find(
                  session,
                  FromHive.databaseName(request.getCatalogName(), request.getDbName()),
                  request.getPattern());
          return request.isReturnNames()
              ? Reply.struct(names(functions))
              : Reply.struct(Reply.NOTHING, structs(functions));
        });
    methods.on(
        get_all_functions_args.class,
        (session, call) ->
            Reply.struct(
                structs(
                    session.read(
                        transaction ->
                            FunctionOperations.listCatalog(
                                transaction, DatabaseName.DEFAULT_CATALOG)))));
    methods.on(
        create_function_args.class,
        (session, call) ->
            session.change(
                transaction ->
                    FunctionOperations.create(
                        transaction, FunctionStructs.definition(call.getFunc()))));
    methods.on(
        alter_function_args.class,
        (session, call) ->
            Arguments.reporting(
                ErrorCode.INVALID_ARGUMENT,
                () ->
                    session.change(
                        transaction ->
                            FunctionOperations.alter(
                                transaction,
                                databaseName(call.getDbName()),
                                call.getFuncName(),
                                FunctionStructs.definition(call.getNewFunc()))),
                ErrorCode.FUNCTION_NOT_FOUND,
                ErrorCode.DATABASE_NOT_FOUND,
                ErrorCode.ALREADY_EXISTS));
    methods.on(
        drop_function_args.class,
        (session, call) ->
            session.change(
                transaction ->
                    FunctionOperations.drop(
                        transaction, databaseName(call.getDbName()), call.getFuncName())));
  }

  private static List<FunctionDefinition> find(
      Session session, DatabaseName database, @Nullable String pattern) {
    Predicate<String> wanted = Wildcards.listing(pattern);
    return session.read(transaction -> FunctionOperations.list(transaction, database)).stream()
        .filter(function -> wanted.test(function.name()))
        .toList();
  }

  private static Reply names(List<FunctionDefinition> functions) {
    return Reply.strings(functions.stream().map(FunctionDefinition::name).toList());
  }

  private static Reply structs(List<FunctionDefinition> functions) {
    return Reply.structs(functions.stream().map(FunctionStructs::struct).toList());
  }
}
