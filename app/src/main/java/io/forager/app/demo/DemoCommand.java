package io.forager.app.demo;

import io.forager.app.Context;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Gives the {@link Tour} a home that is not the user's own. */
@Command(
    name = "demo",
    description = {
      "Starts a metastore, registers two tables, reads them with SQL and Java, and runs a pipeline.",
      "It works in a temporary folder, unless --home names one to keep."
    })
public final class DemoCommand implements Callable<Integer> {
  private final Context context;

  @Mixin private DemoServer server = new DemoServer();

  public DemoCommand(Context context) {
    this.context = context;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Path kept = context.givenHome().orElse(null);
    Path home = kept != null ? kept : Files.createTempDirectory("forager-demo");
    if (Files.exists(home.resolve(Tour.FOLDER))) {
      throw new ForagerException(
          ErrorCode.ALREADY_EXISTS,
          "Home %s already has database demo. Query it with 'forager sql --home %s', or name a new folder"
              .formatted(home, home));
    }
    try {
      new Tour(context, home).run();
      if (server.isWanted()) {
        server.serve(context, home);
      }
    } finally {
      if (kept == null) {
        delete(home);
      }
    }
    String next =
        kept == null
            ? """
            That is all, and the temporary folder is gone. To keep the tables and query them yourself:

                bin/forager demo --home %1$s
                bin/forager sql --home %1$s

            To see them in the web console:

                bin/forager demo --serve"""
                .formatted("/tmp/try-forager")
            : "That is all. To query the tables yourself:\n\n    bin/forager sql --home " + home;
    context.text().println("\n" + next);
    return 0;
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
