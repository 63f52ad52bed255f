package io.forager.metastore.internal.pipeline;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.operations.Periods;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.Store;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The queue of updates, as one process of those that share a database sees it. */
public final class UpdateHost implements UpdateQueue {
  private final Store store;
  private final Function<Caller, Catalog> catalogs;
  private final boolean isAlone;
  private final String process = System.currentTimeMillis() + "-" + System.nanoTime();
  private volatile @Nullable Runnable resident;

  /**
   * Serves a metastore.
   *
   * @param isAlone whether no other process can use the database, so that any other runner is dead
   */
  public UpdateHost(Store store, Function<Caller, Catalog> catalogs, boolean isAlone) {
    this.store = store;
    this.catalogs = catalogs;
    this.isAlone = isAlone;
  }

  @Override
  public void setResident(@Nullable Runnable wake) {
    resident = wake;
  }

  @Override
  public boolean hasResident() {
    return resident != null;
  }

  /** Runs a change that may queue an update, which a dead runner's must not be in the way of. */
  <T> T starting(Supplier<T> change) {
    tidy();
    T result = change.get();
    wake();
    return result;
  }

  void wake() {
    Runnable wake = resident;
    if (wake != null) {
      wake.run();
    }
  }

  @Override
  public void tidy() {
    if (store.read(
        Caller.SYSTEM,
        transaction -> !abandoned(transaction).isEmpty() || !due(transaction).isEmpty())) {
      store.change(Caller.SYSTEM, this::tidy);
    }
  }

  private void tidy(Transaction transaction) {
    for (StoredUpdate update : abandoned(transaction)) {
      Updates.move(
          transaction,
          update,
          Update.Status.failed(
              ErrorCode.CANCELLED,
              "The process that ran the update has died. The next update goes on from the last commits"));
    }
    for (StoredPipeline pipeline : due(transaction)) {
      if (Standalone.isOrphan(transaction, pipeline)) {
        new PipelineRows(transaction).delete(pipeline.id());
      } else {
        Updates.queueDue(transaction, pipeline);
      }
    }
  }

  private List<StoredUpdate> abandoned(Transaction transaction) {
    long oldest = transaction.millis() - Periods.leaseMillis(transaction.settings());
    return new UpdateRows(transaction)
        .active().stream()
            .filter(update -> update.state() != Update.State.QUEUED)
            .filter(
                update ->
                    update.heartbeatMillis() < oldest
                        || (isAlone && !update.runner().equals(process)))
            .toList();
  }

  private List<StoredPipeline> due(Transaction transaction) {
    return new PipelineRows(transaction)
        .due().stream()
            .filter(pipeline -> hasResident() || Standalone.isOrphan(transaction, pipeline))
            .filter(pipeline -> new UpdateRows(transaction).active(pipeline.id()).isEmpty())
            .toList();
  }

  @Override
  public Optional<UpdateLease> claim(@Nullable String updateId) {
    if (store.read(Caller.SYSTEM, transaction -> queued(transaction, updateId)).isEmpty()) {
      return Optional.empty();
    }
    return store.write(
        Caller.SYSTEM,
        transaction ->
            queued(transaction, updateId)
                .map(update -> Lease.take(transaction, update, process, store, catalogs)));
  }

  private static Optional<StoredUpdate> queued(Transaction transaction, @Nullable String updateId) {
    return new UpdateRows(transaction)
        .active().stream()
            .filter(
                update ->
                    update.state() == Update.State.QUEUED
                        && (updateId == null || updateId.equals(update.id())))
            .findFirst();
  }
}
