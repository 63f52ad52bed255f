package io.forager.catalog.internal.pipeline;

import io.forager.catalog.Catalog;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The right to run one update. Once it is lost, the metastore refuses the update's commits. */
public interface UpdateLease {
  /** What a runner has to tell. It counts as a heartbeat. */
  record Report(
      Update.@Nullable Status status, List<PipelineEvent> events, List<Dataset> datasets) {}

  Update update();

  List<SourceFiles.File> sources();

  /** Whether a SQL statement made the pipeline. */
  boolean isStandalone();

  /** How long the runner may go without a report. */
  long leaseMillis();

  /** Acts as the run-as identity. Fails if that has been dropped or deactivated. */
  Catalog catalog();

  /**
   * Checks that the run-as identity may make each dataset. Unless the update only validates, this
   * makes missing schemas and stores the graph. Returns the datasets with their last refreshes.
   */
  List<Dataset> declare(List<Dataset> graph);

  /** A status that is not active ends the update. */
  void report(Report report);

  /** False once the update is to stop, or the lease is lost. */
  boolean isWanted();
}
