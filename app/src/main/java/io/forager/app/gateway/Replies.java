package io.forager.app.gateway;

import io.forager.catalog.ForagerException;
import io.forager.shaded.hiveserver.TGetOperationStatusResp;
import io.forager.shaded.hiveserver.TJobExecutionStatus;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.shaded.hiveserver.TProgressUpdateResp;
import io.forager.shaded.hiveserver.TStatus;
import io.forager.shaded.hiveserver.TStatusCode;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Outcomes as the protocol words them. */
final class Replies {
  private Replies() {}

  static TStatus success() {
    return new TStatus(TStatusCode.SUCCESS_STATUS);
  }

  /**
   * Runs {@code work}, which fills in {@code response}, and gives that the status of the outcome.
   */
  static <R> R respond(R response, BiConsumer<R, TStatus> setStatus, Consumer<R> work) {
    setStatus.accept(response, status(() -> work.accept(response)));
    return response;
  }

  static TStatus status(Runnable work) {
    try {
      work.run();
      return success();
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      ForagerException failure = Operation.explain(e);
      TStatus status = new TStatus(TStatusCode.ERROR_STATUS);
      status.setSqlState(failure.code().sqlState());
      status.setErrorCode(0);
      status.setErrorMessage(failure.getMessage());
      return status;
    }
  }

  static void describe(
      Operation operation,
      Operation.Status status,
      boolean withProgress,
      TGetOperationStatusResp response) {
    response.setOperationState(status.state());
    response.setOperationStarted(status.startedMillis());
    response.setOperationCompleted(status.endedMillis());
    ForagerException failure = status.failure();
    if (failure != null) {
      response.setSqlState(failure.code().sqlState());
      response.setErrorCode(0);
      response.setErrorMessage(failure.getMessage());
    }
    if (status.isOver()) {
      response.setHasResultSet(status.hasRows());
    }
    if (withProgress) {
      response.setProgressUpdateResponse(progress(operation, status));
    }
  }

  private static TProgressUpdateResp progress(Operation operation, Operation.Status status) {
    boolean running = status.state() == TOperationState.RUNNING_STATE;
    return new TProgressUpdateResp(
        List.of(),
        List.of(),
        operation.progress(),
        running
            ? TJobExecutionStatus.IN_PROGRESS
            : status.isOver() ? TJobExecutionStatus.COMPLETE : TJobExecutionStatus.NOT_AVAILABLE,
        "",
        status.startedMillis());
  }
}
