package io.forager.catalog.internal.service;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;

/**
 * A catalog that can reach Forager's own operations. A service is a public interface whose methods
 * have distinct names, and take and return what {@link Wire} carries.
 */
public interface ServiceSource {
  /** Whether the metastore is Forager's. Calling a service of any other fails, and says why. */
  boolean isForager();

  <T> T service(Class<T> type);

  static boolean isForager(Catalog catalog) {
    return catalog instanceof ServiceSource source && source.isForager();
  }

  /** The service of the catalog's metastore, acting for the catalog's caller. */
  static <T> T of(Catalog catalog, Class<T> type) {
    if (catalog instanceof ServiceSource source) {
      return source.service(type);
    }
    throw needsForager();
  }

  static ForagerException needsForager() {
    return new ForagerException(
        ErrorCode.UNSUPPORTED, "This needs a Forager metastore, and this one is another kind");
  }
}
