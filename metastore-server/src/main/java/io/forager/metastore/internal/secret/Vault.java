package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.internal.store.SecretRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Optional;

/** Encrypts values on their way to the database, and decrypts them. It checks no one's rights. */
final class Vault {
  private final SecretRows rows;
  private final KeyFile file;

  Vault(Transaction transaction, KeyFile file) {
    this.rows = new SecretRows(transaction);
    this.file = file;
  }

  Optional<byte[]> get(long holder, String name) {
    SecretRows.Slot slot = new SecretRows.Slot(holder, name);
    return rows.find(slot).map(value -> keyInUse(value.keyId()).decrypt(slot, value));
  }

  /** A server that lacks the others' key fails here, and never starts a second one. */
  void put(long holder, String name, byte[] value) {
    if (value.length > Secrets.MAX_VALUE_BYTES) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A secret has at most %,d bytes, and this one has %,d"
              .formatted(Secrets.MAX_VALUE_BYTES, value.length));
    }
    EncryptionKey key = rows.keyInUse().map(this::keyInUse).orElseGet(file::newest);
    rows.put(holder, name, key.encrypt(new SecretRows.Slot(holder, name), value));
  }

  /** Returns the number of values. */
  int encryptAllWith(String keyId) {
    EncryptionKey next =
        file.find(keyId)
            .orElseThrow(
                () ->
                    new ForagerException(
                        ErrorCode.OBJECT_NOT_FOUND,
                        "Key file " + file.path() + " has no key " + keyId));
    EncryptionKey old = rows.keyInUse().map(this::keyInUse).orElse(next);
    List<SecretRows.Slot> slots = rows.slots();
    for (SecretRows.Slot slot : slots) {
      rows.replace(slot, next.encrypt(slot, old.decrypt(slot, rows.find(slot).orElseThrow())));
    }
    return slots.size();
  }

  private EncryptionKey keyInUse(String id) {
    return file.find(id)
        .orElseThrow(
            () ->
                new ForagerException(
                    ErrorCode.INVALID_OPERATION,
                    "The secrets are encrypted with key "
                        + id
                        + ", which "
                        + file.path()
                        + " lacks. Add it there with 'forager secret restore-key FILE'"));
  }
}
