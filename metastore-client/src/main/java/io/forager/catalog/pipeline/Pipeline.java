package io.forager.catalog.pipeline;

import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as a caller is shown it.
 *
 * @param owner null if that principal has been dropped
 * @param runAs whose privileges its updates have; null if that principal has been dropped
 * @param runAsIsSet false while the run-as identity follows the owner
 * @param standalone the one dataset, if a SQL statement made the pipeline for it
 * @param dueMillis when the server starts the next update; 0 if it starts none
 * @param latestUpdates newest first
 * @param level the caller's
 */
public record Pipeline(
    String id,
    PipelineSpec spec,
    String creator,
    @Nullable Principal owner,
    @Nullable Principal runAs,
    boolean runAsIsSet,
    @Nullable TableName standalone,
    long modifiedMillis,
    long dueMillis,
    List<Update> latestUpdates,
    PipelineGrant.Level level) {
  /** What the latest update makes of a pipeline. */
  public enum State {
    IDLE,
    RUNNING,
    STOPPING,
    FAILED
  }

  /** As in Databricks, a triggered pipeline is idle after a failed update. */
  public State state() {
    return switch (latestUpdates.isEmpty()
        ? Update.State.COMPLETED
        : latestUpdates.get(0).state()) {
      case COMPLETED, CANCELED -> State.IDLE;
      case FAILED -> spec.continuous() && dueMillis != 0 ? State.FAILED : State.IDLE;
      case STOPPING -> State.STOPPING;
      default -> State.RUNNING;
    };
  }
}
