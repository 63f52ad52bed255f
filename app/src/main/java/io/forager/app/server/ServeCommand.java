package io.forager.app.server;

import io.forager.app.Context;
import io.forager.app.Logs;
import io.forager.app.gateway.Gateway;
import io.forager.app.http.WebServer;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.sql.internal.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jline.utils.Signals;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Serves until a signal asks it to stop, and then lets the calls under way finish. */
@Command(name = "serve", description = "Runs the server in the foreground.")
public final class ServeCommand implements Callable<Integer> {
  static final String DETACHED = "--detached";

  private final Context context;

  @Mixin private ServerOptions options = new ServerOptions();

  /** Given by {@code start}, whose copy of standard error would grow without rotation. */
  @Option(names = DETACHED, hidden = true)
  private boolean detached;

  public ServeCommand(Context context) {
    this.context = context;
  }

  @Override
  @SuppressWarnings("try") // The updates only have to be running.
  public Integer call() throws IOException, InterruptedException {
    CountDownLatch stop = new CountDownLatch(1);
    List.of("TERM", "INT", "HUP").forEach(signal -> Signals.register(signal, stop::countDown));
    Path home = Home.prepare(context.home());
    Daemon.requireNone(home);
    Settings settings = ListenerSecurity.withServiceLogin(Home.settings(home, options.settings()));
    Logs.serve(Daemon.logs(home), context.verbose(), !detached);
    Logger log = LoggerFactory.getLogger(ServeCommand.class);
    // The other ports are taken first, so that a server which has announced itself is whole.
    try (StatusPages pages = new StatusPages();
        WebServer web = new WebServer(settings, pages.routes());
        Metastore metastore = Metastore.open(home, settings);
        UpdateService updates = new UpdateService(metastore, settings);
        Gateway gateway = GatewayStart.on(metastore, settings);
        Website site = new Website(web, metastore);
        MetastoreServer server =
            MetastoreServer.builder(home)
                .settings(options.settings())
                .gatewayUrl(gateway == null ? "" : gateway.url())
                .start()) {
      pages.show(server, gateway);
      log.info(
          "Forager {} listens on {} and {}{}, with home {}",
          Version.TEXT,
          server.uri(),
          gateway == null ? "" : gateway.url() + " and ",
          site.uri(),
          home);
      stop.await();
      log.info("Stopping");
      pages.hide();
    }
    log.info("Stopped");
    return 0;
  }
}
