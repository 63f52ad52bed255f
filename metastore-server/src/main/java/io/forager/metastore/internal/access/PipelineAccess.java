package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.PipelineGrant.Level;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who may view, run, manage and own a pipeline, and whom they may make it run as. */
public final class PipelineAccess {
  /** Set to true, it stops workspace admins from making a pipeline run as another user. */
  public static final String RESTRICT_ADMINS = "forager.pipelines.restrict-workspace-admins";

  private static final String TYPE = "PIPELINE";

  private final Transaction transaction;
  private final Authorizer authorizer;
  private final Rights rights;

  public PipelineAccess(Transaction transaction) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
    this.rights = authorizer.rights();
  }

  /** The id of the caller, who must be signed in. */
  public long requireSignIn(String action) {
    new PrincipalAccess(transaction).requireSignIn(action);
    return rights.principal();
  }

  /** The caller's, by its own grant or a group's; null if it has none. */
  public @Nullable Level level(StoredPipeline pipeline) {
    if (!rights.isWorkspaceAdmin() && !mayRefreshStandalone(pipeline)) {
      return null;
    }
    if (rights.includes(pipeline.identities().owner())) {
      return Level.IS_OWNER;
    }
    return rights.isWorkspaceAdmin()
        ? Level.CAN_MANAGE
        : pipeline.identities().levels().entrySet().stream()
            .filter(entry -> rights.includes(entry.getKey()))
            .map(Map.Entry::getValue)
            .max(Comparator.naturalOrder())
            .orElse(null);
  }

  public boolean has(StoredPipeline pipeline, Level wanted) {
    Level level = level(pipeline);
    return level != null && level.includes(wanted);
  }

  /** Whether the caller may get from a dataset to its pipeline. */
  public boolean seesBehind(StoredTable dataset, StoredPipeline pipeline) {
    return has(pipeline, Level.CAN_VIEW)
        && (rights.isWorkspaceAdmin() || authorizer.may(Privilege.REFRESH, Target.table(dataset)));
  }

  private boolean mayRefreshStandalone(StoredPipeline pipeline) {
    return Optional.ofNullable(pipeline.standalone())
        .flatMap(transaction.tables()::find)
        .map(table -> authorizer.may(Privilege.REFRESH, Target.table(table)))
        .orElse(true);
  }

  /** The pipeline, if the caller has the level. */
  public StoredPipeline require(String action, String id, Level wanted) {
    requireSignIn(action);
    StoredPipeline pipeline = find(id);
    if (!has(pipeline, wanted)) {
      throw refusal(
          action,
          id,
          mayRefreshStandalone(pipeline) || rights.isWorkspaceAdmin()
              ? "lacks " + wanted + " on pipeline " + id
              : "lacks REFRESH on its dataset. " + Lineage.NOT_AVAILABLE);
    }
    return pipeline;
  }

  public StoredPipeline find(String id) {
    return new PipelineRows(transaction)
        .find(id)
        .orElseThrow(
            () -> new ForagerException(ErrorCode.OBJECT_NOT_FOUND, "There is no pipeline " + id));
  }

  public void requireLogs(String id) {
    String action = "READ_PIPELINE_LOGS";
    StoredPipeline pipeline = require(action, id, Level.CAN_VIEW);
    if (!rights.isWorkspaceAdmin()
        && !has(pipeline, Level.IS_OWNER)
        && !"false"
            .equalsIgnoreCase(pipeline.spec().configuration().get(PipelineSpec.RESTRICTED_LOGS))) {
      throw refusal(
          action,
          id,
          "is neither the owner of pipeline "
              + id
              + " nor a workspace admin, and its configuration does not set "
              + PipelineSpec.RESTRICTED_LOGS
              + " to false");
    }
  }

  public boolean mayRunAs(long principal) {
    return obstacleToRunningAs(principal) == null;
  }

  /** Whoever decides what a pipeline runs can read all that its run-as identity reads. */
  public void requireRunAs(String action, String id, long principal) {
    String obstacle = obstacleToRunningAs(principal);
    if (obstacle != null) {
      throw refusal(action, id, "may not decide what runs as " + obstacle);
    }
  }

  private @Nullable String obstacleToRunningAs(long id) {
    Principal principal = new PrincipalRows(transaction).find(id).orElse(null);
    if (principal == null) {
      return "a principal who has been dropped; choose another run-as identity";
    }
    if (id == rights.principal()) {
      return null;
    }
    String name = principal.kind().words() + " " + principal.name();
    if (!principal.active()) {
      return name + ", who is not active";
    }
    if (principal.kind() == Principal.Kind.SERVICE_PRINCIPAL) {
      return new PrincipalAccess(transaction).mayRunAs(principal)
          ? null
          : name + ", which takes its user role: GRANT USE ON SERVICE PRINCIPAL";
    }
    if (transaction.settings().get(RESTRICT_ADMINS).map(Boolean::parseBoolean).orElse(false)) {
      return name + ", since " + RESTRICT_ADMINS + " is set";
    }
    return rights.isWorkspaceAdmin() ? null : name + ", which takes a workspace admin";
  }

  public void requireBothAdminRoles(String action, String id) {
    if (!rights.isWorkspaceAdmin() || !rights.isMetastoreAdmin()) {
      throw refusal(
          action,
          id,
          "is not in both "
              + Principal.WORKSPACE_ADMINS
              + " and "
              + Principal.METASTORE_ADMINS
              + ", as changing a pipeline's owner takes");
    }
  }

  /** Requires the one who can open the home, acting as no one else. */
  public void requireOperator(String action, String id) {
    if (transaction.caller().standing() != Caller.Standing.HOME
        || rights.principal() != BuiltIn.ADMIN) {
      throw refusal(action, id, "is not the operator, who runs this command on the server's home");
    }
  }

  public void audit(String action, String id, String detail) {
    Audit.change(transaction, action, TYPE, id, detail);
  }

  public ForagerException refusal(String action, String id, String reason) {
    return Audit.refusal(transaction, action, TYPE, id, reason);
  }
}
