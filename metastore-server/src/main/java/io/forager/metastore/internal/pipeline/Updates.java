package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.Update.State;
import io.forager.catalog.pipeline.Update.Status;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The life of an update. Writers take turns, so a pipeline never has two that are active. */
final class Updates {
  static final String START = "START_PIPELINE_UPDATE";
  static final String STOP = "STOP_PIPELINE_UPDATE";

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(30);

  private Updates() {}

  /** The caller's right to do so has been checked. */
  static String queue(
      Transaction transaction,
      StoredPipeline pipeline,
      Update.Cause cause,
      UpdateRequest request,
      StoredUpdate.@Nullable Proposal proposal) {
    UpdateRows rows = new UpdateRows(transaction);
    rows.active(pipeline.id())
        .ifPresent(
            active -> {
              throw new ForagerException(
                  ErrorCode.CONFLICT,
                  "An active update '"
                      + active.id()
                      + "' already exists for pipeline '"
                      + pipeline.id()
                      + "'");
            });
    Definitions.checkSize("update request", request);
    Update update =
        new Update(
            UUID.randomUUID().toString(),
            pipeline.id(),
            cause,
            request,
            pipeline.spec(),
            transaction.caller().name(),
            transaction.millis(),
            0,
            Status.of(State.QUEUED));
    rows.insert(
        new StoredUpdate(
            update,
            Authorizer.of(transaction).rights().principal(),
            "",
            transaction.millis(),
            proposal));
    Events.progress(transaction, update);
    new PipelineAccess(transaction).audit(START, pipeline.id(), "update " + update.id());
    return update.id();
  }

  /** Starts the update that a schedule or continuous mode asks for. */
  static void queueDue(Transaction transaction, StoredPipeline pipeline) {
    boolean retries =
        pipeline.spec().continuous()
            && new UpdateRows(transaction)
                .newest(pipeline.id(), null, 1).stream()
                    .anyMatch(last -> last.state() == State.FAILED);
    queue(
        transaction,
        pipeline,
        retries ? Update.Cause.RETRY_ON_FAILURE : Update.Cause.JOB_TASK,
        UpdateRequest.NORMAL,
        null);
    new PipelineRows(transaction)
        .put(pipeline.dueAt(Schedules.next(pipeline.spec().schedule(), transaction.millis())));
  }

  static void stopActive(Transaction transaction, String pipelineId) {
    new UpdateRows(transaction).active(pipelineId).ifPresent(update -> stop(transaction, update));
  }

  static void stop(Transaction transaction, StoredUpdate update) {
    move(
        transaction,
        update,
        Status.of(update.state() == State.QUEUED ? State.CANCELED : State.STOPPING));
  }

  /**
   * Stops an update that would never end, and so never see an edit. Returns the pipeline to store.
   */
  static StoredPipeline restartIfContinuous(Transaction transaction, StoredPipeline edited) {
    StoredUpdate active = new UpdateRows(transaction).active(edited.id()).orElse(null);
    if (active == null || !active.shown().spec().continuous() || !active.mayWrite()) {
      return edited;
    }
    stop(transaction, active);
    return edited.spec().continuous() ? edited.dueAt(transaction.millis()) : edited;
  }

  /**
   * Gives an active update a status, and renews its lease. One that is asked to stop can only end.
   */
  static void move(Transaction transaction, StoredUpdate update, Status wanted) {
    boolean isStopping = update.state() == State.STOPPING;
    Status status = wanted;
    if (isStopping && wanted.state() != State.COMPLETED) {
      status = Status.of(wanted.state().isActive() ? State.STOPPING : State.CANCELED);
    }
    StoredUpdate moved = update.with(status, transaction.millis());
    new UpdateRows(transaction).replace(moved);
    if (moved.state() != update.state()) {
      Events.progress(transaction, moved.shown());
    }
    if (!moved.state().isActive()) {
      ended(transaction, moved);
    }
  }

  private static void ended(Transaction transaction, StoredUpdate update) {
    PipelineRows rows = new PipelineRows(transaction);
    StoredPipeline pipeline = rows.find(update.pipelineId()).orElseThrow();
    Update.Failure failure = update.shown().status().failure();
    if (update.proposal() != null) {
      Standalone.settle(
          transaction, pipeline, update.proposal(), update.state() == State.COMPLETED);
    } else if (failure != null
        && pipeline.spec().continuous()
        && !update.shown().request().validateOnly()) {
      long pause = failure.code() == ErrorCode.CANCELLED ? 0 : PAUSE_AFTER_FAILURE.toMillis();
      rows.put(pipeline.dueAt(transaction.millis() + pause));
    }
  }
}
