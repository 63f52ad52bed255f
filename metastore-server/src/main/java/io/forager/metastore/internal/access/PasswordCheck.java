package io.forager.metastore.internal.access;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import io.forager.metastore.internal.store.PrincipalRows;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Checks passwords, a few at a time and within the limits on failures. */
final class PasswordCheck {
  enum Outcome {
    RIGHT,
    WRONG,
    TOO_MANY_FAILURES
  }

  private static final int TURNS = 4;
  private static final int MAX_REMEMBERED = 10_000;

  private final SignInLimits limits = new SignInLimits(Ticker.systemTicker());

  /** One user's attempts take turns, so that sending many at once gains none. */
  private final List<Object> turns = Stream.generate(Object::new).limit(TURNS).toList();

  /** Spares a pool of connections the slow hash for each. The key is never stored. */
  private final String key = Secrets.random(32);

  private final Cache<String, Boolean> proven =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .expireAfterWrite(Duration.ofMinutes(10))
          .maximumSize(MAX_REMEMBERED)
          .build();

  /** The {@code address} is the client's host, without a port. */
  Outcome check(String user, String password, String hash, String address) {
    String who = Secrets.digest(PrincipalRows.fold(user));
    String proof = Secrets.digest(key + hash + password);
    synchronized (turns.get(Math.floorMod(who.hashCode(), TURNS))) {
      if (limits.blocks(who, address)) {
        return Outcome.TOO_MANY_FAILURES;
      }
      if (proven.getIfPresent(proof) == null && !Secrets.matches(password, hash)) {
        limits.failed(who, address);
        return Outcome.WRONG;
      }
      proven.put(proof, true);
      limits.succeeded(who, address);
      return Outcome.RIGHT;
    }
  }
}
