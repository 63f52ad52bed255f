package io.forager.metastore.internal.pipeline;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineGrant.Level;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Changing who may use a pipeline, and who owns it. */
final class Sharing {
  private static final String SHARE = "SET_PIPELINE_PERMISSIONS";
  private static final String TRANSFER = "SET_PIPELINE_OWNER";
  private static final String FORCE = "FORCE_PIPELINE_OWNER";

  private final Transaction transaction;
  private final PipelineAccess access;

  Sharing(Transaction transaction) {
    this.transaction = transaction;
    this.access = new PipelineAccess(transaction);
  }

  List<PipelineGrant> grants(String id) {
    StoredPipeline.Identities identities =
        access.require(PipelineService.VIEW, id, Level.CAN_VIEW).identities();
    Stream<PipelineGrant> shared =
        identities.levels().entrySet().stream()
            .flatMap(entry -> grant(entry.getKey(), entry.getValue(), false))
            .sorted(Comparator.comparing(grant -> PrincipalRows.fold(grant.principal().name())));
    return Stream.of(
            grant(identities.owner(), Level.IS_OWNER, false),
            shared,
            grant(BuiltIn.WORKSPACE_ADMINS, Level.CAN_MANAGE, true))
        .flatMap(grants -> grants)
        .toList();
  }

  private Stream<PipelineGrant> grant(long id, Level level, boolean inherited) {
    return new PrincipalRows(transaction)
        .find(id).stream().map(principal -> new PipelineGrant(principal, level, inherited));
  }

  void share(String id, Map<String, Level> changes, boolean replace) {
    StoredPipeline pipeline = access.require(SHARE, id, Level.CAN_MANAGE);
    List<String> owners =
        changes.keySet().stream().filter(name -> changes.get(name) == Level.IS_OWNER).toList();
    if (owners.size() > 1) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "A pipeline has one owner, not " + owners.size());
    }
    long oldOwner = pipeline.identities().owner();
    long owner = owners.isEmpty() ? oldOwner : Definitions.actor(transaction, owners.get(0)).id();
    Map<Long, Level> levels = new HashMap<>(replace ? Map.of() : pipeline.identities().levels());
    if (owner != oldOwner) {
      access.requireBothAdminRoles(TRANSFER, id);
      access.audit(TRANSFER, id, "from " + nameOf(transaction, oldOwner) + " to " + owners.get(0));
      if (!replace) {
        levels.put(oldOwner, Level.CAN_MANAGE);
      }
    }
    changes.forEach((name, level) -> levels.put(Directory.get(transaction, name).id(), level));
    store(
        pipeline,
        owner,
        levels,
        SHARE,
        (replace ? "replaced the permissions with " : "set the permissions ")
            + new TreeMap<>(changes));
  }

  void unshare(String id, String name) {
    StoredPipeline pipeline = access.require(SHARE, id, Level.CAN_MANAGE);
    long principal = Directory.get(transaction, name).id();
    if (principal == pipeline.identities().owner()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, name + " owns the pipeline; give it another owner first");
    }
    Map<Long, Level> levels = new HashMap<>(pipeline.identities().levels());
    levels.remove(principal);
    store(
        pipeline,
        pipeline.identities().owner(),
        levels,
        SHARE,
        "took away the permission of " + name);
  }

  void forceOwner(String id, String name, String reason) {
    access.requireOperator(FORCE, id);
    if (reason.isBlank()) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Give a reason, for the audit log");
    }
    StoredPipeline pipeline = access.find(id);
    store(
        pipeline,
        Definitions.actor(transaction, name).id(),
        new HashMap<>(pipeline.identities().levels()),
        FORCE,
        "forced the owner from "
            + nameOf(transaction, pipeline.identities().owner())
            + " to "
            + name
            + ": "
            + reason);
  }

  private void store(
      StoredPipeline pipeline, long owner, Map<Long, Level> levels, String action, String detail) {
    levels.remove(owner);
    new PipelineRows(transaction)
        .put(
            followRunAs(
                transaction, pipeline, pipeline.with(pipeline.identities().shared(owner, levels))));
    access.audit(action, pipeline.id(), detail);
    Events.action(transaction, pipeline.id(), transaction.caller().name() + " " + detail);
  }

  /** A new run-as identity takes over the datasets, and the old one's update stops. */
  static StoredPipeline followRunAs(
      Transaction transaction, StoredPipeline old, StoredPipeline changed) {
    long runAs = changed.identities().runAs();
    if (runAs == old.identities().runAs()) {
      return changed;
    }
    Outputs.transfer(
        transaction, changed.id(), new PrincipalRows(transaction).find(runAs).orElseThrow());
    StoredPipeline restarted = Updates.restartIfContinuous(transaction, changed);
    Updates.stopActive(transaction, changed.id());
    return restarted;
  }

  static String nameOf(Transaction transaction, long principal) {
    return new PrincipalRows(transaction)
        .find(principal)
        .map(Principal::name)
        .orElse("a dropped principal");
  }
}
