package io.forager.scan.internal.exec;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.ByteSizes;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.pipeline.MemoryBudget;
import io.forager.scan.internal.pipeline.Workers;
import io.forager.scan.internal.read.Scans;
import io.forager.scan.internal.storage.FileStores;
import io.forager.scan.internal.table.DataFiles;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a warehouse's queries share: the catalog, files, threads and memory. */
public final class Engine implements AutoCloseable {
  /** Set to false, it makes scans ignore files' statistics, dictionaries and bloom filters. */
  public static final String PRUNING = "forager.scan.pruning";

  /** Where rows go that exceed the memory budget. By default, Java's temporary folder. */
  public static final String SPILL_FOLDER = "forager.spill.folder";

  /** The bytes of the memory budget that one query may take. By default, all. */
  public static final String QUERY_BYTES = "forager.query.bytes";

  /** The room for files' footers, as a size such as {@code 1g}. */
  public static final String FOOTER_CACHE = "forager.scan.footer-cache";

  private static final int CACHE_SHARE = 8;
  private static final long MOST_CACHED_BYTES = 256L << 20;

  final Catalog catalog;
  final Workers workers;
  final MemoryBudget memory;
  final long queryBytes;
  final DataFiles files;
  final Scans scans;
  final Settings settings;
  final FolderStores folders;

  private final Set<Query> queries = ConcurrentHashMap.newKeySet();
  private final @Nullable Engine shared;
  private volatile boolean closed;

  /** Lets Forager's other modules reach a warehouse's engine, which users do not see. */
  public abstract static class Owner {
    protected abstract Engine engine();
  }

  public Engine(Catalog catalog, Settings settings, int threads, long memoryBytes) {
    long cacheBytes = Math.min(MOST_CACHED_BYTES, memoryBytes / CACHE_SHARE);
    String footerCache = settings.overrides().get(FOOTER_CACHE);
    long footerBytes = footerCache == null ? cacheBytes : ByteSizes.parse(footerCache);
    this.shared = null;
    this.catalog = catalog;
    this.settings = settings;
    folders = new FolderStores(settings);
    workers = new Workers(threads);
    memory =
        new MemoryBudget(
            memoryBytes,
            Path.of(
                settings
                    .overrides()
                    .getOrDefault(SPILL_FOLDER, System.getProperty("java.io.tmpdir"))));
    queryBytes =
        Long.parseLong(settings.overrides().getOrDefault(QUERY_BYTES, Long.toString(memoryBytes)));
    files = new DataFiles(FileStores.create(settings), footerBytes);
    scans =
        new Scans(files, cacheBytes, !"false".equalsIgnoreCase(settings.overrides().get(PRUNING)));
  }

  /** An engine that reads through another catalog with the same threads, memory and caches. */
  public Engine(Engine shared, Catalog catalog) {
    this.shared = shared;
    this.catalog = catalog;
    settings = shared.settings;
    workers = shared.workers;
    memory = shared.memory;
    queryBytes = shared.queryBytes;
    files = shared.files;
    folders = shared.folders;
    scans = shared.scans;
  }

  public static Engine of(Warehouse warehouse) {
    return ((Owner) warehouse).engine();
  }

  public Settings settings() {
    return settings;
  }

  public Query newQuery(ZoneId zone) {
    return newQuery(catalog, zone);
  }

  /** A query that sees another view of the catalog, such as a transaction's. */
  public Query newQuery(Catalog view, ZoneId zone) {
    Query query = new Query(this, view, zone);
    remember(query);
    return query;
  }

  private void remember(Query query) {
    if (closed) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The warehouse is closed");
    }
    if (shared != null) {
      shared.remember(query);
    }
    queries.add(query);
  }

  void forget(Query query) {
    queries.remove(query);
    if (shared != null) {
      shared.forget(query);
    }
  }

  @Override
  public void close() {
    closed = true;
    List.copyOf(queries).forEach(Query::close);
    if (shared != null) {
      return;
    }
    workers.close();
    files.store().close();
    folders.close();
  }
}
