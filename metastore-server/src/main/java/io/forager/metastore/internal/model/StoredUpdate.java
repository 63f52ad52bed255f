package io.forager.metastore.internal.model;

import io.forager.catalog.internal.pipeline.DatasetStatements;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Update;
import org.jspecify.annotations.Nullable;

/**
 * An update as it is stored.
 *
 * @param starter the id of the principal who asked for it, if one did
 * @param runner the process that claimed it; empty while it is queued
 * @param proposal what becomes a standalone dataset's definition if the update completes
 */
public record StoredUpdate(
    Update shown, long starter, String runner, long heartbeatMillis, @Nullable Proposal proposal) {
  /** A new definition, and whether it came from one who can open the home. */
  public record Proposal(DatasetStatements.Definition definition, boolean savedAtHome) {}

  public String id() {
    return shown.id();
  }

  public String pipelineId() {
    return shown.pipelineId();
  }

  public Update.State state() {
    return shown.state();
  }

  /** Whether it is claimed, and not asked to stop. */
  public boolean mayWrite() {
    return state().isActive() && state() != Update.State.QUEUED && state() != Update.State.STOPPING;
  }

  public StoredUpdate claimed(String process, PipelineSpec spec, long millis) {
    return new StoredUpdate(
        shown(spec, Update.Status.of(Update.State.INITIALIZING), millis),
        starter,
        process,
        millis,
        proposal);
  }

  public StoredUpdate with(Update.Status status, long millis) {
    return new StoredUpdate(shown(shown.spec(), status, millis), starter, runner, millis, proposal);
  }

  private Update shown(PipelineSpec spec, Update.Status status, long millis) {
    return new Update(
        id(),
        pipelineId(),
        shown.cause(),
        shown.request(),
        spec,
        shown.startedBy(),
        shown.createdMillis(),
        status.state().isActive() ? 0 : millis,
        status);
  }
}
