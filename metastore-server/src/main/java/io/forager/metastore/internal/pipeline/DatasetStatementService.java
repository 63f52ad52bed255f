package io.forager.metastore.internal.pipeline;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.Schedule;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Starts and follows the updates that SQL statements ask for. */
public final class DatasetStatementService implements DatasetStatements {
  private final Requester requester;
  private final UpdateHost host;

  public DatasetStatementService(Requester requester) {
    this.requester = requester;
    this.host = requester.metastore().updates();
  }

  @Override
  public @Nullable Started define(Definition definition, Existing existing) {
    return host.starting(
            () ->
                requester.write(
                    transaction ->
                        Optional.ofNullable(
                            new Standalone(transaction).define(definition, existing))))
        .orElse(null);
  }

  @Override
  public Started refresh(TableName dataset, boolean full) {
    return host.starting(
        () -> requester.write(transaction -> new Standalone(transaction).refresh(dataset, full)));
  }

  @Override
  public void schedule(TableName dataset, @Nullable Schedule schedule) {
    requester.change(transaction -> new Standalone(transaction).schedule(dataset, schedule));
  }

  @Override
  public Update.Status status(String updateId) {
    return requester.read(
        transaction ->
            find(transaction, PipelineService.VIEW, updateId, PipelineGrant.Level.CAN_VIEW)
                .map(update -> update.shown().status())
                .orElse(Update.Status.of(Update.State.CANCELED)));
  }

  @Override
  public void cancel(String updateId) {
    requester.change(
        transaction ->
            find(transaction, Updates.STOP, updateId, PipelineGrant.Level.CAN_RUN)
                .filter(update -> update.state().isActive())
                .ifPresent(
                    update -> {
                      new PipelineAccess(transaction)
                          .audit(Updates.STOP, update.pipelineId(), "update " + updateId);
                      Updates.stop(transaction, update);
                    }));
  }

  /** Empty if it has gone with its pipeline. Anyone but its starter needs the level. */
  private static Optional<StoredUpdate> find(
      Transaction transaction, String action, String id, PipelineGrant.Level level) {
    PipelineAccess access = new PipelineAccess(transaction);
    long caller = access.requireSignIn(action);
    Optional<StoredUpdate> update = new UpdateRows(transaction).find(id);
    update
        .filter(found -> found.starter() != caller)
        .ifPresent(found -> access.require(action, found.pipelineId(), level));
    return update;
  }
}
