package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import java.time.Duration;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * What the gateway allows its clients. Only the server's settings set these.
 *
 * @param running statements that compute at once
 * @param queued statements that may wait for their turn
 * @param streams results that are too large to have been read ahead, and are still open
 * @param statementTimeout zero for none
 */
record GatewayLimits(
    int sessions,
    int userSessions,
    int running,
    int queued,
    int streams,
    Duration statementTimeout,
    Duration idleResult,
    Duration idleSession) {
  static final String PREFIX = "forager.gateway.";

  /** Open statements of one session, finished ones included. */
  static final int SESSION_STATEMENTS = 100;

  static final int MESSAGE_BYTES = 32 << 20;

  static GatewayLimits of(Settings settings) {
    return new GatewayLimits(
        count(settings, "sessions", 1000),
        count(settings, "user.sessions", 500),
        count(settings, "running", Math.max(8, Runtime.getRuntime().availableProcessors())),
        count(settings, "queued", 1000),
        count(settings, "streams", 100),
        settings.duration(PREFIX + "statement.timeout").orElse(Duration.ZERO),
        settings.duration(PREFIX + "idle.result.timeout").orElse(Duration.ofMinutes(30)),
        settings.duration(PREFIX + "idle.session.timeout").orElse(Duration.ofHours(8)));
  }

  static int count(Settings settings, String name, int otherwise) {
    String text = settings.get(PREFIX + name).orElse(Integer.toString(otherwise));
    if (!text.matches("[1-9]\\d{0,5}")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Setting %s is '%s', which is not a number from 1 to 999999"
              .formatted(PREFIX + name, text));
    }
    return Integer.parseInt(text);
  }

  /** The shorter of the server's time-out and the one that a client asks for; zero is none. */
  Duration timeout(Duration asked) {
    return Stream.of(statementTimeout, asked)
        .filter(limit -> limit.compareTo(Duration.ZERO) > 0)
        .min(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  static ForagerException exceeded(String what, int limit, String setting) {
    return new ForagerException(
        ErrorCode.LIMIT_EXCEEDED,
        "The gateway has %d %s, which is its limit (%s). Try again later"
            .formatted(limit, what, PREFIX + setting));
  }
}
