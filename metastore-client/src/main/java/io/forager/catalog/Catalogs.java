package io.forager.catalog;

import io.forager.catalog.internal.EmbeddedCatalogProvider;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.RemoteCatalog;
import java.nio.file.Path;
import java.util.Map;

/**
 * Opens catalogs. Settings are Hadoop's and Hive's, and override their {@code *-site.xml} files.
 */
public final class Catalogs {
  private Catalogs() {}

  /**
   * Connects to {@code thrift://HOST:PORT}, or to the first that answers of several,
   * comma-separated.
   */
  public static Catalog connect(String uris, Map<String, String> settings) {
    return new RemoteCatalog(uris, new Settings(settings));
  }

  /**
   * Connects to the metastore that {@code hive.metastore.uris} names, here or in {@code
   * hive-site.xml}.
   */
  public static Catalog connect(Map<String, String> settings) {
    Settings all = new Settings(settings);
    return new RemoteCatalog(
        all.get("metastore.thrift.uris", "hive.metastore.uris")
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.INVALID_ARGUMENT,
                        "No metastore is named: set hive.metastore.uris, or HIVE_CONF_DIR to a folder with hive-site.xml")),
        all);
  }

  /** Opens the catalog in a home folder, making it if need be. Needs forager-metastore-server. */
  public static Catalog embedded(Path home, Map<String, String> settings) {
    return EmbeddedCatalogProvider.find().open(home, new Settings(settings));
  }
}
