package io.forager.metastore.internal.store;

import io.forager.catalog.secret.Connections;
import io.forager.metastore.internal.model.StoredConnection;
import java.util.List;
import java.util.Optional;

/** Connections and foreign catalogs, which are cached with the grants. */
public final class ConnectionRows {
  private enum Listing {
    CONNECTIONS("forager_connections"),
    FOREIGN_CATALOGS("forager_foreign_catalogs");

    private final String table;

    Listing(String table) {
      this.table = table;
    }
  }

  private final Transaction transaction;

  public ConnectionRows(Transaction transaction) {
    this.transaction = transaction;
  }

  /** In name order. */
  public List<StoredConnection> connections() {
    return all(Listing.CONNECTIONS, StoredConnection.class);
  }

  public List<Connections.ForeignCatalog> catalogs() {
    return all(Listing.FOREIGN_CATALOGS, Connections.ForeignCatalog.class);
  }

  public Optional<Connections.ForeignCatalog> findCatalog(String name) {
    return catalogs().stream().filter(catalog -> catalog.name().equalsIgnoreCase(name)).findFirst();
  }

  public void put(StoredConnection connection) {
    put(Listing.CONNECTIONS, connection.name(), connection);
  }

  public void put(Connections.ForeignCatalog catalog) {
    put(Listing.FOREIGN_CATALOGS, catalog.name(), catalog);
  }

  public void delete(StoredConnection connection) {
    delete(Listing.CONNECTIONS, connection.name());
  }

  public void delete(Connections.ForeignCatalog catalog) {
    delete(Listing.FOREIGN_CATALOGS, catalog.name());
  }

  private <T> List<T> all(Listing listing, Class<T> type) {
    return AccessCache.remembered(
        transaction,
        listing,
        () ->
            List.copyOf(
                transaction
                    .sql()
                    .query(
                        "SELECT definition FROM " + listing.table + " ORDER BY name",
                        row -> Json.read(row.getString(1), type))));
  }

  private void put(Listing listing, String name, Object definition) {
    delete(listing, name);
    transaction
        .changing()
        .update(
            "INSERT INTO " + listing.table + " (name, definition) VALUES (?, ?)",
            name,
            Json.write(definition));
  }

  private void delete(Listing listing, String name) {
    transaction.changing().update("DELETE FROM " + listing.table + " WHERE name = ?", name);
    AccessRows.logChange(transaction);
  }
}
