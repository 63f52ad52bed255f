package io.forager.pipelines.internal.run;

import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.scan.internal.exec.Engine;
import io.forager.sql.internal.dataset.UpdateRunner;

/** Runs an update for the statement or command that waits for it. */
public final class LocalRunner implements UpdateRunner {
  @Override
  public void run(UpdateLease lease, Engine engine) {
    new UpdateRun(lease, engine).run();
  }
}
