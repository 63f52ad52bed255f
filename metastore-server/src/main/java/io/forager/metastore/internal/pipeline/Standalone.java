package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.pipeline.DatasetStatements.Definition;
import io.forager.catalog.internal.pipeline.DatasetStatements.Existing;
import io.forager.catalog.internal.pipeline.DatasetStatements.Started;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Schedule;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.catalog.pipeline.Update;
import io.forager.catalog.pipeline.UpdateRequest;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.model.StoredUpdate;
import io.forager.metastore.internal.operations.DatabaseOperations;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PipelineRows.Copy;
import io.forager.metastore.internal.store.Transaction;
import io.forager.metastore.internal.store.UpdateRows;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQL statements on datasets. One that is defined by a statement gets a pipeline of its own. */
final class Standalone {
  private static final String DEFINE = "DEFINE_DATASET";
  private static final String REFRESH = "REFRESH";

  /** How long a definition that never made its table is kept, so that its error can be read. */
  private static final Duration FAILURES_KEPT = Duration.ofHours(1);

  private final Transaction transaction;
  private final Authorizer authorizer;
  private final PipelineAccess access;
  private final PipelineRows rows;

  Standalone(Transaction transaction) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
    this.access = new PipelineAccess(transaction);
    this.rows = new PipelineRows(transaction);
  }

  @Nullable Started define(Definition definition, Existing existing) {
    long caller = access.requireSignIn(DEFINE);
    TableName name = definition.name();
    DatabaseOperations.get(transaction, name.database());
    authorizer.requireCreation(
        DEFINE,
        DatasetAccess.privilegeToCreate(definition.kind()),
        Target.schema(name.database()),
        Securable.table(name));
    Definitions.checkSize("configuration", definition.spec());
    Schedules.next(definition.spec().schedule(), transaction.millis());
    StoredTable table = transaction.tables().find(name).orElse(null);
    StoredPipeline pipeline;
    if (table == null) {
      pipeline =
          StoredPipeline.of(
              definition.spec().withTrigger(false, null),
              transaction.caller(),
              caller,
              name,
              transaction.millis());
      rows.put(pipeline);
      rows.putCopies(pipeline.id(), copies(definition));
    } else if (existing == Existing.KEEP) {
      return null;
    } else if (existing == Existing.FAIL
        || Dataset.Kind.of(table.definition()) != definition.kind()) {
      throw Failures.duplicate("Table " + name);
    } else {
      authorizer.requireOwner(DEFINE, Target.table(table));
      pipeline = standalonePipeline(table);
      access.requireRunAs(DEFINE, pipeline.id(), pipeline.identities().runAs());
    }
    boolean atHome = pipeline.identities().savedBy(transaction.caller()).savedAtHome();
    return start(
        pipeline,
        UpdateRequest.all(table != null && existing == Existing.REPLACE),
        new StoredUpdate.Proposal(definition, atHome));
  }

  Started refresh(TableName name, boolean full) {
    StoredTable table = TableOperations.get(transaction, name);
    StoredPipeline pipeline = pipeline(table);
    authorizer.require(REFRESH, Target.table(table), Privilege.REFRESH);
    if (pipeline.standalone() != null) {
      return start(pipeline, UpdateRequest.all(full), null);
    }
    if (full && !access.has(pipeline, PipelineGrant.Level.CAN_RUN)) {
      throw access.refusal(
          REFRESH,
          name.toString(),
          "lacks CAN_RUN on the pipeline of " + name + ", which a full refresh takes");
    }
    if (pipeline.spec().continuous()) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, name + " is kept fresh by a continuous pipeline");
    }
    String quoted =
        Stream.of(name.database().catalog(), name.database().name(), name.name())
            .map(part -> "`" + part.replace("`", "``") + "`")
            .collect(Collectors.joining("."));
    return start(pipeline, UpdateRequest.of(List.of(quoted), full), null);
  }

  void schedule(TableName name, @Nullable Schedule schedule) {
    StoredTable table = TableOperations.get(transaction, name);
    authorizer.requireManage("SET_SCHEDULE", Target.table(table));
    StoredPipeline pipeline = standalonePipeline(table);
    rows.put(
        pipeline
            .edited(pipeline.spec().withTrigger(false, schedule), transaction.millis())
            .dueAt(Schedules.next(schedule, transaction.millis())));
  }

  /**
   * Adopts a definition whose update has completed. If it has made no table, its pipeline expires.
   */
  static void settle(
      Transaction transaction,
      StoredPipeline pipeline,
      StoredUpdate.Proposal proposal,
      boolean completed) {
    PipelineRows rows = new PipelineRows(transaction);
    Definition definition = proposal.definition();
    if (completed) {
      StoredPipeline.Identities old = pipeline.identities();
      rows.putCopies(pipeline.id(), copies(definition));
      rows.put(
          pipeline
              .edited(definition.spec(), transaction.millis())
              .with(
                  new StoredPipeline.Identities(
                      old.owner(), old.chosenRunAs(), proposal.savedAtHome(), old.levels()))
              .dueAt(Schedules.next(definition.spec().schedule(), transaction.millis())));
    } else if (isOrphan(transaction, pipeline)) {
      rows.put(pipeline.dueAt(transaction.millis() + FAILURES_KEPT.toMillis()));
    }
  }

  /** Whether the pipeline was made for a dataset that does not exist. */
  static boolean isOrphan(Transaction transaction, StoredPipeline pipeline) {
    return pipeline.standalone() != null
        && Outputs.own(transaction, pipeline.id(), pipeline.standalone()).isEmpty();
  }

  static List<Copy> copies(Definition definition) {
    String path = definition.name().toString();
    return List.of(
        new Copy(
            PipelineSpec.Library.file(path),
            List.of(new SourceFiles.File(path, definition.text(), 0))));
  }

  private Started start(
      StoredPipeline pipeline, UpdateRequest request, StoredUpdate.@Nullable Proposal proposal) {
    return new UpdateRows(transaction)
        .active(pipeline.id())
        .map(active -> new Started(active.id(), false))
        .orElseGet(
            () ->
                new Started(
                    Updates.queue(
                        transaction, pipeline, Update.Cause.USER_ACTION, request, proposal),
                    true));
  }

  private StoredPipeline pipeline(StoredTable table) {
    return DatasetAccess.pipelineOf(transaction, table)
        .flatMap(rows::find)
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.INVALID_OPERATION,
                    table.name()
                        + " is not a materialized view or streaming table that a pipeline keeps"));
  }

  private StoredPipeline standalonePipeline(StoredTable table) {
    StoredPipeline pipeline = pipeline(table);
    if (pipeline.standalone() == null) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, table.name() + " is defined by a pipeline; edit that");
    }
    return pipeline;
  }
}
