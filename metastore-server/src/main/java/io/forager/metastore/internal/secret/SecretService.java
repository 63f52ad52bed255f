package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.access.Audit;
import io.forager.metastore.internal.access.Directory;
import io.forager.metastore.internal.access.PrincipalAccess;
import io.forager.metastore.internal.access.Rights;
import io.forager.metastore.internal.model.BuiltIn;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.store.PrincipalRows;
import io.forager.metastore.internal.store.SecretRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Operations on secrets, their scopes and the key that encrypts them. */
public final class SecretService implements Secrets {
  static final String GET = "GET_SECRET";
  private static final int MAX_SCOPES = 10_000;
  private static final int MAX_SECRETS = 1000;

  private final Requester requester;

  public SecretService(Requester requester) {
    this.requester = requester;
  }

  @Override
  public void createScope(String scope, @Nullable String initialManager) {
    requester.change(
        transaction -> {
          String action = "CREATE_SECRET_SCOPE";
          new PrincipalAccess(transaction).requireSignIn(action);
          ScopeAccess.checkName("scope", scope);
          if (initialManager != null && !initialManager.equalsIgnoreCase(Principal.EVERYONE)) {
            throw new ForagerException(
                ErrorCode.INVALID_ARGUMENT,
                "A scope's initial manager can only be group " + Principal.EVERYONE);
          }
          SecretRows rows = new SecretRows(transaction);
          if (rows.findScope(scope).isPresent()) {
            throw Failures.duplicate("Secret scope " + scope);
          }
          if (rows.scopes().size() >= MAX_SCOPES) {
            throw new ForagerException(
                ErrorCode.LIMIT_EXCEEDED,
                "A metastore has at most %,d secret scopes".formatted(MAX_SCOPES));
          }
          long manager =
              initialManager == null ? Rights.ofSignIn(transaction).principal() : BuiltIn.EVERYONE;
          rows.put(new SecretRows.Permission(rows.insertScope(scope).id(), manager, Level.MANAGE));
          Audit.change(
              transaction,
              action,
              ScopeAccess.SCOPE,
              scope,
              initialManager == null ? "" : "MANAGE for " + Principal.EVERYONE);
        });
  }

  @Override
  public void deleteScope(String scope) {
    change(
        "DELETE_SECRET_SCOPE",
        scope,
        Level.MANAGE,
        "",
        (transaction, found) -> new SecretRows(transaction).deleteScope(found));
  }

  @Override
  public List<Scope> scopes() {
    return requester.read(
        transaction -> {
          new PrincipalAccess(transaction).requireSignIn("LIST_SECRET_SCOPES");
          return new ScopeAccess(transaction).scopes();
        });
  }

  @Override
  public void put(String scope, String key, byte[] value) {
    ScopeAccess.checkName("key", key);
    change(
        "PUT_SECRET",
        scope,
        Level.WRITE,
        key,
        (transaction, found) -> {
          List<Key> keys = new SecretRows(transaction).keys(found.id());
          if (keys.size() >= MAX_SECRETS
              && keys.stream().noneMatch(other -> other.name().equalsIgnoreCase(key))) {
            throw new ForagerException(
                ErrorCode.LIMIT_EXCEEDED,
                "Scope %s has %,d secrets, which is the limit".formatted(scope, MAX_SECRETS));
          }
          vault(transaction).put(found.id(), key, value);
        });
  }

  @Override
  public void delete(String scope, String key) {
    ScopeAccess.checkName("key", key);
    change(
        "DELETE_SECRET",
        scope,
        Level.WRITE,
        key,
        (transaction, found) -> {
          if (!new SecretRows(transaction).delete(new SecretRows.Slot(found.id(), key))) {
            throw missing(scope, key);
          }
        });
  }

  @Override
  public List<Key> keys(String scope) {
    return read(
        "LIST_SECRETS",
        scope,
        Level.READ,
        (transaction, found) -> new SecretRows(transaction).keys(found.id()));
  }

  @Override
  public byte[] getBytes(String scope, String key) {
    ScopeAccess.checkName("key", key);
    return read(
        GET,
        scope,
        Level.READ,
        (transaction, found) -> {
          byte[] value =
              vault(transaction).get(found.id(), key).orElseThrow(() -> missing(scope, key));
          Audit.read(transaction, GET, ScopeAccess.SCOPE, found.name(), key);
          return value;
        });
  }

  @Override
  public void putAcl(String scope, String principal, Level level) {
    change(
        "PUT_SECRET_ACL",
        scope,
        Level.MANAGE,
        level + " for " + principal,
        (transaction, found) ->
            new SecretRows(transaction)
                .put(
                    new SecretRows.Permission(
                        found.id(), Directory.get(transaction, principal).id(), level)));
  }

  @Override
  public void deleteAcl(String scope, String principal) {
    change(
        "DELETE_SECRET_ACL",
        scope,
        Level.MANAGE,
        "for " + principal,
        (transaction, found) -> {
          if (!new SecretRows(transaction)
              .deletePermission(found.id(), Directory.get(transaction, principal).id())) {
            throw missingAcl(scope, principal);
          }
        });
  }

  @Override
  public Acl acl(String scope, String principal) {
    return acls(scope).stream()
        .filter(acl -> PrincipalRows.fold(acl.principal()).equals(PrincipalRows.fold(principal)))
        .findFirst()
        .orElseThrow(() -> missingAcl(scope, principal));
  }

  @Override
  public List<Acl> acls(String scope) {
    return read(
        "LIST_SECRET_ACLS",
        scope,
        Level.MANAGE,
        (transaction, found) ->
            new SecretRows(transaction)
                .permissionsOn(found.id()).stream()
                    .flatMap(
                        permission ->
                            new PrincipalRows(transaction)
                                    .find(permission.principal())
                                    .map(holder -> new Acl(holder.name(), permission.level()))
                                    .stream())
                    .sorted(Comparator.comparing(acl -> PrincipalRows.fold(acl.principal())))
                    .toList());
  }

  @Override
  public String addEncryptionKey() {
    // As a change, it takes turns with those of other servers that share the file.
    return requester.write(
        transaction -> {
          new ScopeAccess(transaction).requireKeyKeeper("ADD_ENCRYPTION_KEY", "");
          return requester.metastore().keyFile().add().id();
        });
  }

  @Override
  public int useEncryptionKey(String id) {
    return requester.write(
        transaction -> {
          new ScopeAccess(transaction).requireKeyKeeper("USE_ENCRYPTION_KEY", id);
          return vault(transaction).encryptAllWith(id);
        });
  }

  static ForagerException missing(String scope, String key) {
    return new ForagerException(
        ErrorCode.OBJECT_NOT_FOUND, "Secret " + key + " does not exist in scope " + scope);
  }

  private static ForagerException missingAcl(String scope, String principal) {
    return new ForagerException(
        ErrorCode.OBJECT_NOT_FOUND,
        "The ACL of secret scope " + scope + " has no entry for " + principal);
  }

  private Vault vault(Transaction transaction) {
    return new Vault(transaction, requester.metastore().keyFile());
  }

  private <T> T read(
      String action,
      String scope,
      Level needed,
      BiFunction<Transaction, SecretRows.Scope, T> work) {
    return requester.read(
        transaction ->
            work.apply(
                transaction, new ScopeAccess(transaction).require(action, scope, needed, "")));
  }

  private void change(
      String action,
      String scope,
      Level needed,
      String detail,
      BiConsumer<Transaction, SecretRows.Scope> work) {
    requester.change(
        transaction ->
            work.accept(
                transaction, new ScopeAccess(transaction).require(action, scope, needed, detail)));
  }
}
