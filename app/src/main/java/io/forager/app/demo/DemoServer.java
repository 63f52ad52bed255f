package io.forager.app.demo;

import io.forager.app.Context;
import io.forager.app.gateway.Gateway;
import io.forager.app.http.WebServer;
import io.forager.app.server.Server;
import io.forager.app.server.ServerOptions;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.access.Principal;
import io.forager.metastore.internal.listener.ListenerAddress;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code demo --serve}, and the server that stays up after the tour. */
final class DemoServer {
  private static final String FREE = "0";
  private static final int USUAL_HTTP_PORT = 9084;
  private static final Duration TOKEN_LIFETIME = Duration.ofDays(7);

  @Option(
      names = "--serve",
      description = "Stays up, and prints the console's address and a sign-in.")
  private boolean wanted;

  @Option(
      names = "--http-port",
      paramLabel = "N",
      converter = ServerOptions.Port.class,
      description = "The console's port. Default: 9084, or else a free one.")
  private @Nullable String httpPort;

  @Option(
      names = "--port",
      paramLabel = "N",
      converter = ServerOptions.Port.class,
      description = "Thrift's port. Default: a free one.")
  private String port = FREE;

  @Option(
      names = "--sql-port",
      paramLabel = "N",
      converter = ServerOptions.PortOrOff.class,
      description = "The SQL gateway's port, or 'off'. Default: a free one.")
  private String sqlPort = FREE;

  boolean isWanted() {
    return wanted;
  }

  /** Returns when a signal has stopped the server. */
  void serve(Context context, Path home) throws InterruptedException {
    Map<String, String> settings = new HashMap<>(Tour.settings(home));
    String signIns = signIns(home, settings);
    settings.put(ListenerAddress.PORT, port);
    settings.put(Gateway.PORT, sqlPort);
    settings.put(WebServer.PORT, httpPort != null ? httpPort : usualPortIfFree());
    new Server()
        .run(
            home,
            settings,
            at ->
                context
                    .text()
                    .println(
                        """

                        == The console is at %s

                        %s
                        Thrift is at %s%s. Ctrl-C stops the server."""
                            .formatted(
                                at.http(),
                                signIns,
                                at.thrift(),
                                at.gateway() == null ? "" : ", and SQL at " + at.gateway())));
  }

  /** Tokens, so that the passwords of a home that is kept stay as they are. */
  private static String signIns(Path home, Map<String, String> settings) {
    try (Catalog catalog = Catalogs.embedded(home, settings)) {
      UnaryOperator<String> token =
          user -> catalog.principals().createToken(user, TOKEN_LIFETIME.toSeconds(), "demo");
      return """
          Sign in with

              User:   admin
              Token:  %s

          or, to see the masked column as they do, with the token of

              alice   %s
              bob     %s
          """
          .formatted(token.apply(Principal.ADMIN), token.apply("alice"), token.apply("bob"));
    }
  }

  private static String usualPortIfFree() {
    try (ServerSocket probe =
        new ServerSocket(USUAL_HTTP_PORT, 0, InetAddress.getLoopbackAddress())) {
      return Integer.toString(probe.getLocalPort());
    } catch (IOException taken) {
      return FREE;
    }
  }
}
