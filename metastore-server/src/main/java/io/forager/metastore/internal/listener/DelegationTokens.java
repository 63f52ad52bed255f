package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.DelegationLogin;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.DelegationToken;
import io.forager.metastore.internal.store.DelegationTokenRows;
import io.forager.metastore.internal.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.delegation.AbstractDelegationTokenIdentifier;

/** Hadoop's delegation tokens, kept in the database so that every server knows them. */
final class DelegationTokens {
  private static final String MAC = "HmacSHA256";
  private static final int KEY_BYTES = 32;

  private static final class Identifier extends AbstractDelegationTokenIdentifier {
    Identifier(String owner, String renewer, String issuer) {
      super(new Text(owner), new Text(renewer), new Text(issuer));
    }

    @Override
    public Text getKind() {
      return new Text(DelegationLogin.KIND);
    }
  }

  private final Store store;
  private final Duration lifetime;
  private final Duration renewal;
  private final SecureRandom random = new SecureRandom();

  DelegationTokens(Store store, Settings settings) {
    this.store = store;
    lifetime = period(settings, "max-lifetime", Duration.ofDays(7));
    renewal = period(settings, "renew-interval", Duration.ofDays(1));
  }

  /** Hive reads a bare number here as milliseconds. */
  private static Duration period(Settings settings, String name, Duration otherwise) {
    String[] names = {
      "metastore.cluster.delegation.token." + name, "hive.cluster.delegation.token." + name
    };
    return settings
        .get(names)
        .filter(text -> text.matches("\\d{1,15}"))
        .map(millis -> Duration.ofMillis(Long.parseLong(millis)))
        .or(() -> settings.duration(names))
        .orElse(otherwise);
  }

  /** Returns the token in Hadoop's text form. */
  String issue(String owner, String renewer, String issuer) {
    long now = System.currentTimeMillis();
    Identifier identifier = new Identifier(owner, renewer, issuer);
    identifier.setIssueDate(now);
    identifier.setMaxDate(now + lifetime.toMillis());
    identifier.setSequenceNumber(random.nextInt(Integer.MAX_VALUE));
    identifier.setMasterKeyId(random.nextInt(Integer.MAX_VALUE));
    byte[] key = new byte[KEY_BYTES];
    random.nextBytes(key);
    DelegationToken stored =
        new DelegationToken(
                owner, renewer, issuer, HexFormat.of().formatHex(key), now, identifier.getMaxDate())
            .expiringAt(now + renewal.toMillis());
    byte[] bytes = identifier.getBytes();
    store.change(
        Caller.SYSTEM,
        transaction -> {
          DelegationTokenRows rows = new DelegationTokenRows(transaction);
          rows.deleteExpired(now);
          rows.insert(hash(bytes), stored);
        });
    try {
      return new Token<>(bytes, password(stored, bytes), identifier.getKind(), new Text())
          .encodeToUrlString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The valid token that has this identifier. Its holder has still to show the password. */
  DelegationToken find(byte[] identifier) {
    return store.read(
        Caller.SYSTEM, transaction -> valid(new DelegationTokenRows(transaction), identifier));
  }

  /** Returns the token as it is now. */
  DelegationToken renew(String text, String asker) {
    Token<?> token = DelegationLogin.decode(text);
    return store.write(
        Caller.SYSTEM,
        transaction -> {
          DelegationTokenRows rows = new DelegationTokenRows(transaction);
          DelegationToken stored = genuine(rows, token);
          if (!stored.renewer().equals(asker)) {
            throw denied("only the token's renewer may renew it");
          }
          DelegationToken renewed =
              stored.expiringAt(System.currentTimeMillis() + renewal.toMillis());
          rows.delete(hash(token.getIdentifier()));
          rows.insert(hash(token.getIdentifier()), renewed);
          return renewed;
        });
  }

  /** Returns the token as it was. */
  DelegationToken cancel(String text, String asker) {
    Token<?> token = DelegationLogin.decode(text);
    return store.write(
        Caller.SYSTEM,
        transaction -> {
          DelegationTokenRows rows = new DelegationTokenRows(transaction);
          DelegationToken stored = genuine(rows, token);
          if (!List.of(stored.owner(), stored.renewer(), stored.issuer()).contains(asker)) {
            throw denied("only the token's owner, renewer or issuer may cancel it");
          }
          rows.delete(hash(token.getIdentifier()));
          return stored;
        });
  }

  static byte[] password(DelegationToken token, byte[] identifier) {
    try {
      Mac mac = Mac.getInstance(MAC);
      mac.init(new SecretKeySpec(HexFormat.of().parseHex(token.key()), MAC));
      return mac.doFinal(identifier);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JVM has " + MAC, e);
    }
  }

  private static DelegationToken genuine(DelegationTokenRows rows, Token<?> token) {
    DelegationToken stored = valid(rows, token.getIdentifier());
    if (!MessageDigest.isEqual(password(stored, token.getIdentifier()), token.getPassword())) {
      throw invalid();
    }
    return stored;
  }

  private static DelegationToken valid(DelegationTokenRows rows, byte[] identifier) {
    return rows.find(hash(identifier))
        .filter(token -> token.expiresMillis() > System.currentTimeMillis())
        .orElseThrow(DelegationTokens::invalid);
  }

  private static String hash(byte[] identifier) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(identifier));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  private static ForagerException invalid() {
    return new ForagerException(
        ErrorCode.AUTHENTICATION_FAILED,
        "The delegation token has expired, was cancelled, or is not this metastore's");
  }

  private static ForagerException denied(String why) {
    return new ForagerException(ErrorCode.PERMISSION_DENIED, "PERMISSION_DENIED: " + why);
  }
}
