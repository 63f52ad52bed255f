package io.forager.metastore.internal.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Committed state, bounded by weight. An entry is forgotten after its change commits, and
 * forgetting waits for a load that is under way, so nothing older survives. To forget everything, a
 * cache is replaced.
 */
final class CatalogCache {
  private static final int BYTES_PER_NAME = 80;
  private static final int BYTES_PER_ENTRY = 1000;

  /** Owners come and go with objects, but no one has yet asked for that of a new table's id. */
  private static final Set<Event.Kind> CHANGE_ACCESS =
      EnumSet.of(
          Event.Kind.ALTER_ACCESS,
          Event.Kind.CREATE_CATALOG,
          Event.Kind.DROP_CATALOG,
          Event.Kind.CREATE_DATABASE,
          Event.Kind.DROP_DATABASE,
          Event.Kind.CREATE_FUNCTION,
          Event.Kind.DROP_FUNCTION);

  private final long budget;
  private volatile Cache<String, List<String>> databaseNames;
  private volatile Cache<DatabaseName, Database> databases;
  private volatile Cache<DatabaseName, TableRows.Listing> listings;
  private volatile Cache<TableName, StoredTable> tables;
  private volatile Cache<Long, PartitionIndex> partitions;

  private volatile AccessCache access;

  CatalogCache(long budget) {
    this.budget = budget;
    forgetTables();
    forgetTheRest();
  }

  Cache<String, List<String>> databaseNames() {
    return databaseNames;
  }

  Cache<DatabaseName, Database> databases() {
    return databases;
  }

  Cache<DatabaseName, TableRows.Listing> listings() {
    return listings;
  }

  Cache<TableName, StoredTable> tables() {
    return tables;
  }

  Cache<Long, PartitionIndex> partitions() {
    return partitions;
  }

  AccessCache access() {
    return access;
  }

  /** The most partitions that one table may keep here. */
  long maxIndexSize() {
    return budget / 2 / PartitionIndex.BYTES_PER_PARTITION;
  }

  /** Forgets what an event changed, except partitions. */
  void forget(Event.Kind kind, TableName subject) {
    if (CHANGE_ACCESS.contains(kind)
        || (kind == Event.Kind.CREATE_TABLE
            && AccessRows.isOutdatedByTableIn(subject.database().catalog(), access))) {
      access = new AccessCache();
    }
    switch (kind) {
      case CREATE_DATABASE, ALTER_DATABASE, DROP_DATABASE -> {
        databaseNames.invalidate(subject.database().catalog());
        databases.invalidate(subject.database());
      }
      case CREATE_TABLE, ALTER_TABLE, DROP_TABLE -> {
        tables.invalidate(subject);
        listings.invalidate(subject.database());
      }
      case RENAME_TABLE -> forgetTables();
      default -> {}
    }
  }

  void patchPartitions(long tableId, List<StoredPartition> removed, List<StoredPartition> stored) {
    // Unlike computeIfPresent, compute waits for a load that is under way.
    partitions
        .asMap()
        .compute(
            tableId,
            (id, index) -> {
              if (index == null || index == PartitionIndex.TOO_LARGE) {
                return stored.size() < removed.size() ? null : index;
              }
              PartitionIndex patched = index.with(removed, stored);
              return patched.size() > maxIndexSize() ? PartitionIndex.TOO_LARGE : patched;
            });
  }

  void forgetAll() {
    forgetTables();
    forgetTheRest();
  }

  private void forgetTheRest() {
    access = new AccessCache();
    databaseNames = cache(budget / 64, names -> (long) names.size() * BYTES_PER_NAME);
    databases = cache(budget / 64, database -> weight(database.parameters()));
    partitions =
        cache(budget * 11 / 16, index -> (long) index.size() * PartitionIndex.BYTES_PER_PARTITION);
  }

  private void forgetTables() {
    listings = cache(budget / 32, listing -> (long) listing.names().size() * BYTES_PER_NAME);
    tables =
        cache(
            budget / 4,
            table ->
                3L * BYTES_PER_NAME * table.definition().layout().columns().size()
                    + weight(table.definition().parameters()));
  }

  private static long weight(Map<String, String> parameters) {
    return parameters.values().stream()
        .mapToLong(value -> 2L * BYTES_PER_NAME + value.length())
        .sum();
  }

  private static <K, V> Cache<K, V> cache(long bytes, ToLongFunction<V> weight) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .maximumWeight(bytes)
        .<K, V>weigher(
            (key, value) ->
                (int) Math.min(Integer.MAX_VALUE, BYTES_PER_ENTRY + weight.applyAsLong(value)))
        .build();
  }
}
