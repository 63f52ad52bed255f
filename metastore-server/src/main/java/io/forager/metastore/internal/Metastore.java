package io.forager.metastore.internal;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.access.Authenticator;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.pipeline.UpdateHost;
import io.forager.metastore.internal.secret.KeyFile;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.DatabasePool;
import io.forager.metastore.internal.store.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The metastore of one home. Everything in a JVM that opens the home shares it, until the last
 * closes.
 */
public final class Metastore implements AutoCloseable {
  public static final String DATABASE_URL = "forager.db.url";
  public static final String WAREHOUSE = "forager.warehouse";

  /** As the database's URL, this picks the one in the home, whatever Hive's settings say. */
  public static final String EMBEDDED = "embedded";

  private static final String DATABASE_USER = "forager.db.user";
  private static final String DATABASE_PASSWORD = "forager.db.password";
  private static final String CACHE = "forager.cache.megabytes";
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Map<Path, Metastore> OPEN = new HashMap<>();

  private final Home home;
  private final Settings settings;
  private final Store store;
  private final String id;
  private final Authenticator authenticator;
  private final UpdateHost updates;
  private final Janitor janitor;
  private int users = 1;

  private Metastore(Home home, Settings settings) {
    this.home = home;
    this.settings = settings;
    long cacheBytes = cacheBytes(settings);
    WarehouseFiles files =
        new WarehouseFiles(
            home.folder(),
            settings
                .get(WAREHOUSE, "metastore.warehouse.dir", "hive.metastore.warehouse.dir")
                .orElse(null),
            settings);
    DatabasePool pool;
    try {
      pool = new DatabasePool(databaseAddress(home.folder(), settings));
    } catch (RuntimeException e) {
      files.close();
      throw e;
    }
    this.store = new Store(pool, files, settings, cacheBytes);
    this.authenticator = new Authenticator(store);
    this.updates = new UpdateHost(store, this::catalogFor, configuredDatabase(settings).isEmpty());
    try {
      this.id = store.initialize(Caller.SYSTEM, CatalogOperations::createBuiltIn);
      if (store.read(Caller.SYSTEM, CatalogOperations::lacksMain)) {
        store.change(Caller.SYSTEM, CatalogOperations::addMain);
      }
      this.janitor = new Janitor(store, files, settings, Caller.SYSTEM);
      janitor.start(databaseAddress(home.folder(), settings).exclusive());
    } catch (RuntimeException e) {
      store.close();
      throw e;
    }
  }

  /**
   * Opens a home, and waits briefly if another process holds it.
   *
   * @param folder the home's real path
   * @param otherwise tried while waiting; what it gives is returned instead
   */
  public static <T> T open(
      Path folder, Settings settings, Function<Metastore, T> use, Supplier<Optional<T>> otherwise) {
    long start = System.nanoTime();
    while (true) {
      Optional<T> opened = tryOpen(folder, settings).map(use).or(otherwise);
      if (opened.isPresent()) {
        return opened.get();
      }
      synchronized (OPEN) {
        if (!OPEN.containsKey(folder)
            && (System.nanoTime() - start > PATIENCE.toNanos()
                || Thread.currentThread().isInterrupted())) {
          throw Home.inUse(folder);
        }
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
  }

  /** Opens a home for oneself, and fails at once if a server in another process runs on it. */
  public static Metastore open(Path folder, Settings settings) {
    return open(
        folder,
        settings,
        metastore -> metastore,
        () -> {
          if (Home.runningServer(folder)
              .flatMap(server -> ProcessHandle.of(server.pid()))
              .isPresent()) {
            throw Home.inUse(folder);
          }
          return Optional.empty();
        });
  }

  private static Optional<Metastore> tryOpen(Path folder, Settings settings) {
    synchronized (OPEN) {
      Metastore shared = OPEN.get(folder);
      if (shared != null) {
        return Optional.of(shared.share(settings));
      }
      return Home.tryLock(folder)
          .map(
              home -> {
                try {
                  Metastore metastore = new Metastore(home, settings);
                  OPEN.put(folder, metastore);
                  return metastore;
                } catch (RuntimeException e) {
                  home.close();
                  throw e;
                }
              });
    }
  }

  private static long cacheBytes(Settings settings) {
    String megabytes =
        settings.get(CACHE).orElse(Long.toString(Runtime.getRuntime().maxMemory() / (4 << 20)));
    if (!megabytes.matches("\\d{1,9}")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Setting " + CACHE + " is '" + megabytes + "', which is not a whole number");
    }
    return Long.parseLong(megabytes) << 20;
  }

  private Metastore share(Settings wanted) {
    for (String name : List.of(DATABASE_URL, WAREHOUSE)) {
      if (wanted.get(name).isPresent() && !wanted.get(name).equals(settings.get(name))) {
        throw new ForagerException(
            ErrorCode.HOME_IN_USE,
            "Home " + home.folder() + " is already open with another " + name);
      }
    }
    users++;
    return this;
  }

  /** Forager's settings come first, then Hive's, then the database in the home. */
  public static DatabasePool.Address databaseAddress(Path home, Settings settings) {
    Path embedded = Home.databaseFile(home);
    return configuredDatabase(settings)
        .orElseGet(
            () -> new DatabasePool.Address("jdbc:sqlite:" + embedded.toUri(), null, null, true));
  }

  /** The database that the settings name, if they name one. */
  private static Optional<DatabasePool.Address> configuredDatabase(Settings settings) {
    return settings
        .get(DATABASE_URL, "javax.jdo.option.ConnectionURL")
        .filter(url -> !url.equals(EMBEDDED))
        .map(
            url ->
                new DatabasePool.Address(
                    url,
                    settings.get(DATABASE_USER, "javax.jdo.option.ConnectionUserName").orElse(null),
                    settings
                        .get(DATABASE_PASSWORD, "javax.jdo.option.ConnectionPassword")
                        .orElse(null),
                    false));
  }

  /** Settings that lead another process to this one's database. */
  public Map<String, String> databaseSettings() {
    return configuredDatabase(settings)
        .map(
            address ->
                Map.of(
                    DATABASE_URL,
                    address.url(),
                    DATABASE_USER,
                    requireNonNullElse(address.user(), ""),
                    DATABASE_PASSWORD,
                    requireNonNullElse(address.password(), "")))
        .orElse(Map.of(DATABASE_URL, EMBEDDED));
  }

  public Home home() {
    return home;
  }

  public KeyFile keyFile() {
    return KeyFile.of(home.folder(), settings);
  }

  public Store store() {
    return store;
  }

  public Authenticator authenticator() {
    return authenticator;
  }

  public UpdateHost updates() {
    return updates;
  }

  /** A catalog that acts for a caller. Closing it leaves the metastore open. */
  public Catalog catalogFor(Caller caller) {
    return catalogFor(new Requester(this, caller));
  }

  public Catalog catalogFor(Requester requester) {
    return new EmbeddedCatalog(requester, () -> {});
  }

  /** The same for every server on one database. */
  public String id() {
    return id;
  }

  @Override
  public void close() {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(home.folder());
        try (home) {
          janitor.close();
          store.close();
        }
      }
    }
  }
}
