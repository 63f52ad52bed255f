package io.forager.app.admin;

import io.forager.app.Context;
import io.forager.app.StoreOptions;
import io.forager.catalog.internal.Settings;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Home.RunningServer;
import io.forager.metastore.internal.copy.CatalogCopy;
import io.forager.metastore.internal.copy.CatalogCopy.Direction;
import io.forager.metastore.internal.copy.CopyReport;
import io.forager.metastore.internal.listener.ListenerSecurity;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Copies a catalog through the home's server, or through one that runs just for that. */
public abstract class CopyCommand {
  /** From Hive to here. */
  @Command(
      name = "import",
      description = {
        "Copies another metastore's catalog here. No data file is touched.",
        "Run it again to resume, or to catch up."
      })
  public static final class Import extends CopyCommand implements Callable<Integer> {
    @Option(
        names = "--from",
        paramLabel = "URI",
        required = true,
        description = "thrift://HOST:PORT")
    private String from = "";

    public Import(Context context) {
      super(context);
    }

    @Override
    public Integer call() throws IOException {
      return copy(Direction.IMPORT, from);
    }
  }

  /** From here to Hive. */
  @Command(name = "export", description = "Copies this catalog to another metastore.")
  public static final class Export extends CopyCommand implements Callable<Integer> {
    @Option(names = "--to", paramLabel = "URI", required = true, description = "thrift://HOST:PORT")
    private String to = "";

    public Export(Context context) {
      super(context);
    }

    @Override
    public Integer call() throws IOException {
      return copy(Direction.EXPORT, to);
    }
  }

  /** For a server that only this command uses, whatever Hive's settings say of the other one. */
  private static final Map<String, String> PRIVATE =
      Map.of(
          ListenerSecurity.REQUIRED,
          "true",
          "metastore.sasl.enabled",
          "false",
          "metastore.authentication",
          "NOSASL",
          "metastore.use.SSL",
          "false");

  private final Context context;

  @Mixin private StoreOptions store = new StoreOptions();

  private CopyCommand(Context context) {
    this.context = context;
  }

  final int copy(Direction direction, String other) throws IOException {
    Path home = Home.prepare(context.home());
    Optional<RunningServer> running = Home.liveServer(home);
    if (running.isPresent()) {
      return copy(direction, other, home, running.get());
    }
    MetastoreServer own =
        MetastoreServer.builder(home)
            .settings(store.settings())
            .settings(PRIVATE)
            .host("127.0.0.1")
            .port(0)
            .start();
    try (own) {
      return copy(direction, other, home, Home.runningServer(home).orElseThrow());
    }
  }

  private int copy(Direction direction, String other, Path home, RunningServer server)
      throws IOException {
    Settings settings = Home.settings(home, store.settings());
    CopyReport report;
    try (ProgressBar bar = new ProgressBar(context.errors(), context.isOnTerminal())) {
      report = CatalogCopy.run(direction, home, server, other, settings, bar);
    }
    print(report);
    if (!report.isComplete()) {
      printList(context.errors(), "Not copied:", report.failures());
      context
          .errors()
          .println("Error: The copy is incomplete. What was copied stays; run it again to go on.");
      return ExitCode.SOFTWARE;
    }
    context.text().println("\nThe counts agree.");
    return ExitCode.OK;
  }

  private void print(CopyReport report) {
    PrintWriter out = context.text();
    out.printf(
        "%-12s%12s%12s%10s%10s%10s%n", "", "in source", "in target", "added", "changed", "removed");
    for (CopyReport.Kind kind : CopyReport.Kind.values()) {
      CopyReport.Tally tally = report.tally(kind);
      out.printf(
          "%-12s%12d%12d%10d%10d%10d%n",
          kind.name().toLowerCase(Locale.ROOT),
          tally.inSource(),
          tally.verified(),
          tally.added(),
          tally.changed(),
          tally.removed());
    }
    printList(out, "Left behind:", report.leftBehind());
  }

  private static void printList(PrintWriter out, String title, List<String> items) {
    if (!items.isEmpty()) {
      out.println("\n" + title);
      items.forEach(item -> out.println("  " + item));
    }
  }
}
