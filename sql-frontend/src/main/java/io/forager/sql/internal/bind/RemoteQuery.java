package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Connections;
import io.forager.sql.internal.grammar.SqlParser.RemoteSourceContext;
import io.forager.sql.internal.remote.RemoteDatabase;
import io.forager.sql.internal.remote.RemoteTable;
import java.util.Map;

/** Binds {@code remote_query(connection, database => ..., query|dbtable => ...)}. */
final class RemoteQuery {
  private static final String NAME = "remote_query";

  private RemoteQuery() {}

  static RemoteTable source(Context context, RemoteSourceContext call) {
    String connection = NamedArguments.text(context, NAME, call.expression());
    Map<String, String> options = NamedArguments.of(context, NAME, call.fileOption());
    String database = options.remove("database");
    String query = options.remove("query");
    String table = options.remove("dbtable");
    if (!options.isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          NAME
              + " takes database, query and dbtable, but not "
              + String.join(", ", options.keySet()));
    }
    String from = query == null ? table : table == null ? RemoteTable.subquery(query) : null;
    if (from == null) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, NAME + " takes either query => '...' or dbtable => '...'");
    }
    return RemoteTable.of(
        NAME + "(" + connection + ")",
        new RemoteDatabase(Connections.of(context.catalog()).login(connection), database),
        from);
  }
}
