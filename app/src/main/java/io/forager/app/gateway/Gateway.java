package io.forager.app.gateway;

import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.metastore.internal.listener.ThriftListener;
import io.forager.metastore.internal.model.Caller;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.Session;
import io.forager.sql.internal.ByteSizes;
import java.net.InetSocketAddress;
import java.util.UUID;
import java.util.function.Function;

/**
 * Runs SQL in the server for clients of HiveServer2's protocol, each as the principal that it signs
 * in as.
 */
public final class Gateway implements AutoCloseable {
  public static final String PORT = GatewayLimits.PREFIX + "port";
  public static final String THREADS = GatewayLimits.PREFIX + "threads";
  public static final String MEMORY = GatewayLimits.PREFIX + "memory";

  /** As the port, this turns the gateway off. */
  public static final String OFF = "off";

  private static final String HOST = GatewayLimits.PREFIX + "host";
  private static final String QUERY_MEMORY = GatewayLimits.PREFIX + "query.memory";

  /** The metastore's cache may take another quarter of the heap. */
  private static final double HEAP_SHARE = 0.4;

  /** What the connections share. */
  record Parts(
      GatewayLimits limits,
      Scheduler scheduler,
      Sessions sessions,
      SignIns signIns,
      Function<SignedIn, Session> newSession) {}

  private final Warehouse engine;
  private final Scheduler scheduler;
  private final Sessions sessions;
  private final ThriftListener listener;

  /** Returns once it listens. The metastore stays its opener's. */
  public Gateway(Metastore metastore, Settings settings) {
    GatewayLimits limits = GatewayLimits.of(settings);
    ListenerSecurity security = ListenerSecurity.ofGateway(settings);
    InetSocketAddress address =
        ListenerAddress.of(
            settings.get(HOST).orElse(ListenerAddress.host(settings)),
            settings.get(PORT).orElse("10000"),
            security);
    // Nobody has this token: the home's owner signs in here as anyone else does.
    SignIns signIns = new SignIns(metastore, settings, UUID.randomUUID().toString());
    engine = engine(settings).open(metastore.catalogFor(Caller.named("anonymous")));
    scheduler = new Scheduler(limits);
    sessions = new Sessions(limits, scheduler);
    Parts parts =
        new Parts(
            limits,
            scheduler,
            sessions,
            signIns,
            user ->
                new Session(
                    engine.sharedWith(
                        metastore.catalogFor(user.caller().as(Caller.Standing.DEPUTY)))));
    try {
      listener =
          new ThriftListener(
              address,
              security,
              signIns,
              new ThriftListener.Service(
                  "gateway",
                  new WireFormat(false, false),
                  GatewayLimits.MESSAGE_BYTES,
                  peer -> new GatewayConnection(parts, peer)));
    } catch (RuntimeException e) {
      scheduler.close();
      engine.close();
      throw e;
    }
  }

  private static Warehouse.Builder engine(Settings settings) {
    long memory =
        settings
            .get(MEMORY)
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

  /** As {@code jdbc:hive2://HOST:PORT}. */
  public String url() {
    return "jdbc:hive2://" + listener.address();
  }

  public int sessions() {
    return sessions.size();
  }

  public int runningStatements() {
    return scheduler.running();
  }

  public int queuedStatements() {
    return scheduler.queued();
  }

  /** Cancels the statements under way, and ends all sessions. */
  @Override
  public void close() {
    try (engine;
        scheduler;
        listener) {
      listener.stopAccepting();
      sessions.close();
    }
  }
}
