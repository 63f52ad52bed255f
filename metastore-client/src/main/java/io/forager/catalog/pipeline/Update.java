package io.forager.catalog.pipeline;

import io.forager.catalog.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * One run of a pipeline.
 *
 * @param spec the settings that it runs with
 * @param endedMillis 0 while it is active
 */
public record Update(
    String id,
    String pipelineId,
    Cause cause,
    UpdateRequest request,
    PipelineSpec spec,
    String startedBy,
    long createdMillis,
    long endedMillis,
    Status status) {
  /** Named as Databricks names them. */
  public enum State {
    QUEUED,
    INITIALIZING,
    SETTING_UP_TABLES,
    RUNNING,
    STOPPING,
    COMPLETED,
    FAILED,
    CANCELED;

    public boolean isActive() {
      return this != COMPLETED && this != FAILED && this != CANCELED;
    }
  }

  /** {@code USER_ACTION} is a SQL statement, and {@code JOB_TASK} a schedule. */
  public enum Cause {
    API_CALL,
    USER_ACTION,
    JOB_TASK,
    RETRY_ON_FAILURE
  }

  /** Why something failed. */
  public record Failure(ErrorCode code, String message) {}

  /** How far an update is. Only a failed one has a failure. */
  public record Status(State state, @Nullable Failure failure) {
    public static Status of(State state) {
      return new Status(state, null);
    }

    public static Status failed(ErrorCode code, String message) {
      return new Status(State.FAILED, new Failure(code, message));
    }
  }

  public State state() {
    return status.state();
  }
}
