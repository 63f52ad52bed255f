package io.forager.app.gateway;

import io.forager.catalog.internal.ByteSizes;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.Session;
import java.util.UUID;

/**
 * The server's engine, queue and sessions. All remote callers share them, whether they come by the
 * gateway or by the console.
 */
public final class SqlService implements AutoCloseable {
  private static final String QUERY_MEMORY = GatewayLimits.PREFIX + "query.memory";

  /** The metastore's cache may take another quarter of the heap. */
  private static final double HEAP_SHARE = 0.4;

  private final Warehouse engine;
  private final Gateway.Parts parts;

  /** The metastore stays its opener's. */
  public SqlService(Metastore metastore, Settings settings) {
    GatewayLimits limits = GatewayLimits.of(settings);
    // Nobody has this token: the home's owner signs in here as anyone else does.
    SignIns signIns = new SignIns(metastore, settings, UUID.randomUUID().toString());
    engine = engine(settings).open(metastore.catalogFor(Caller.named("anonymous")));
    Scheduler scheduler = new Scheduler(limits);
    parts =
        new Gateway.Parts(
            limits,
            scheduler,
            new Sessions(limits, scheduler),
            signIns,
            user ->
                new Session(
                    engine.sharedWith(
                        metastore.catalogFor(user.caller().as(Caller.Standing.DEPUTY)))));
  }

  private static Warehouse.Builder engine(Settings settings) {
    long memory =
        settings
            .get(Gateway.MEMORY)
            .map(ByteSizes::parse)
            .orElse((long) (Runtime.getRuntime().maxMemory() * HEAP_SHARE));
    long share = settings.get(QUERY_MEMORY).map(ByteSizes::parse).orElse(memory / 2);
    return Warehouse.builder()
        .settings(settings.overrides())
        .setting(Engine.QUERY_BYTES, Long.toString(share))
        .threads(
            GatewayLimits.count(settings, "threads", Runtime.getRuntime().availableProcessors()))
        .memory(memory);
  }

  /** It counts against the limits on sessions until it is closed, or has been idle too long. */
  public ServedSession open(SignedIn user) {
    ClientSession session = new ClientSession(user, user, parts.newSession().apply(user));
    parts.sessions().add(session);
    return new ServedSession(parts, session);
  }

  /** Cancels the statements under way, so that those who wait for them are answered. */
  public void endSessions() {
    parts.sessions().close();
  }

  Gateway.Parts parts() {
    return parts;
  }

  /** Cancels the statements under way, and ends all sessions. */
  @Override
  public void close() {
    Scheduler scheduler = parts.scheduler();
    try (engine;
        scheduler) {
      endSessions();
    }
  }
}
