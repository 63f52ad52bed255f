package io.forager.metastore.internal.store;

import io.forager.catalog.secret.Secrets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Secret scopes, their ACLs and the encrypted values. None is cached. */
public final class SecretRows {
  private static final String ONE = " WHERE holder_id = ? AND folded_name = ?";

  public record Scope(long id, String name) {}

  /** Where a value is kept. */
  public record Slot(long holder, String key) {
    public Slot {
      key = fold(key);
    }
  }

  public record Encrypted(String keyId, String ciphertext) {}

  public record Permission(long scope, long principal, Secrets.Level level) {}

  private final Transaction transaction;

  public SecretRows(Transaction transaction) {
    this.transaction = transaction;
  }

  /** In name order. */
  public List<Scope> scopes() {
    return transaction
        .sql()
        .query(
            "SELECT id, name FROM forager_secret_scopes ORDER BY folded_name", SecretRows::scope);
  }

  public Optional<Scope> findScope(String name) {
    return transaction
        .sql()
        .query(
            "SELECT id, name FROM forager_secret_scopes WHERE folded_name = ?",
            SecretRows::scope,
            fold(name))
        .stream()
        .findFirst();
  }

  public Scope insertScope(String name) {
    Scope scope = new Scope(transaction.nextId(), name);
    transaction
        .changing()
        .update(
            "INSERT INTO forager_secret_scopes (id, folded_name, name) VALUES (?, ?, ?)",
            scope.id,
            fold(name),
            name);
    return scope;
  }

  public void deleteScope(Scope scope) {
    deleteAll(scope.id);
    transaction.changing().update("DELETE FROM forager_secret_acls WHERE scope_id = ?", scope.id);
    transaction.changing().update("DELETE FROM forager_secret_scopes WHERE id = ?", scope.id);
  }

  public List<Permission> permissionsOn(long scope) {
    return transaction
        .sql()
        .query(
            "SELECT scope_id, principal_id, permission FROM forager_secret_acls WHERE scope_id = ?",
            SecretRows::permission,
            scope);
  }

  public List<Permission> permissionsOf(Set<Long> principals) {
    return transaction
        .sql()
        .queryIn(
            "SELECT scope_id, principal_id, permission FROM forager_secret_acls WHERE principal_id IN (%s)",
            principals, SecretRows::permission);
  }

  public void put(Permission permission) {
    deletePermission(permission.scope, permission.principal);
    transaction
        .changing()
        .update(
            "INSERT INTO forager_secret_acls (scope_id, principal_id, permission) VALUES (?, ?, ?)",
            permission.scope,
            permission.principal,
            permission.level.name());
  }

  /** Returns whether there was one. */
  public boolean deletePermission(long scope, long principal) {
    return transaction
            .changing()
            .update(
                "DELETE FROM forager_secret_acls WHERE scope_id = ? AND principal_id = ?",
                scope,
                principal)
        > 0;
  }

  /** In name order. */
  public List<Secrets.Key> keys(long holder) {
    return transaction
        .sql()
        .query(
            "SELECT name, updated_millis FROM forager_secrets WHERE holder_id = ? ORDER BY folded_name",
            row -> new Secrets.Key(row.getString(1), row.getLong(2)),
            holder);
  }

  public List<Slot> slots() {
    return transaction
        .sql()
        .query(
            "SELECT holder_id, folded_name FROM forager_secrets",
            row -> new Slot(row.getLong(1), row.getString(2)));
  }

  /** The id of the key that all values are encrypted with, if there is any value. */
  public Optional<String> keyInUse() {
    return transaction
        .sql()
        .query("SELECT key_id FROM forager_secrets LIMIT 1", row -> row.getString(1))
        .stream()
        .findFirst();
  }

  public Optional<Encrypted> find(Slot slot) {
    return transaction
        .sql()
        .query(
            "SELECT key_id, ciphertext FROM forager_secrets" + ONE,
            row -> new Encrypted(row.getString(1), row.getString(2)),
            slot.holder,
            slot.key)
        .stream()
        .findFirst();
  }

  public void put(long holder, String key, Encrypted value) {
    delete(new Slot(holder, key));
    transaction
        .changing()
        .update(
            "INSERT INTO forager_secrets (holder_id, folded_name, name, updated_millis, key_id, ciphertext) VALUES (?, ?, ?, ?, ?, ?)",
            holder,
            fold(key),
            key,
            transaction.millis(),
            value.keyId,
            value.ciphertext);
  }

  /** Stores the same value under another key, which leaves its time as it is. */
  public void replace(Slot slot, Encrypted value) {
    transaction
        .changing()
        .update(
            "UPDATE forager_secrets SET key_id = ?, ciphertext = ?" + ONE,
            value.keyId,
            value.ciphertext,
            slot.holder,
            slot.key);
  }

  /** Returns whether there was one. */
  public boolean delete(Slot slot) {
    return transaction.changing().update("DELETE FROM forager_secrets" + ONE, slot.holder, slot.key)
        > 0;
  }

  public void deleteAll(long holder) {
    transaction.changing().update("DELETE FROM forager_secrets WHERE holder_id = ?", holder);
  }

  private static Scope scope(ResultSet row) throws SQLException {
    return new Scope(row.getLong(1), row.getString(2));
  }

  private static Permission permission(ResultSet row) throws SQLException {
    return new Permission(row.getLong(1), row.getLong(2), Secrets.Level.valueOf(row.getString(3)));
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
