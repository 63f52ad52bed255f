package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.scan.Warehouse;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.internal.dataset.UpdateFollower;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.Signals;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Starts an update and tells its events as they come. An interrupt stops it. */
@Command(
    name = "run",
    aliases = "start",
    description = "Updates a pipeline, and shows its progress.")
final class StartUpdate extends Action.OnOne {
  @Option(
      names = "--refresh",
      paramLabel = "DATASET",
      split = ",",
      description = "Refreshes only these.")
  private List<String> refresh = new ArrayList<>();

  @Option(names = "--full-refresh", description = "Starts all that is refreshed afresh.")
  private boolean full;

  @Option(
      names = "--full-refresh-of",
      paramLabel = "DATASET",
      split = ",",
      description = "Starts these afresh.")
  private List<String> fullRefresh = new ArrayList<>();

  @Option(
      names = "--reset-checkpoint",
      paramLabel = "DATASET",
      split = ",",
      description = "Has these keep their rows, and read their sources again.")
  private List<String> reset = new ArrayList<>();

  @Option(
      names = "--validate-only",
      description = "Checks the sources and privileges, and writes nothing.")
  private boolean validateOnly;

  @Option(
      names = "--parameter",
      paramLabel = "NAME=VALUE",
      description = "The value of :NAME in the sources.")
  private Map<String, String> parameters = new HashMap<>();

  @Option(names = "--no-wait", description = "Leaves the update to the server, and prints its id.")
  private boolean noWait;

  private volatile boolean interrupted;
  private long lastEvent;

  StartUpdate(Context context) {
    super(context);
  }

  @Override
  void run(Warehouse warehouse, Pipelines pipelines, String id) {
    UpdateFollower follower = new UpdateFollower(warehouse.catalog(), Engine.of(warehouse));
    if (noWait && !follower.hasServer()) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, "--no-wait needs a server to run the update: forager start");
    }
    pipelines.get(id).latestUpdates().stream()
        .filter(earlier -> !follower.hasServer() && earlier.state() == Update.State.QUEUED)
        .forEach(earlier -> follower.yieldTo(earlier.id()));
    String update =
        pipelines.start(
            id, new UpdateRequest(full, refresh, fullRefresh, reset, validateOnly, parameters));
    if (noWait) {
      context.text().println(update);
      return;
    }
    Object previous = Signals.register("INT", () -> interrupted = true);
    try {
      Update.Status status =
          follower.await(
              update,
              () -> {
                tellEvents(pipelines, id, update);
                if (interrupted) {
                  throw Cancellation.failure();
                }
              });
      tellEvents(pipelines, id, update);
      UpdateFollower.requireCompleted(status);
    } finally {
      Signals.unregister("INT", previous);
    }
  }

  /** The failure of the whole update is left to the command's own error. */
  private void tellEvents(Pipelines pipelines, String id, String update) {
    for (PipelineEvent event :
        pipelines.events(id, PipelineEvent.Filter.after(update, lastEvent))) {
      lastEvent = event.id();
      if (event.failure() == null || event.dataset() != null) {
        context.errors().println(Reports.line(event));
      }
    }
  }
}
