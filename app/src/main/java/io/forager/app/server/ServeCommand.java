package io.forager.app.server;

import io.forager.app.Context;
import io.forager.app.Logs;
import io.forager.metastore.internal.Home;
import io.forager.sql.internal.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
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
  public Integer call() throws IOException, InterruptedException {
    Server server = new Server();
    Path home = Home.prepare(context.home());
    Daemon.requireNone(home);
    Logs.serve(Daemon.logs(home), context.verbose(), !detached);
    server.run(
        home,
        options.settings(),
        at ->
            LoggerFactory.getLogger(ServeCommand.class)
                .info(
                    "Forager {} listens on {} and {}{}, with home {}",
                    Version.TEXT,
                    at.thrift(),
                    at.gateway() == null ? "" : at.gateway() + " and ",
                    at.http(),
                    home));
    return 0;
  }
}
