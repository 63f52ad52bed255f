package io.forager.metastore.internal.store;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What has been read of the principals, grants and functions as they stood between two changes. A
 * change replaces the whole, so an entry is never updated and a late load cannot outlive its state.
 */
final class AccessCache {
  private static final int MAX_ENTRIES = 200_000;

  private final Map<Object, Object> entries = new ConcurrentHashMap<>();

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // Each kind of key has one kind of value.
  <V> @Nullable V get(Object key) {
    return (V) entries.get(key);
  }

  void put(Object key, Object value) {
    if (entries.size() >= MAX_ENTRIES) {
      entries.clear();
    }
    entries.put(key, value);
  }

  /** What the loader gives, which is kept unless the transaction might see its own changes. */
  static <V> V remembered(Transaction transaction, Object key, Supplier<V> loader) {
    AccessCache cache = of(transaction);
    V value = cache.get(key);
    if (value == null) {
      value = loader.get();
      cache.put(key, value);
    }
    return value;
  }

  static AccessCache of(Transaction transaction) {
    return transaction.hasChanges() ? new AccessCache() : transaction.cache().access();
  }
}
