package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.ExternalLocation;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Owners, grants and external locations, as one transaction sees them. */
public final class AccessRows {
  private enum Listing {
    GUARDED,
    LOCATIONS,
    TABLES_OUTSIDE_HIVE
  }

  private final Transaction transaction;

  public AccessRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public AccessList get(String key) {
    return AccessCache.remembered(
        transaction, key, () -> load(List.of(key)).getOrDefault(key, AccessList.EMPTY));
  }

  /** Reads many lists at once, so that {@link #get} finds them in memory. */
  public void prefetch(List<String> keys) {
    AccessCache cache = AccessCache.of(transaction);
    List<String> unread = keys.stream().filter(key -> cache.get(key) == null).toList();
    Map<String, AccessList> found = load(unread);
    unread.forEach(key -> cache.put(key, found.getOrDefault(key, AccessList.EMPTY)));
  }

  private Map<String, AccessList> load(List<String> keys) {
    Map<String, AccessList> found = new HashMap<>();
    transaction
        .sql()
        .queryIn(
            "SELECT securable, definition FROM forager_access WHERE securable IN (%s)",
            keys, row -> Map.entry(row.getString(1), Json.read(row.getString(2), AccessList.class)))
        .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
    return found;
  }

  /** The keys of all that is governed although its catalog starts open. */
  public Set<String> guarded() {
    return AccessCache.remembered(
        transaction,
        Listing.GUARDED,
        () ->
            Set.copyOf(
                transaction
                    .sql()
                    .query(
                        "SELECT securable FROM forager_access WHERE guarded = 1",
                        row -> row.getString(1))));
  }

  /** False only if no table is governed, which spares looking for their folders. */
  public boolean mayHaveGovernedTables() {
    return !guarded().isEmpty()
        || AccessCache.remembered(
            transaction,
            Listing.TABLES_OUTSIDE_HIVE,
            () ->
                !transaction
                    .sql()
                    .query(
                        "SELECT id FROM forager_tables WHERE catalog_name < ? OR catalog_name > ? LIMIT 1",
                        row -> true,
                        DatabaseName.DEFAULT_CATALOG,
                        DatabaseName.DEFAULT_CATALOG)
                    .isEmpty());
  }

  /** Whether a new table in a catalog could make something that a cache holds untrue. */
  static boolean isOutdatedByTableIn(String catalog, AccessCache cache) {
    return !catalog.equals(DatabaseName.DEFAULT_CATALOG)
        && !Boolean.TRUE.equals(cache.get(Listing.TABLES_OUTSIDE_HIVE));
  }

  /** Stores the list of an object whose creation this transaction logs. */
  public void insert(String key, AccessList list) {
    transaction
        .changing()
        .update(
            "INSERT INTO forager_access (securable, guarded, definition) VALUES (?, ?, ?)",
            key,
            list.isGuarded() ? 1 : 0,
            Json.write(list));
  }

  /** Deletes the list of an object whose drop this transaction logs. */
  public void delete(String key) {
    transaction.changing().update("DELETE FROM forager_access WHERE securable = ?", key);
  }

  public void update(String key, UnaryOperator<AccessList> change) {
    AccessList before = get(key);
    AccessList after = change.apply(before);
    if (!after.equals(before)) {
      delete(key);
      insert(key, after);
      logChange(transaction);
    }
  }

  /** In name order. */
  public List<ExternalLocation> locations() {
    return AccessCache.remembered(
        transaction,
        Listing.LOCATIONS,
        () ->
            List.copyOf(
                transaction
                    .sql()
                    .query(
                        "SELECT definition FROM forager_locations ORDER BY name",
                        row -> Json.read(row.getString(1), ExternalLocation.class))));
  }

  public void insert(ExternalLocation location) {
    transaction
        .changing()
        .update(
            "INSERT INTO forager_locations (name, definition) VALUES (?, ?)",
            location.name(),
            Json.write(location));
    logChange(transaction);
  }

  public void delete(ExternalLocation location) {
    transaction.changing().update("DELETE FROM forager_locations WHERE name = ?", location.name());
    logChange(transaction);
  }

  /** Makes every server forget what it knows of principals and grants. */
  public static void logChange(Transaction transaction) {
    transaction.log(Event.onCatalog(Event.Kind.ALTER_ACCESS, "", null, null));
  }
}
