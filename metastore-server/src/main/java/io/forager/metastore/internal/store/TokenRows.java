package io.forager.metastore.internal.store;

import io.forager.catalog.access.Token;
import java.util.List;
import java.util.Optional;

/** Access tokens, of which only the digests are stored. Expired ones count as absent. */
public final class TokenRows {
  private record Id(long id) {}

  private final Transaction transaction;

  public TokenRows(Transaction transaction) {
    this.transaction = transaction;
  }

  /** Oldest first. */
  public List<Token> all() {
    return select("1 = 1 ORDER BY t.id").stream().filter(this::isLive).toList();
  }

  public Optional<Token> find(long id) {
    return AccessCache.remembered(
            transaction, new Id(id), () -> select("t.id = ?", id).stream().findFirst())
        .filter(this::isLive);
  }

  public Optional<Token> withDigest(String digest) {
    return select("digest = ?", digest).stream().findFirst().filter(this::isLive);
  }

  public long countOf(long principal) {
    return transaction
        .sql()
        .number(
            "SELECT COUNT(*) FROM forager_access_tokens WHERE principal_id = ? AND expires_millis > ?",
            principal,
            transaction.millis());
  }

  /** Returns the token's id. */
  public long insert(long principal, String digest, long expiresMillis, String comment) {
    long id = transaction.nextId();
    transaction
        .changing()
        .update(
            "DELETE FROM forager_access_tokens WHERE expires_millis <= ?", transaction.millis());
    transaction
        .changing()
        .update(
            "INSERT INTO forager_access_tokens (id, digest, principal_id, created_millis, expires_millis, description) VALUES (?, ?, ?, ?, ?, ?)",
            id,
            digest,
            principal,
            transaction.millis(),
            expiresMillis,
            comment);
    return id;
  }

  public void delete(long id) {
    transaction.changing().update("DELETE FROM forager_access_tokens WHERE id = ?", id);
    AccessRows.logChange(transaction);
  }

  private boolean isLive(Token token) {
    return token.expiresMillis() > transaction.millis();
  }

  private List<Token> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT t.id, p.name, created_millis, expires_millis, description FROM forager_access_tokens t JOIN forager_principals p ON p.id = principal_id WHERE "
                + condition,
            row ->
                new Token(
                    row.getLong(1),
                    row.getString(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getString(5)),
            parameters);
  }
}
