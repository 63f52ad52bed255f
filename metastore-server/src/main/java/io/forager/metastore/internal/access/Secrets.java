package io.forager.metastore.internal.access;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principals;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Makes tokens, and the hashes that stand for passwords and tokens in the database. */
public final class Secrets {
  private static final int TOKEN_BYTES = 32;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BITS = 256;

  /** OWASP's figure for PBKDF2 with SHA-256. A hash records its own. */
  private static final int ITERATIONS = 600_000;

  private static final int MAX_PASSWORD = 1000;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Matches no password, and takes as long to find that out as any other hash. */
  static final String NO_PASSWORD = "pbkdf2-sha256$" + ITERATIONS + "$00$00";

  private Secrets() {}

  public static String newToken() {
    return Principals.TOKEN_PREFIX + random(TOKEN_BYTES);
  }

  public static boolean isToken(String secret) {
    return secret.startsWith(Principals.TOKEN_PREFIX);
  }

  /** A token is too long to guess, so a fast hash is enough. */
  public static String digest(String token) {
    try {
      return HexFormat.of()
          .formatHex(
              MessageDigest.getInstance("SHA-256").digest(token.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every JDK has SHA-256", e);
    }
  }

  /** Slow on purpose, so call it outside any transaction. */
  public static String hashPassword(String password) {
    requireValidPassword(password);
    return hash(password, ITERATIONS, random(SALT_BYTES));
  }

  public static void requireValidPassword(String password) {
    if (!isValidPassword(password)) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "A password has 1 to "
              + MAX_PASSWORD
              + " characters, no NUL, and does not start with "
              + Principals.TOKEN_PREFIX);
    }
  }

  static boolean matches(String password, String hash) {
    String[] parts = hash.split("\\$", -1);
    return isValidPassword(password)
        && same(hash(password, Integer.parseInt(parts[1]), parts[2]), hash);
  }

  /** Compares in a time that does not tell where two texts differ. */
  static boolean same(String left, String right) {
    return MessageDigest.isEqual(
        left.getBytes(StandardCharsets.UTF_8), right.getBytes(StandardCharsets.UTF_8));
  }

  static String random(int bytes) {
    byte[] value = new byte[bytes];
    RANDOM.nextBytes(value);
    return HexFormat.of().formatHex(value);
  }

  private static boolean isValidPassword(String password) {
    return !password.isEmpty()
        && password.length() <= MAX_PASSWORD
        && password.indexOf(0) < 0
        && !isToken(password);
  }

  private static String hash(String password, int iterations, String salt) {
    try {
      byte[] key =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
              .generateSecret(
                  new PBEKeySpec(
                      password.toCharArray(), HexFormat.of().parseHex(salt), iterations, HASH_BITS))
              .getEncoded();
      return String.join(
          "$", "pbkdf2-sha256", Integer.toString(iterations), salt, HexFormat.of().formatHex(key));
    } catch (GeneralSecurityException e) {
      throw new LinkageError("Every JDK has PBKDF2", e);
    }
  }
}
