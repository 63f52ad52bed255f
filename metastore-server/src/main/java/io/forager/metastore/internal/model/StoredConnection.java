package io.forager.metastore.internal.model;

import io.forager.catalog.secret.Connections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A connection. A password that was given as text is stored as a secret whose holder is the
 * connection's id.
 */
public record StoredConnection(
    long id,
    String name,
    Connections.Type type,
    Map<String, String> plainOptions,
    Map<String, Reference> secretOptions,
    @Nullable String comment) {
  /**
   * A secret, by its holder's id, so that whoever makes a scope of a deleted one's name gains
   * nothing.
   *
   * @param scope null if the connection holds it
   */
  public record Reference(long holder, @Nullable String scope, String key) {}
}
