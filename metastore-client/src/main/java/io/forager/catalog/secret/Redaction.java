package io.forager.catalog.secret;

import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Secret values that some work has met, and that nothing it shows or logs may hold. Only the values
 * themselves are found, not what is computed from them. Safe for many threads.
 */
public final class Redaction {
  public static final String REDACTED = "[REDACTED]";

  private final Set<String> values = ConcurrentHashMap.newKeySet();

  /** Returns the value, which {@link #apply} takes out from now on. */
  public String hide(String value) {
    if (!value.isBlank()) {
      // A line's end, as a file leaves it, is often trimmed before a value is shown.
      values.addAll(List.of(value, value.strip()));
    }
    return value;
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  /** Values that overlap in the text go together, so that no part of either is left. */
  public String apply(String text) {
    BitSet hidden = new BitSet(0);
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        hidden.set(at, at + value.length());
      }
    }
    if (hidden.isEmpty()) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    int end = 0;
    for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
      shown.append(text, end, start).append(REDACTED);
      end = hidden.nextClearBit(start);
    }
    return shown.append(text, end, text.length()).toString();
  }
}
