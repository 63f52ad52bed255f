package io.forager.metastore.internal.access;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Slows the guessing of passwords. A count is forgotten a minute after its last failure. */
final class SignInLimits {
  static final Duration MEMORY = Duration.ofMinutes(1);

  /**
   * The lowest limit binds the address too, so that a guesser elsewhere does not lock a user out.
   */
  private static final int FOR_USER_AT_ADDRESS = 5;

  private static final int FOR_USER = 30;
  private static final int FOR_ADDRESS = 100;
  private static final int MAX_COUNTS = 100_000;

  private record Count(@Nullable String user, @Nullable String address, int limit) {}

  private final Map<Count, Integer> failures;

  SignInLimits(Ticker clock) {
    failures =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .ticker(clock)
            .expireAfterWrite(MEMORY)
            .maximumSize(MAX_COUNTS)
            .<Count, Integer>build()
            .asMap();
  }

  boolean blocks(String user, String address) {
    return counts(user, address).stream()
        .anyMatch(count -> failures.getOrDefault(count, 0) >= count.limit);
  }

  void failed(String user, String address) {
    counts(user, address).forEach(count -> failures.merge(count, 1, Integer::sum));
  }

  void succeeded(String user, String address) {
    failures.remove(new Count(user, address, FOR_USER_AT_ADDRESS));
  }

  private static List<Count> counts(String user, String address) {
    return List.of(
        new Count(user, address, FOR_USER_AT_ADDRESS),
        new Count(user, null, FOR_USER),
        new Count(null, address, FOR_ADDRESS));
  }
}
