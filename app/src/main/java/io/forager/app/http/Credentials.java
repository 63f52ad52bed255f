package io.forager.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.access.Authenticator;
import io.forager.metastore.internal.access.Secrets;
import io.forager.metastore.internal.model.Caller;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds whom a request acts for, by its {@code Authorization} header or else its session. */
public final class Credentials {
  /** How long wrong tokens count against an address. */
  static final Duration WINDOW = Duration.ofMinutes(1);

  private static final int MAX_WRONG_TOKENS = 100;
  private static final int MAX_REMEMBERED = 10_000;

  /** Knows browsers by their cookies. */
  public interface Sessions {
    Sessions NONE = request -> Optional.empty();

    /** Fails if the request has a session, but may have been forged. */
    Optional<Caller> callerOf(Request request);
  }

  /** A name and its password or token. */
  public record Basic(String user, String secret) {
    public static Optional<Basic> of(Request request) {
      return authorization(request, "Basic ").map(Basic::decode);
    }

    private static Basic decode(String encoded) {
      try {
        String[] parts = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
        return new Basic(parts[0], parts.length == 1 ? "" : parts[1]);
      } catch (IllegalArgumentException e) {
        throw refusal("The Basic credentials are not in base64");
      }
    }
  }

  private record Shown(String user, String digest, InetAddress address) {}

  private final Authenticator authenticator;

  /** Spares the audit log a sign-in for each call. A revocation still holds at once. */
  private final Cache<Shown, Caller> admitted = forgetting(Duration.ofMinutes(10));

  /** Only different tokens count, so that a client with a stale one locks no neighbour out. */
  private final Cache<InetAddress, Set<Shown>> wrong = forgetting(WINDOW);

  public Credentials(Authenticator authenticator) {
    this.authenticator = authenticator;
  }

  Caller callerOf(Request request, Sessions sessions) {
    request.requirePrivateConnection();
    Caller caller =
        authorization(request, "Bearer ")
            .map(token -> byToken(request, "", token))
            .or(() -> Basic.of(request).map(basic -> signIn(request, basic.user, basic.secret)))
            .or(() -> sessions.callerOf(request))
            .orElseThrow(
                () -> refusal("Sign in, or send the header 'Authorization: Bearer TOKEN'"));
    authenticator.check(caller);
    return caller;
  }

  /** The secret is a password or a token. Failures are limited and audited. */
  public Caller signIn(Request request, String user, String secret) {
    request.requirePrivateConnection();
    return Secrets.isToken(secret)
        ? byToken(request, user, secret)
        : authenticator.signIn(user, secret, request.address().getHostAddress());
  }

  /** With a {@code user} that is not empty, the token must be that principal's. */
  public Caller byToken(Request request, String user, String token) {
    request.requirePrivateConnection();
    Shown shown = new Shown(user, Secrets.digest(token), request.address());
    Caller known = admitted.getIfPresent(shown);
    Set<Shown> failures = wrong.getIfPresent(shown.address);
    if (known == null && failures != null && failures.size() >= MAX_WRONG_TOKENS) {
      throw new HttpFailure(
          HttpFailure.TOO_MANY_REQUESTS,
          "REQUEST_LIMIT_EXCEEDED",
          "Too many sign-ins have failed; try again in a minute");
    }
    try {
      if (known != null) {
        authenticator.check(known);
        return known;
      }
      Caller caller = authenticator.byToken(user, token, shown.address.getHostAddress());
      admitted.put(shown, caller);
      return caller;
    } catch (ForagerException e) {
      if (e.code() == ErrorCode.AUTHENTICATION_FAILED) {
        admitted.invalidate(shown);
        wrong.get(shown.address, address -> ConcurrentHashMap.newKeySet()).add(shown);
      }
      throw e;
    }
  }

  private static Optional<String> authorization(Request request, String scheme) {
    return request
        .header("Authorization")
        .filter(value -> value.regionMatches(true, 0, scheme, 0, scheme.length()))
        .map(value -> value.substring(scheme.length()).strip());
  }

  private static <K, V> Cache<K, V> forgetting(Duration after) {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .expireAfterWrite(after)
        .maximumSize(MAX_REMEMBERED)
        .build();
  }

  private static ForagerException refusal(String message) {
    return new ForagerException(ErrorCode.AUTHENTICATION_FAILED, message);
  }
}
