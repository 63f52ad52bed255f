package io.forager.pipelines.internal.run;

import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** The secret values that an update has met, which nothing that it stores may show. */
final class Redaction {
  private static final String REDACTED = "[REDACTED]";

  /** Longest first, since one may hold another. */
  private final Set<String> values =
      new ConcurrentSkipListSet<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /** Returns the value, which {@link #apply} takes out from now on. */
  String hide(String value) {
    if (!value.isEmpty()) {
      values.add(value);
    }
    return value;
  }

  String apply(String text) {
    String shown = text;
    for (String value : values) {
      shown = shown.replace(value, REDACTED);
    }
    return shown;
  }
}
