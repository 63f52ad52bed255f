package io.forager.catalog.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.nio.file.Path;
import java.util.Map;
import java.util.ServiceLoader;

/** Lets the engine open a home folder without depending on the server. */
public interface EmbeddedCatalogProvider {
  Catalog open(Path home, Settings settings);

  /** The settings that the home itself holds. */
  Map<String, String> settings(Path home);

  static EmbeddedCatalogProvider find() {
    return ServiceLoader.load(
            EmbeddedCatalogProvider.class, EmbeddedCatalogProvider.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.UNSUPPORTED,
                    "Embedded mode needs forager-metastore-server on the class path"));
  }
}
