package io.forager.spark.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.service.Proxies;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.security.UserGroupInformation;

/** The settings with which tasks read and write files, as Hadoop's user of their executor. */
public record ExecutorEngine(Map<String, String> settings) implements Serializable {
  /** Most of an executor's heap is Spark's. */
  private static final int HEAP_SHARE = 8;

  private record Key(Map<String, String> settings, Object user) {}

  /** They keep footers, buffers and connections from task to task, and have no threads. */
  private static final Map<Key, Engine> ENGINES = new ConcurrentHashMap<>();

  /** A query that runs on the task's own thread. */
  public Query newQuery(ZoneId zone) {
    return ENGINES
        .computeIfAbsent(
            new Key(settings, currentUser()),
            key ->
                new Engine(
                    Proxies.of(
                        Catalog.class,
                        (method, arguments) -> {
                          throw new IllegalStateException("An executor has no metastore");
                        }),
                    new Settings(settings),
                    1,
                    Runtime.getRuntime().maxMemory() / HEAP_SHARE))
        .newQuery(zone);
  }

  static Object currentUser() {
    try {
      return UserGroupInformation.getCurrentUser();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The settings may hold keys of an object store, and Spark logs what it runs. */
  @Override
  public String toString() {
    return settings.size() + " settings";
  }
}
