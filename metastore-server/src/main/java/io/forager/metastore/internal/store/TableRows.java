package io.forager.metastore.internal.store;

import io.forager.catalog.Constraint;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.model.StoredTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Tables and views, as one transaction sees them. */
public final class TableRows {

  private static final String IN_DATABASE = "catalogName == :catalog && databaseName == :database";

  /** A database's tables in name order: the other lists have an entry for each name. */
  public record Listing(List<String> names, List<Table.Kind> kinds, List<Long> ids) {}

  private final Transaction transaction;

  TableRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Listing listing(DatabaseName database) {
    return transaction
        .cached(CatalogCache::listings, database, () -> Optional.of(loadListing(database)))
        .orElseThrow();
  }

  private Listing loadListing(DatabaseName database) {
    Map<String, Table.Kind> kinds = new TreeMap<>();
    Map<String, Long> ids = new TreeMap<>();
    return transaction
        .entities()
        .apply(
            transaction.sql(),
            manager -> {
              for (Object[] row :
                  manager
                      .newQuery(TableEntity.class, IN_DATABASE)
                      .result("name, kind, id")
                      .setParameters(database.catalog(), database.name())
                      .executeResultList(Object[].class)) {
                kinds.put((String) row[0], Table.Kind.valueOf((String) row[1]));
                ids.put((String) row[0], (Long) row[2]);
              }
              return new Listing(
                  List.copyOf(kinds.keySet()),
                  List.copyOf(kinds.values()),
                  List.copyOf(ids.values()));
            });
  }

  public Optional<StoredTable> find(TableName name) {
    return transaction.cached(
        CatalogCache::tables,
        name,
        () ->
            transaction
                .entities()
                .find(
                    transaction.sql(),
                    TableEntity.class,
                    IN_DATABASE + " && name == :name",
                    TableEntity::table,
                    name.database().catalog(),
                    name.database().name(),
                    name.name())
                .stream()
                .findFirst());
  }

  public Optional<StoredTable> find(long id) {
    return transaction
        .entities()
        .find(transaction.sql(), TableEntity.class, "id == :id", TableEntity::table, id)
        .stream()
        .findFirst();
  }

  /** Those of the named tables that exist, in name order. Many are read at once, and not cached. */
  public List<StoredTable> findAll(DatabaseName database, List<String> names) {
    Map<String, StoredTable> found = new TreeMap<>();
    List<String> uncached = new ArrayList<>();
    for (String name : names) {
      StoredTable table =
          transaction.hasChanges()
              ? null
              : transaction.cache().tables().getIfPresent(database.table(name));
      if (table == null) {
        uncached.add(name);
      } else {
        found.put(name, table);
      }
    }
    for (int start = 0; start < uncached.size(); start += Sql.VALUES_PER_LIST) {
      List<String> some =
          uncached.subList(start, Math.min(uncached.size(), start + Sql.VALUES_PER_LIST));
      transaction
          .entities()
          .find(
              transaction.sql(),
              TableEntity.class,
              IN_DATABASE + " && :names.contains(name)",
              TableEntity::table,
              database.catalog(),
              database.name(),
              some)
          .forEach(table -> found.put(table.name().name(), table));
    }
    return List.copyOf(found.values());
  }

  public void insert(StoredTable table) {
    transaction.entities().insert(transaction.changing(), new TableEntity(table));
    transaction.afterCommit(cache -> cache.tables().put(table.name(), table));
  }

  public void update(TableName formerName, StoredTable table) {
    transaction.afterCommit(cache -> cache.tables().invalidate(formerName));
    transaction
        .entities()
        .update(
            transaction.changing(),
            TableEntity.class,
            "id == :id",
            entity -> entity.set(table),
            table.id());
    transaction.afterCommit(cache -> cache.tables().put(table.name(), table));
  }

  /** Deletes what belongs to a table that has been detached. */
  public void deleteContents(StoredTable table) {
    transaction.partitions(table).deleteAll();
    transaction.statistics(table).deleteAll();
    transaction.writes().deleteCheckpoints(table.id());
  }

  /** Takes a table out of the catalog, and returns the constraints that went with it. */
  public List<Constraint> detach(StoredTable table) {
    List<ConstraintRows.Row> constraints = transaction.constraints().concerning(table);
    constraints.forEach(transaction.constraints()::delete);
    transaction.claims().releaseAll(table.id());
    transaction
        .entities()
        .delete(transaction.changing(), TableEntity.class, "id == :id", table.id());
    transaction.afterCommit(
        cache -> {
          cache.tables().invalidate(table.name());
          cache.partitions().invalidate(table.id());
        });
    return constraints.stream().map(ConstraintRows.Row::constraint).toList();
  }
}
