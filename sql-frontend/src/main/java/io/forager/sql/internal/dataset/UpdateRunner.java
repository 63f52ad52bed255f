package io.forager.sql.internal.dataset;

import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.scan.internal.exec.Engine;

/** Runs pipelines' updates. Module {@code pipelines} provides it, by {@link ServiceLoader}. */
public interface UpdateRunner {
  /** Returns when the update has ended, having reported how. */
  void run(UpdateLease lease, Engine engine);
}
