package io.forager.benchmarks.soak;

import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Knows when a failure is excused: while something restarts, and shortly afterwards. */
final class Outages {
  static final String BEGIN = "down";
  static final String END = "up";
  private static final Duration RECOVERY = Duration.ofSeconds(10);

  private volatile Instant excusedUntil = Instant.MIN;

  /** Returns when the lines end. */
  void follow(BufferedReader lines) throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      excusedUntil = line.equals(BEGIN) ? Instant.MAX : Instant.now().plus(RECOVERY);
    }
  }

  boolean excuses(Instant started) {
    return started.isBefore(excusedUntil);
  }
}
