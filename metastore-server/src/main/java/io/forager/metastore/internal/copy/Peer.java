package io.forager.metastore.internal.copy;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.ConnectionPool;
import io.forager.catalog.internal.thrift.ConnectionPool.Call;
import io.forager.catalog.internal.thrift.MetastoreConnection;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.shaded.hive.api.ClientCapabilities;
import io.forager.shaded.hive.api.ClientCapability;
import io.forager.shaded.hive.api.EnvironmentContext;
import io.forager.shaded.hive.api.GetTableRequest;
import io.forager.shaded.hive.api.NoSuchObjectException;
import io.forager.shaded.hive.api.Table;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One side of a copy: Hive 2.3, 3.1 or 4, or Forager. */
final class Peer implements AutoCloseable {
  /** A change, which has no result. */
  interface Change {
    void run(MetastoreConnection connection) throws TException;
  }

  private final String uris;
  private final ConnectionPool connections;
  private final boolean importing;

  /** When {@code importing}, it is the home's server, which keeps the times that it is given. */
  Peer(String uris, Settings settings, boolean importing) {
    this.uris = uris;
    this.connections = new ConnectionPool(uris, settings);
    this.importing = importing;
  }

  /** Keeps Hive from listing a table's files, and from rewriting its figures. */
  static EnvironmentContext asGiven() {
    return new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
  }

  boolean isImporting() {
    return importing;
  }

  <T> T read(Call<T> call) throws TException {
    return connections.read(call);
  }

  /** Empty if the object is missing, as when it was dropped after it was listed. */
  <T> Optional<T> find(Call<T> call) throws TException {
    try {
      return Optional.of(read(call));
    } catch (NoSuchObjectException missing) {
      return Optional.empty();
    }
  }

  /** Gives {@code otherwise} if the method is newer than this metastore. */
  <T> T readOr(T otherwise, Call<T> call) throws TException {
    return read(
        connection -> {
          try {
            return call.run(connection);
          } catch (TApplicationException e) {
            if (e.getType() != TApplicationException.UNKNOWN_METHOD) {
              throw e;
            }
            return otherwise;
          }
        });
  }

  void write(Change change) throws TException {
    connections.write(
        connection -> {
          change.run(connection);
          return true;
        });
  }

  /** The same however its address is spelled, except in Hive 2.3, which has no id. */
  String id() throws TException {
    return readOr(uris, MetastoreConnection::get_metastore_db_uuid);
  }

  List<String> catalogs() throws TException {
    return readOr(List.of(DatabaseName.DEFAULT_CATALOG), hive -> hive.get_catalogs().getNames());
  }

  List<DatabaseName> databases(String catalog) throws TException {
    String all = ToHive.name(new DatabaseName(catalog, ""));
    return read(hive -> all.isEmpty() ? hive.get_all_databases() : hive.get_databases(all)).stream()
        .map(name -> new DatabaseName(catalog, name))
        .toList();
  }

  List<TableName> tables(DatabaseName database) throws TException {
    return read(hive -> hive.get_all_tables(ToHive.name(database))).stream()
        .map(database::table)
        .toList();
  }

  /** The table as it is stored: with no claim to Hive 4's capabilities, none is translated. */
  Optional<Table> table(TableName name) throws TException {
    GetTableRequest request = new GetTableRequest(name.database().name(), name.name());
    request.setCatName(name.database().catalog());
    request.setCapabilities(new ClientCapabilities(List.of(ClientCapability.INSERT_ONLY_TABLES)));
    return find(hive -> hive.get_table_req(request).getTable());
  }

  @Override
  public void close() {
    connections.close();
  }

  @Override
  public String toString() {
    return uris;
  }
}
