package io.forager.metastore.internal.pipeline;

import io.forager.catalog.Catalog;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.pipeline.UpdateLease;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.operations.Periods;
import io.forager.metastore.internal.store.DatasetRows;
import io.forager.metastore.internal.store.PipelineEventRows;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PipelineRows.Copy;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Store;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** A claimed update. Its settings, sources and identity are those of the moment of the claim. */
record Lease(
    Store store,
    Function<Caller, Catalog> catalogs,
    Update update,
    List<Copy> copies,
    Caller runAs,
    boolean isStandalone,
    long leaseMillis)
    implements UpdateLease {

  static UpdateLease take(
      Transaction transaction,
      StoredUpdate queued,
      String process,
      Store store,
      Function<Caller, Catalog> catalogs) {
    PipelineRows rows = new PipelineRows(transaction);
    StoredPipeline pipeline = rows.find(queued.pipelineId()).orElseThrow();
    StoredUpdate.Proposal proposal = queued.proposal();
    StoredUpdate claimed =
        queued.claimed(
            process,
            proposal == null ? pipeline.spec() : proposal.definition().spec(),
            transaction.millis());
    new UpdateRows(transaction).replace(claimed);
    Events.progress(transaction, claimed.shown());
    long principal = pipeline.identities().runAs();
    boolean atHome =
        proposal == null ? pipeline.identities().savedAtHome() : proposal.savedAtHome();
    Caller runAs =
        Caller.signedIn(
                Sharing.nameOf(transaction, principal),
                new Caller.SignIn(principal, 0, Set.of(), queued.id()))
            .as(atHome ? Caller.Standing.HOME : Caller.Standing.DEPUTY);
    return new Lease(
        store,
        catalogs,
        claimed.shown(),
        proposal == null ? rows.copies(pipeline.id()) : Standalone.copies(proposal.definition()),
        runAs,
        pipeline.standalone() != null,
        Periods.leaseMillis(transaction.settings()));
  }

  @Override
  public List<SourceFiles.File> sources() {
    return SourceCopies.requireFiles(copies);
  }

  @Override
  public Catalog catalog() {
    long principal = Objects.requireNonNull(runAs.signIn()).principal();
    return store.read(
        runAs,
        transaction -> {
          if (new PrincipalRows(transaction).find(principal).filter(Principal::active).isEmpty()) {
            throw Audit.refusal(
                transaction,
                Updates.START,
                "PIPELINE",
                update.pipelineId(),
                "is not active, so no pipeline runs as it");
          }
          return catalogs.apply(runAs);
        });
  }

  @Override
  public List<Dataset> declare(List<Dataset> graph) {
    return store.write(runAs, transaction -> Outputs.declare(transaction, update, graph));
  }

  @Override
  public void report(Report report) {
    store.change(
        Caller.SYSTEM,
        transaction ->
            new UpdateRows(transaction)
                .find(update.id())
                .filter(stored -> stored.state().isActive())
                .ifPresent(
                    stored -> {
                      PipelineEventRows events =
                          new PipelineEventRows(transaction, update.pipelineId());
                      events.add(report.events());
                      if (!report.datasets().isEmpty()) {
                        events.trim();
                        new DatasetRows(transaction)
                            .replace(update.pipelineId(), report.datasets());
                      }
                      Updates.move(
                          transaction,
                          stored,
                          Objects.requireNonNullElse(report.status(), stored.shown().status()));
                    }));
  }

  @Override
  public boolean isWanted() {
    return store.read(
        Caller.SYSTEM,
        transaction ->
            new UpdateRows(transaction)
                .find(update.id())
                .filter(StoredUpdate::mayWrite)
                .isPresent());
  }
}
