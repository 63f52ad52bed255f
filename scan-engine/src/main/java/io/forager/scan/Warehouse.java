package io.forager.scan;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.EmbeddedCatalogProvider;
import io.forager.catalog.internal.Settings;
import io.forager.scan.internal.exec.Engine;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/**
 * A metastore and the engine that reads its tables. It is safe for many threads, which share its
 * workers and memory, so a program needs only one. Every failure is a {@link ForagerException}.
 *
 * <pre>{@code
 * try (Warehouse warehouse = Warehouse.connect("thrift://metastore:9083");
 *     Stream<Order> orders = warehouse.table("sales", "orders").scan().as(Order.class)) {
 *   orders.forEach(System.out::println);
 * }
 * }</pre>
 */
public final class Warehouse extends Engine.Owner implements AutoCloseable {
  private final Catalog catalog;
  private final Engine engine;
  private final ZoneId zone;

  private Warehouse(Catalog catalog, Builder options, Map<String, String> settings) {
    this.catalog = catalog;
    zone = options.zone;
    engine = new Engine(catalog, new Settings(settings), options.threads, options.memory);
  }

  private Warehouse(Catalog catalog, Warehouse shared) {
    this.catalog = catalog;
    zone = shared.zone;
    engine = new Engine(shared.engine, catalog);
  }

  /** Uses the metastore at {@code thrift://HOST:PORT}, or any of several, comma-separated. */
  public static Warehouse connect(String uris) {
    return builder().connect(uris);
  }

  /** Uses the metastore that {@code hive.metastore.uris} names in {@code hive-site.xml}. */
  public static Warehouse connect() {
    return builder().connect();
  }

  /** Uses the catalog in a home folder, with no server. */
  public static Warehouse embedded(Path home) {
    return builder().embedded(home);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** The metastore, for listing and changing metadata. It closes with the warehouse. */
  public Catalog catalog() {
    return catalog;
  }

  /**
   * A warehouse that reads through another catalog, such as one that acts for another principal,
   * with this one's threads and memory. Closing it closes only that catalog and its own reads.
   */
  public Warehouse sharedWith(Catalog other) {
    return new Warehouse(other, this);
  }

  /** The zone in which stored instants become timestamps. */
  public ZoneId zone() {
    return zone;
  }

  /** Looks up a table of catalog {@code hive}. */
  public WarehouseTable table(String database, String name) {
    return table(TableName.of(database, name));
  }

  public WarehouseTable table(TableName name) {
    return new WarehouseTable(this, catalog.table(name));
  }

  /** The scan of one split, which may come from another process. It asks the metastore nothing. */
  public TableScan scan(Split split) {
    return split.scan(this);
  }

  /** Stops all reads, and ends all threads. */
  @Override
  public void close() {
    try (catalog) {
      engine.close();
    }
  }

  @Override
  protected Engine engine() {
    return engine;
  }

  /** The options of a warehouse. */
  public static final class Builder {
    private static final int HEAP_SHARE = 4;

    private final Map<String, String> settings = new HashMap<>();
    private int threads = Runtime.getRuntime().availableProcessors();
    private long memory = Runtime.getRuntime().maxMemory() / HEAP_SHARE;
    private ZoneId zone = ZoneId.systemDefault();

    private Builder() {}

    /** The threads that work on a query, the caller's included. By default, one for each core. */
    public Builder threads(int count) {
      requirePositive("threads", count);
      threads = count;
      return this;
    }

    /** The bytes that queries may hold together. By default, a quarter of the heap. */
    public Builder memory(long bytes) {
      requirePositive("memory", bytes);
      memory = bytes;
      return this;
    }

    /** See {@link Warehouse#zone}. By default, the JVM's. */
    public Builder zone(ZoneId zone) {
      this.zone = zone;
      return this;
    }

    /** A setting of Hadoop, Hive or Forager. It overrides the {@code *-site.xml} files. */
    public Builder setting(String name, String value) {
      settings.put(name, value);
      return this;
    }

    public Builder settings(Map<String, String> more) {
      settings.putAll(more);
      return this;
    }

    public Warehouse connect(String uris) {
      return open(Catalogs.connect(uris, settings));
    }

    public Warehouse connect() {
      return open(Catalogs.connect(settings));
    }

    /** The home's {@code forager.properties} gives the settings that are not set here. */
    public Warehouse embedded(Path home) {
      Map<String, String> all = new HashMap<>(EmbeddedCatalogProvider.find().settings(home));
      all.putAll(settings);
      return new Warehouse(Catalogs.embedded(home, settings), this, all);
    }

    /** Reads through the given catalog, and closes it with the warehouse. */
    public Warehouse open(Catalog catalog) {
      return new Warehouse(catalog, this, settings);
    }

    private static void requirePositive(String name, long value) {
      if (value < 1) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, name + " must be at least 1, not " + value);
      }
    }
  }
}
