package io.forager.metastore;

import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.listener.ThriftListener;
import io.forager.metastore.internal.thrift.Dispatcher;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A running metastore, which speaks the Thrift protocol of Hive 2.3, 3.1 and 4.
 *
 * <pre>{@code
 * try (MetastoreServer server = MetastoreServer.builder(home).port(0).start()) {
 *   Catalog catalog = Catalogs.connect(server.uri(), Map.of());
 * }
 * }</pre>
 */
public final class MetastoreServer implements AutoCloseable {
  private final Metastore metastore;
  private final Dispatcher dispatcher;
  private final ThriftListener listener;
  private final AtomicBoolean closed = new AtomicBoolean();

  private MetastoreServer(Metastore metastore, Dispatcher dispatcher, ThriftListener listener) {
    this.dispatcher = dispatcher;
    this.metastore = metastore;
    this.listener = listener;
  }

  /** The home is made if it is missing. */
  public static Builder builder(Path home) {
    return new Builder(home);
  }

  /** The address for clients, as {@code thrift://HOST:PORT}. */
  public String uri() {
    return "thrift://" + listener.address();
  }

  /** Fails unless the database answers. While that is down, it may wait for half a minute. */
  public void checkHealth() {
    metastore.store().ping();
  }

  /** The number of clients that are connected. */
  public int connections() {
    return listener.connections();
  }

  /** Figures for each method that has been called, in name order. */
  public List<CallStatistics> calls() {
    return dispatcher.calls();
  }

  /** Lets the calls under way finish, then closes all connections and releases the home. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      try (metastore;
          listener) {
        metastore.home().withdrawAnnouncement();
      }
    }
  }

  /**
   * What is set here overrides the home's {@code forager.properties}, and then Hive's site files.
   */
  public static final class Builder {
    private final Path home;
    private final Map<String, String> settings = new HashMap<>();

    private String gatewayUrl = "";

    private Builder(Path home) {
      this.home = home;
    }

    /**
     * Loopback by default. Any other needs authentication, or {@code forager.network.trusted=true}.
     */
    public Builder host(String host) {
      return set(ListenerAddress.HOST, host);
    }

    /** 9083 by default; 0 picks a free port. */
    public Builder port(int port) {
      return set(ListenerAddress.PORT, Integer.toString(port));
    }

    /** The JDBC URL of a PostgreSQL, MariaDB or SQLite database; by default SQLite in the home. */
    public Builder databaseUrl(String url) {
      return set(Metastore.DATABASE_URL, url);
    }

    /** Where new databases go; by default in the home. */
    public Builder warehouse(String uri) {
      return set(Metastore.WAREHOUSE, uri);
    }

    /** Forager's, Hive's and Hadoop's settings. */
    public Builder settings(Map<String, String> more) {
      settings.putAll(more);
      return this;
    }

    /** Names a SQL gateway that runs beside the server, for the home's {@code status} command. */
    public Builder gatewayUrl(String url) {
      gatewayUrl = url;
      return this;
    }

    private Builder set(String name, String value) {
      return settings(Map.of(name, value));
    }

    /** Returns once the server answers. */
    public MetastoreServer start() {
      Path folder = Home.prepare(home);
      Settings all = ListenerSecurity.withServiceLogin(Home.settings(folder, settings));
      ListenerSecurity security = ListenerSecurity.ofMetastore(all);
      InetSocketAddress address = ListenerAddress.of(all, security);
      Metastore metastore = Metastore.open(folder, all);
      ThriftListener listener = null;
      try {
        String token = UUID.randomUUID().toString();
        WireFormat format = WireFormat.of(all);
        SignIns signIns = new SignIns(metastore, all, token);
        Dispatcher dispatcher = new Dispatcher(metastore, token, format, signIns);
        listener = new ThriftListener(address, security, signIns, dispatcher.service());
        MetastoreServer server = new MetastoreServer(metastore, dispatcher, listener);
        metastore
            .home()
            .announce(
                new Home.RunningServer(
                    server.uri(),
                    gatewayUrl,
                    ProcessHandle.current().pid(),
                    token,
                    format,
                    metastore.databaseSettings()));
        return server;
      } catch (RuntimeException e) {
        if (listener != null) {
          listener.close();
        }
        metastore.close();
        throw e;
      }
    }
  }
}
