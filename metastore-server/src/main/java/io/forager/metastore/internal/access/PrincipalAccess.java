package io.forager.metastore.internal.access;

import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.metastore.internal.store.Transaction;
import org.jspecify.annotations.Nullable;

/**
 * Who may manage whom. Workspace admins manage principals, but whatever would let them become a
 * metastore admin takes one.
 */
public final class PrincipalAccess {
  private final Transaction transaction;
  private final Authorizer authorizer;

  public PrincipalAccess(Transaction transaction) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
  }

  /** Any principal may know of the others, so as to grant to them. */
  public void requireSignIn(String action) {
    if (!transaction.caller().isAuthenticated()) {
      throw Audit.refusal(transaction, action, Securable.METASTORE, "is not signed in");
    }
  }

  public void requireCreation(Principal.Kind kind, String name) {
    require("CREATE_PRINCIPAL", new Principal(0, name, kind, true), "", false);
  }

  public void requireAdministration(String action, Principal subject, String detail) {
    require(action, subject, detail, false);
  }

  /** Requires the right to set a principal's password or make its tokens, which it has itself. */
  public void requireCredentials(String action, Principal subject, String detail) {
    require(action, subject, detail, true);
  }

  public boolean managesCredentials(Principal subject) {
    return missingGroup(subject, true) == null;
  }

  /** Whether the caller may run something, such as a pipeline, as a service principal. */
  public boolean mayRunAs(Principal servicePrincipal) {
    return authorizer.may(Privilege.USE, Target.servicePrincipal(servicePrincipal));
  }

  private void require(String action, Principal subject, String detail, boolean orItself) {
    String type = subject.kind().name().replace('_', ' ');
    String missing = missingGroup(subject, orItself);
    if (missing != null) {
      String role =
          subject.kind() == Principal.Kind.SERVICE_PRINCIPAL
                  && subject.id() != 0
                  && missing.equals(Principal.WORKSPACE_ADMINS)
              ? "lacks MANAGE on " + type + " " + subject.name() + ", and "
              : "";
      throw Audit.refusal(
          transaction, action, type, subject.name(), role + "is not in group " + missing);
    }
    Audit.change(transaction, action, type, subject.name(), detail);
  }

  private @Nullable String missingGroup(Principal subject, boolean orItself) {
    Rights rights = authorizer.rights();
    if (orItself && transaction.caller().isAuthenticated() && rights.principal() == subject.id()) {
      return null;
    }
    if (Rights.of(transaction, subject.id()).isMetastoreAdmin()) {
      return rights.isMetastoreAdmin() ? null : Principal.METASTORE_ADMINS;
    }
    boolean isManager =
        subject.kind() == Principal.Kind.SERVICE_PRINCIPAL
            && authorizer.may(Privilege.MANAGE, Target.servicePrincipal(subject));
    return rights.isWorkspaceAdmin() || isManager ? null : Principal.WORKSPACE_ADMINS;
  }
}
