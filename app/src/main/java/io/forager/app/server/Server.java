package io.forager.app.server;

import io.forager.app.gateway.Gateway;
import io.forager.app.gateway.SqlService;
import io.forager.app.http.WebServer;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.ListenerSecurity;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All the parts of a server, started in order and stopped in the reverse. */
public final class Server {
  private static final Logger LOG = LoggerFactory.getLogger(Server.class);

  /** Where a server listens. The {@code gateway} is null if it is off. */
  public record Addresses(String thrift, @Nullable String gateway, String http) {}

  private final CountDownLatch stop = new CountDownLatch(1);

  /** From here on, a signal that would end the process ends {@link #run} instead. */
  public Server() {
    List.of("TERM", "INT", "HUP").forEach(signal -> Signals.register(signal, stop::countDown));
  }

  /** Serves until a signal comes, and then lets the calls under way finish. */
  @SuppressWarnings("try") // The updates only have to be running.
  public void run(Path home, Map<String, String> overrides, Consumer<Addresses> whenReady)
      throws InterruptedException {
    Settings settings = ListenerSecurity.withServiceLogin(Home.settings(home, overrides));
    // The other ports are taken first, so that a server which has announced itself is whole.
    try (StatusPages pages = new StatusPages();
        WebServer web = new WebServer(settings, pages.routes());
        Metastore metastore = Metastore.open(home, settings);
        UpdateService updates = new UpdateService(metastore, settings);
        SqlService sql = new SqlService(metastore, settings);
        Gateway gateway = GatewayStart.on(sql, settings);
        Website site = new Website(web, metastore, sql);
        MetastoreServer server =
            MetastoreServer.builder(home)
                .settings(overrides)
                .gatewayUrl(gateway == null ? "" : gateway.url())
                .start()) {
      pages.show(server, gateway);
      whenReady.accept(
          new Addresses(server.uri(), gateway == null ? null : gateway.url(), site.uri()));
      stop.await();
      LOG.info("Stopping");
      pages.hide();
      sql.endSessions();
    }
    LOG.info("Stopped");
  }
}
