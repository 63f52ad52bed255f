package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.Warehouse;
import picocli.CommandLine.Command;

/** Stops a pipeline's update, and returns once that has ended. */
@Command(name = "stop", description = "Stops a pipeline's update. What it has committed stays.")
final class StopUpdate extends Action.OnOne {
  private static final long PAUSE_MILLIS = 50;

  StopUpdate(Context context) {
    super(context);
  }

  @Override
  void run(Warehouse warehouse, Pipelines pipelines, String id) throws InterruptedException {
    pipelines.stop(id);
    while (pipelines.get(id).state() == Pipeline.State.STOPPING) {
      Thread.sleep(PAUSE_MILLIS);
    }
  }
}
