package io.forager.app.server;

import io.forager.catalog.internal.ByteSizes;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.model.Caller;
import io.forager.pipelines.UpdateServer;
import io.forager.scan.Warehouse;

/** Runs pipelines' updates in the server, on a budget apart from that of the users' queries. */
public final class UpdateService implements AutoCloseable {
  private static final String MEMORY = "forager.pipelines.memory";

  /** Queries and the metastore's cache may take two thirds of the heap. */
  private static final double HEAP_SHARE = 0.2;

  private final Warehouse engine;
  private final UpdateServer server;

  /** The metastore stays its opener's. */
  public UpdateService(Metastore metastore, Settings settings) {
    engine =
        Warehouse.builder()
            .settings(settings.overrides())
            .memory(
                settings
                    .get(MEMORY)
                    .map(ByteSizes::parse)
                    .orElse((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE)))
            .open(metastore.catalogFor(Caller.named("anonymous")));
    try {
      server = UpdateServer.start(engine);
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  @Override
  public void close() {
    try (engine) {
      server.close();
    }
  }
}
