package io.forager.metastore.internal.store;

import io.forager.metastore.internal.model.DelegationToken;
import java.util.Optional;

/** Delegation tokens, by the hashes of their identifiers. They are neither cached nor logged. */
public final class DelegationTokenRows {
  private final Transaction transaction;

  public DelegationTokenRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<DelegationToken> find(String hash) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_delegation_tokens WHERE identifier_hash = ?",
            row -> Json.read(row.getString(1), DelegationToken.class),
            hash)
        .stream()
        .findFirst();
  }

  public void insert(String hash, DelegationToken token) {
    transaction
        .changing()
        .update(
            "INSERT INTO forager_delegation_tokens (identifier_hash, expires_millis, definition) VALUES (?, ?, ?)",
            hash,
            token.expiresMillis(),
            Json.write(token));
  }

  public void delete(String hash) {
    transaction
        .changing()
        .update("DELETE FROM forager_delegation_tokens WHERE identifier_hash = ?", hash);
  }

  public void deleteExpired(long millis) {
    transaction
        .changing()
        .update("DELETE FROM forager_delegation_tokens WHERE expires_millis <= ?", millis);
  }
}
