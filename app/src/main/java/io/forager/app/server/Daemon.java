package io.forager.app.server;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Home.RunningServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** What {@code start}, {@code stop} and {@code status} know of the server on a home. */
final class Daemon {
  private static final long POLL_MILLIS = 10;

  private Daemon() {}

  /** Private to the home's owner. */
  static Path logs(Path home) {
    return Home.privateSubfolder(home, "logs");
  }

  static void requireNone(Path home) {
    Optional<RunningServer> running = Home.liveServer(home);
    if (running.isPresent()) {
      throw new ForagerException(
          ErrorCode.HOME_IN_USE,
          "A server already runs on " + home + ", " + describe(running.get()));
    }
  }

  /** Fails unless the server answers a call that reads the catalog. */
  static void ask(RunningServer server) {
    try (Catalog catalog =
        Catalogs.connect(
            server.uri(),
            new HomeSignIn(server.token(), Principal.ADMIN, "", false).addTo(server.settings()))) {
      catalog.database(DatabaseName.DEFAULT);
    }
  }

  static String describe(RunningServer server) {
    String gateway = server.gatewayUrl().isEmpty() ? "" : " and " + server.gatewayUrl();
    return "at " + server.uri() + gateway + " as process " + server.pid();
  }

  /** Returns whether the condition came true in time. */
  static boolean await(Duration patience, BooleanSupplier condition) throws InterruptedException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        return false;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return true;
  }
}
