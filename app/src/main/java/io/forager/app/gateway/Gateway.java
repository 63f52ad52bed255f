package io.forager.app.gateway;

import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.metastore.internal.listener.ThriftListener;
import io.forager.sql.Session;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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

  /** What the connections share. */
  record Parts(
      GatewayLimits limits,
      Scheduler scheduler,
      Sessions sessions,
      SignIns signIns,
      Function<SignedIn, Session> newSession) {}

  private final Parts parts;
  private final @Nullable SqlService ownService;
  private final ThriftListener listener;

  /** Returns once it listens. The metastore stays its opener's. */
  public Gateway(Metastore metastore, Settings settings) {
    SqlService service = new SqlService(metastore, settings);
    ownService = service;
    parts = service.parts();
    try {
      listener = listen(parts, settings);
    } catch (RuntimeException e) {
      service.close();
      throw e;
    }
  }

  /** Shares a service, which stays its opener's. */
  public Gateway(SqlService service, Settings settings) {
    ownService = null;
    parts = service.parts();
    listener = listen(parts, settings);
  }

  private static ThriftListener listen(Parts parts, Settings settings) {
    ListenerSecurity security = ListenerSecurity.ofGateway(settings);
    return new ThriftListener(
        ListenerAddress.of(
            settings.get(HOST).orElse(ListenerAddress.host(settings)),
            settings.get(PORT).orElse("10000"),
            security),
        security,
        parts.signIns(),
        new ThriftListener.Service(
            "gateway",
            new WireFormat(false, false),
            GatewayLimits.MESSAGE_BYTES,
            peer -> new GatewayConnection(parts, peer)));
  }

  /** As {@code jdbc:hive2://HOST:PORT}. */
  public String url() {
    return "jdbc:hive2://" + listener.address();
  }

  public int sessions() {
    return parts.sessions().size();
  }

  public int runningStatements() {
    return parts.scheduler().running();
  }

  public int queuedStatements() {
    return parts.scheduler().queued();
  }

  /** Cancels the statements under way, and ends all sessions. */
  @Override
  public void close() {
    try (ownService;
        listener) {
      listener.stopAccepting();
      parts.sessions().close();
    }
  }
}
