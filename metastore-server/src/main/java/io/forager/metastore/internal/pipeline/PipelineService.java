package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.PipelineEvent;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineGrant.Level;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.DatasetRows;
import io.forager.metastore.internal.store.PipelineEventRows;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Runs each call on pipelines in a transaction. */
public final class PipelineService implements Pipelines {
  static final String VIEW = "VIEW_PIPELINE";

  private static final int LATEST_UPDATES = 5;

  private final Requester requester;
  private final UpdateHost host;

  public PipelineService(Requester requester) {
    this.requester = requester;
    this.host = requester.metastore().updates();
  }

  @Override
  public Pipeline create(PipelineSpec spec, Saving saving) {
    return host.starting(
        () ->
            requester.write(
                transaction ->
                    shown(transaction, new Definitions(transaction).create(spec, saving))));
  }

  @Override
  public Pipeline edit(String id, PipelineSpec spec, Saving saving, long expectedModifiedMillis) {
    return host.starting(
        () ->
            requester.write(
                transaction ->
                    shown(
                        transaction,
                        new Definitions(transaction)
                            .edit(id, spec, saving, expectedModifiedMillis))));
  }

  @Override
  public void delete(String id, boolean dropDatasets) {
    requester.change(transaction -> new Definitions(transaction).delete(id, dropDatasets));
  }

  @Override
  public Pipeline get(String id) {
    return viewing(id, PipelineService::shown);
  }

  @Override
  public List<Pipeline> list() {
    return requester.read(
        transaction -> {
          PipelineAccess access = new PipelineAccess(transaction);
          access.requireSignIn(VIEW);
          return new PipelineRows(transaction)
              .all().stream()
                  .filter(
                      pipeline ->
                          access.has(pipeline, Level.CAN_VIEW)
                              && !Standalone.isOrphan(transaction, pipeline))
                  .map(pipeline -> shown(transaction, pipeline))
                  .toList();
        });
  }

  @Override
  public List<SourceFiles.File> sources(String id) {
    return viewing(
        id,
        (transaction, pipeline) -> SourceCopies.files(new PipelineRows(transaction).copies(id)));
  }

  @Override
  public List<Dataset> datasets(String id) {
    return viewing(id, (transaction, pipeline) -> new DatasetRows(transaction).graph(id));
  }

  @Override
  public String start(String id, UpdateRequest request) {
    return host.starting(
        () ->
            requester.write(
                transaction ->
                    Updates.queue(
                        transaction,
                        new PipelineAccess(transaction).require(Updates.START, id, Level.CAN_RUN),
                        Update.Cause.API_CALL,
                        request,
                        null)));
  }

  @Override
  public void stop(String id) {
    requester.change(
        transaction -> {
          PipelineAccess access = new PipelineAccess(transaction);
          StoredPipeline pipeline = access.require(Updates.STOP, id, Level.CAN_RUN);
          access.audit(Updates.STOP, id, "");
          Updates.stopActive(transaction, id);
          if (pipeline.spec().continuous()) {
            new PipelineRows(transaction).put(pipeline.dueAt(0));
          }
        });
  }

  @Override
  public Update update(String id, String updateId) {
    return viewing(
        id,
        (transaction, pipeline) ->
            new UpdateRows(transaction)
                .find(updateId)
                .filter(update -> update.pipelineId().equals(id))
                .orElseThrow(
                    () ->
                        new ForagerException(
                            ErrorCode.OBJECT_NOT_FOUND,
                            "Pipeline " + id + " has no update " + updateId))
                .shown());
  }

  @Override
  public List<Update> updates(String id, @Nullable String afterUpdateId, int limit) {
    checkLimit(limit);
    return viewing(id, (transaction, pipeline) -> newest(transaction, id, afterUpdateId, limit));
  }

  @Override
  public List<PipelineEvent> events(String id, PipelineEvent.Filter filter) {
    checkLimit(filter.limit());
    return viewing(
        id,
        (transaction, pipeline) -> new PipelineEventRows(transaction, id).select(false, filter));
  }

  @Override
  public List<PipelineEvent> logs(String id, PipelineEvent.Filter filter) {
    checkLimit(filter.limit());
    return requester.read(
        transaction -> {
          new PipelineAccess(transaction).requireLogs(id);
          return new PipelineEventRows(transaction, id).select(true, filter);
        });
  }

  @Override
  public List<PipelineGrant> permissions(String id) {
    return requester.read(transaction -> new Sharing(transaction).grants(id));
  }

  @Override
  public void share(String id, Map<String, Level> levels, boolean replace) {
    requester.change(transaction -> new Sharing(transaction).share(id, levels, replace));
  }

  @Override
  public void unshare(String id, String principal) {
    requester.change(transaction -> new Sharing(transaction).unshare(id, principal));
  }

  @Override
  public void forceOwner(String id, String principal, String reason) {
    requester.change(transaction -> new Sharing(transaction).forceOwner(id, principal, reason));
  }

  @Override
  public Lineage lineage(TableName table) {
    return requester.read(transaction -> new Lineages(transaction).of(table));
  }

  private <T> T viewing(String id, BiFunction<Transaction, StoredPipeline, T> work) {
    return requester.read(
        transaction ->
            work.apply(
                transaction, new PipelineAccess(transaction).require(VIEW, id, Level.CAN_VIEW)));
  }

  private static Pipeline shown(Transaction transaction, StoredPipeline pipeline) {
    PrincipalRows principals = new PrincipalRows(transaction);
    StoredPipeline.Identities identities = pipeline.identities();
    return new Pipeline(
        pipeline.id(),
        pipeline.spec(),
        pipeline.creator(),
        principals.find(identities.owner()).orElse(null),
        principals.find(identities.runAs()).orElse(null),
        identities.chosenRunAs() != AccessList.NOBODY,
        pipeline.standalone(),
        pipeline.modifiedMillis(),
        pipeline.dueMillis(),
        newest(transaction, pipeline.id(), null, LATEST_UPDATES),
        Objects.requireNonNull(new PipelineAccess(transaction).level(pipeline)));
  }

  private static List<Update> newest(
      Transaction transaction, String id, @Nullable String afterId, int limit) {
    return new UpdateRows(transaction)
        .newest(id, afterId, limit).stream().map(StoredUpdate::shown).toList();
  }

  private static void checkLimit(int limit) {
    if (limit < 1 || limit > PipelineEvent.Filter.MAX_LIMIT) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Ask for 1 to " + PipelineEvent.Filter.MAX_LIMIT + " results, not " + limit);
    }
  }
}
