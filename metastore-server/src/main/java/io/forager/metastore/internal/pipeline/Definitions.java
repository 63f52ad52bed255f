package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineGrant.Level;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.Disposal;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PipelineRows.Copy;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Objects;

/** Creating, editing and deleting pipelines. */
final class Definitions {
  private static final String CREATE = "CREATE_PIPELINE";
  private static final String EDIT = "EDIT_PIPELINE";
  private static final String DELETE = "DELETE_PIPELINE";
  private static final int MAX_NAME = 255;
  private static final int MAX_LIBRARIES = 1000;
  private static final int MAX_SETTINGS_CHARACTERS = 256 << 10;

  private final Transaction transaction;
  private final PipelineAccess access;
  private final PipelineRows rows;

  Definitions(Transaction transaction) {
    this.transaction = transaction;
    this.access = new PipelineAccess(transaction);
    this.rows = new PipelineRows(transaction);
  }

  StoredPipeline create(PipelineSpec spec, Saving saving) {
    long creator = access.requireSignIn(CREATE);
    StoredPipeline pipeline =
        StoredPipeline.of(spec, transaction.caller(), creator, null, transaction.millis());
    if (saving.runAs() != null) {
      pipeline =
          pipeline.with(pipeline.identities().withRunAs(actor(transaction, saving.runAs()).id()));
    }
    access.requireRunAs(CREATE, spec.name(), pipeline.identities().runAs());
    check(spec);
    checkName(spec.name(), saving);
    List<Copy> copies = SourceCopies.take(transaction, spec.libraries(), List.of());
    pipeline = pipeline.dueAt(firstDue(spec));
    if (!saving.dryRun()) {
      save(CREATE, "created", pipeline, copies);
    }
    return pipeline;
  }

  StoredPipeline edit(String id, PipelineSpec spec, Saving saving, long expectedMillis) {
    StoredPipeline old = access.require(EDIT, id, Level.CAN_MANAGE);
    if (old.standalone() != null) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "This pipeline serves "
              + old.standalone()
              + ". Change it with CREATE OR REPLACE, or ALTER ... SCHEDULE");
    }
    if (expectedMillis != 0 && expectedMillis != old.modifiedMillis()) {
      throw new ForagerException(
          ErrorCode.CONFLICT, "Pipeline " + id + " has been edited since it was read");
    }
    StoredPipeline.Identities identities = old.identities();
    long runAs =
        saving.runAs() == null ? identities.runAs() : actor(transaction, saving.runAs()).id();
    if (runAs != identities.runAs() || !behaviour(spec).equals(behaviour(old.spec()))) {
      access.requireRunAs(EDIT, id, runAs);
    }
    check(spec);
    if (!spec.name().equals(old.spec().name())) {
      checkName(spec.name(), saving);
    }
    List<Copy> copies = rows.copies(id);
    if (access.mayRunAs(runAs)) {
      copies = SourceCopies.take(transaction, spec.libraries(), copies);
      identities = identities.savedBy(transaction.caller());
      identities = saving.runAs() == null ? identities : identities.withRunAs(runAs);
    }
    StoredPipeline pipeline = old.edited(spec, transaction.millis()).with(identities);
    if (spec.continuous() != old.spec().continuous()
        || !Objects.equals(spec.schedule(), old.spec().schedule())) {
      pipeline = pipeline.dueAt(firstDue(spec));
    }
    if (!saving.dryRun()) {
      pipeline =
          Sharing.followRunAs(transaction, old, Updates.restartIfContinuous(transaction, pipeline));
      save(EDIT, "edited", pipeline, copies);
    }
    return pipeline;
  }

  void delete(String id, boolean dropDatasets) {
    StoredPipeline pipeline = access.require(DELETE, id, Level.CAN_MANAGE);
    for (StoredTable table : Outputs.of(transaction, id)) {
      if (dropDatasets || table.name().name().startsWith(Dataset.PRIVATE_PREFIX)) {
        Audit.change(
            transaction, "DROP_TABLE", Securable.table(table.name()), "with pipeline " + id);
        TableOperations.remove(transaction, table, Disposal.TRASH);
      } else {
        Outputs.release(transaction, table);
      }
    }
    rows.delete(id);
    access.audit(DELETE, id, pipeline.spec().name());
  }

  /** The user or service principal of a name, as an owner and a run-as identity must be. */
  static Principal actor(Transaction transaction, String name) {
    Principal principal = Directory.get(transaction, name);
    if (principal.kind() == Principal.Kind.GROUP) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          name + " is a group. A pipeline is owned by, and runs as, one user or service principal");
    }
    return principal;
  }

  /** All that decides what an update reads and writes. */
  private static List<?> behaviour(PipelineSpec spec) {
    return List.of(spec.target(), spec.libraries(), spec.configuration());
  }

  private long firstDue(PipelineSpec spec) {
    return spec.continuous()
        ? transaction.millis()
        : Schedules.next(spec.schedule(), transaction.millis());
  }

  private void save(String action, String verb, StoredPipeline pipeline, List<Copy> copies) {
    rows.put(pipeline);
    rows.putCopies(pipeline.id(), copies);
    String runAs = "runs as " + Sharing.nameOf(transaction, pipeline.identities().runAs());
    access.audit(action, pipeline.id(), pipeline.spec().name() + " " + runAs);
    Events.action(
        transaction,
        pipeline.id(),
        transaction.caller().name() + " " + verb + " the pipeline, which " + runAs);
  }

  private static void check(PipelineSpec spec) {
    String name = spec.name();
    if (name.isBlank()
        || name.length() > MAX_NAME
        || name.chars().anyMatch(Character::isISOControl)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "A pipeline's name is one line of 1 to " + MAX_NAME + " characters");
    }
    if (spec.continuous() && spec.schedule() != null) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "A continuous pipeline cannot also have a schedule");
    }
    if (spec.libraries().size() > MAX_LIBRARIES) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "A pipeline has at most " + MAX_LIBRARIES + " libraries");
    }
    checkSize("configuration", spec.configuration());
  }

  static void checkSize(String what, Object settings) {
    if (settings.toString().length() > MAX_SETTINGS_CHARACTERS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A pipeline's " + what + " holds at most " + MAX_SETTINGS_CHARACTERS + " characters");
    }
  }

  private void checkName(String name, Saving saving) {
    if (!saving.allowDuplicateNames() && !rows.named(name).isEmpty()) {
      throw Failures.duplicate("A pipeline named " + name);
    }
  }
}
