package io.forager.catalog.secret;

import io.forager.catalog.Catalog;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.service.ServiceSource;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Secrets, in scopes; see docs/secrets.md. Names ignore case. A refusal is a {@code
 * PERMISSION_DENIED}, and an unknown scope, key or principal an {@code OBJECT_NOT_FOUND}.
 */
public interface Secrets {
  int MAX_VALUE_BYTES = 128 << 10;

  /** Each level includes those before it. Workspace admins manage every scope. */
  enum Level {
    /** Values, and the list of keys. */
    READ,
    /** Putting and deleting secrets. */
    WRITE,
    /** The ACL, and deleting the scope. */
    MANAGE;

    public boolean includes(Level other) {
      return compareTo(other) >= 0;
    }
  }

  /** A scope, with the caller's strongest level on it, if any. */
  record Scope(String name, @Nullable Level level) {}

  record Key(String name, long updatedMillis) {}

  record Acl(String principal, Level level) {}

  /** The secrets of a Forager metastore, for the catalog's caller. */
  static Secrets of(Catalog catalog) {
    return ServiceSource.of(catalog, Secrets.class);
  }

  /** MANAGE goes to the caller, or to group {@code users} if that is the {@code initialManager}. */
  void createScope(String scope, @Nullable String initialManager);

  /** Deletes its secrets too. */
  void deleteScope(String scope);

  /** All of them, in name order. */
  @Reads
  List<Scope> scopes();

  /** Replaces any value that the key has. */
  void put(String scope, String key, byte[] value);

  void delete(String scope, String key);

  /** In name order. */
  @Reads
  List<Key> keys(String scope);

  /** The value itself, which the caller must keep out of what it prints. The read is audited. */
  @Reads
  byte[] getBytes(String scope, String key);

  /** The value as UTF-8 text. */
  default String get(String scope, String key) {
    return new String(getBytes(scope, key), StandardCharsets.UTF_8);
  }

  void putAcl(String scope, String principal, Level level);

  void deleteAcl(String scope, String principal);

  /** A principal's own entry, without those of its groups. */
  @Reads
  Acl acl(String scope, String principal);

  /** In name order. */
  @Reads
  List<Acl> acls(String scope);

  /** Adds an encryption key to the server's key file, and returns its id. For workspace admins. */
  String addEncryptionKey();

  /**
   * Encrypts every secret again, in one transaction, with a key that the server's file holds.
   * Returns how many there are. For workspace admins.
   */
  int useEncryptionKey(String id);
}
