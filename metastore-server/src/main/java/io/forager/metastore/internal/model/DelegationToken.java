package io.forager.metastore.internal.model;

/**
 * What is stored of a delegation token. Its password follows from {@code key} and the identifier,
 * which only its holders have, so the database alone lets nobody sign in.
 *
 * @param issuer who asked for it: the owner, or the owner's proxy
 */
public record DelegationToken(
    String owner, String renewer, String issuer, String key, long expiresMillis, long maxMillis) {
  public DelegationToken expiringAt(long millis) {
    return new DelegationToken(owner, renewer, issuer, key, Math.min(millis, maxMillis), maxMillis);
  }
}
