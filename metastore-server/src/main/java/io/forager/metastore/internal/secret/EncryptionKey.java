package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.access.Secrets;
import io.forager.metastore.internal.store.SecretRows;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** An AES-256 key. A value is bound to its slot, so a row that is copied elsewhere is useless. */
final class EncryptionKey {
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final int ID_LENGTH = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final SecretKeySpec key;

  private EncryptionKey(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
  }

  static EncryptionKey generate() {
    return new EncryptionKey(random(KEY_BYTES));
  }

  /** Empty unless the text is 32 bytes in base64. */
  static Optional<EncryptionKey> parse(String text) {
    return text.matches("[A-Za-z0-9+/]{43}=")
        ? Optional.of(new EncryptionKey(Base64.getDecoder().decode(text)))
        : Optional.empty();
  }

  String text() {
    return Base64.getEncoder().encodeToString(key.getEncoded());
  }

  /** Names the key without telling anything of it. */
  String id() {
    return Secrets.digest(text()).substring(0, ID_LENGTH);
  }

  SecretRows.Encrypted encrypt(SecretRows.Slot slot, byte[] value) {
    byte[] nonce = random(NONCE_BYTES);
    try {
      byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce, slot).doFinal(value);
      byte[] stored =
          ByteBuffer.allocate(NONCE_BYTES + sealed.length).put(nonce).put(sealed).array();
      return new SecretRows.Encrypted(id(), Base64.getEncoder().encodeToString(stored));
    } catch (GeneralSecurityException e) {
      throw new LinkageError("Every JDK has AES-GCM", e);
    }
  }

  byte[] decrypt(SecretRows.Slot slot, SecretRows.Encrypted value) {
    try {
      byte[] stored = Base64.getDecoder().decode(value.ciphertext());
      return cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(stored, NONCE_BYTES), slot)
          .doFinal(stored, NONCE_BYTES, stored.length - NONCE_BYTES);
    } catch (GeneralSecurityException | IllegalArgumentException | ProviderException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "The stored value of secret "
              + slot.key()
              + " is damaged or has been altered; put it again",
          e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce, SecretRows.Slot slot)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
    cipher.updateAAD((slot.holder() + "/" + slot.key()).getBytes(StandardCharsets.UTF_8));
    return cipher;
  }

  private static byte[] random(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }
}
