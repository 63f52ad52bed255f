package io.forager.metastore.internal.pipeline;

import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineEvent.Level;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.store.PipelineEventRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Map;

/** Words the events that the metastore adds itself. */
final class Events {
  private static final String ACTION = "user_action";

  private Events() {}

  static void action(Transaction transaction, String pipelineId, String message) {
    add(transaction, pipelineId, Level.INFO, message);
  }

  static void warn(Transaction transaction, String pipelineId, String message) {
    add(transaction, pipelineId, Level.WARN, message);
  }

  private static void add(Transaction transaction, String pipelineId, Level level, String message) {
    new PipelineEventRows(transaction, pipelineId)
        .add(
            List.of(
                new PipelineEvent(
                    0, transaction.millis(), level, ACTION, message, null, null, Map.of(), null)));
  }

  /** Tells of an update's new state. */
  static void progress(Transaction transaction, Update update) {
    Update.Failure failure = update.status().failure();
    boolean isNew = update.state() == Update.State.QUEUED;
    String message =
        "Update "
            + update.id()
            + (isNew ? " was started by " + update.startedBy() : " is " + update.state())
            + (failure == null ? "" : ": " + failure.message());
    new PipelineEventRows(transaction, update.pipelineId())
        .add(
            List.of(
                new PipelineEvent(
                    0,
                    transaction.millis(),
                    failure == null ? Level.INFO : Level.ERROR,
                    isNew ? "create_update" : "update_progress",
                    message,
                    update.id(),
                    null,
                    Map.of("state", update.state().name()),
                    failure)));
  }
}
