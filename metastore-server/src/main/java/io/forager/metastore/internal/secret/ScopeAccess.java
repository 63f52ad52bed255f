package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Securable;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.store.SecretRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Decides what a transaction's caller may do with a secret scope. */
final class ScopeAccess {
  static final String SCOPE = "SECRET SCOPE";

  private final Transaction transaction;
  private final SecretRows rows;
  private final Rights rights;

  ScopeAccess(Transaction transaction) {
    this.transaction = transaction;
    this.rows = new SecretRows(transaction);
    this.rights = Authorizer.of(transaction).rights();
  }

  /** Returns the scope. A refusal is audited, and so is a change. */
  SecretRows.Scope require(String action, String name, Secrets.Level needed, String detail) {
    checkName("scope", name);
    if (!transaction.caller().isAuthenticated()) {
      throw refusal(action, name, needed);
    }
    SecretRows.Scope scope =
        rows.findScope(name)
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.OBJECT_NOT_FOUND, "Secret scope " + name + " does not exist"));
    if (!holds(needed, scope.id())) {
      throw refusal(action, scope.name(), needed);
    }
    Audit.change(transaction, action, SCOPE, scope.name(), detail);
    return scope;
  }

  boolean holds(Secrets.Level needed, long scope) {
    return strongest(rows.permissionsOn(scope)).filter(level -> level.includes(needed)).isPresent();
  }

  /** All scopes, with the caller's levels. */
  List<Secrets.Scope> scopes() {
    Map<Long, List<SecretRows.Permission>> held =
        rows.permissionsOf(rights.ids()).stream()
            .collect(Collectors.groupingBy(SecretRows.Permission::scope));
    return rows.scopes().stream()
        .map(
            scope ->
                new Secrets.Scope(
                    scope.name(), strongest(held.getOrDefault(scope.id(), List.of())).orElse(null)))
        .toList();
  }

  void requireKeyKeeper(String action, String detail) {
    if (!rights.isWorkspaceAdmin()) {
      throw Audit.refusal(
          transaction,
          action,
          Securable.METASTORE,
          "is not in group " + Principal.WORKSPACE_ADMINS);
    }
    Audit.change(transaction, action, Securable.METASTORE, detail);
  }

  /** The name is left out of the error, since it may be a value given in the wrong place. */
  static void checkName(String kind, String name) {
    if (!name.matches("[A-Za-z0-9_.-]{1,128}")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The name of a secret's "
              + kind
              + " has 1 to 128 letters, digits, dashes, underscores and periods");
    }
  }

  private Optional<Secrets.Level> strongest(List<SecretRows.Permission> permissions) {
    return rights.isWorkspaceAdmin()
        ? Optional.of(Secrets.Level.MANAGE)
        : permissions.stream()
            .filter(permission -> rights.includes(permission.principal()))
            .map(SecretRows.Permission::level)
            .max(Comparator.naturalOrder());
  }

  private ForagerException refusal(String action, String scope, Secrets.Level needed) {
    return Audit.refusal(
        transaction, action, SCOPE, scope, "lacks " + needed + " on " + SCOPE + " " + scope);
  }
}
