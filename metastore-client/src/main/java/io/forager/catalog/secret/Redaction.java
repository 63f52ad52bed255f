package io.forager.catalog.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Secret values that some work has met, and that nothing it shows or logs may hold. Only the values
 * themselves are found, not what is computed from them. Safe for many threads.
 */
public final class Redaction {
  public static final String REDACTED = "[REDACTED]";

  /** Shorter runs are too often part of a message's own words. */
  private static final int SHORTEST_PART = 8;

  private final Set<String> values = ConcurrentHashMap.newKeySet();
  private final Set<String> alsoInParts = ConcurrentHashMap.newKeySet();

  /** Has a value taken out from now on, as text and as bytes. */
  public void hide(byte[] value) {
    for (String text : List.of(new String(value, UTF_8), new String(value, ISO_8859_1))) {
      if (!text.isBlank()) {
        // A line's end, as a file leaves it, is often trimmed before a value is shown.
        values.addAll(List.of(text, text.strip()));
      }
    }
  }

  /**
   * Also has parts of it taken out of errors, which cut what they quote. Only for a value that the
   * statement's author may read: anyone else could find it out, part by part.
   */
  public void hideInParts(byte[] value) {
    hide(value);
    alsoInParts.add(new String(value, UTF_8));
  }

  public boolean isEmpty() {
    return values.isEmpty();
  }

  public String apply(String text) {
    return without(text, wholeValuesIn(text));
  }

  public byte[] apply(byte[] bytes) {
    return apply(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1);
  }

  /** For a failure's message or stack trace. */
  public String applyToError(String text) {
    BitSet hidden = wholeValuesIn(text);
    Set<String> parts = new HashSet<>();
    for (String value : alsoInParts) {
      for (int at = 0; at + SHORTEST_PART <= value.length(); at++) {
        parts.add(value.substring(at, at + SHORTEST_PART));
      }
    }
    for (int at = 0; !parts.isEmpty() && at + SHORTEST_PART <= text.length(); at++) {
      if (parts.contains(text.substring(at, at + SHORTEST_PART))) {
        hidden.set(at, at + SHORTEST_PART);
      }
    }
    return without(text, hidden);
  }

  /** The failure itself, unless it or a cause shows a value: then a copy that has no cause. */
  public RuntimeException apply(RuntimeException failure) {
    if (isEmpty()) {
      return failure;
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    if (applyToError(trace.toString()).equals(trace.toString())) {
      return failure;
    }
    ForagerException shown =
        failure instanceof ForagerException known
            ? new ForagerException(known.code(), applyToError(known.getMessage()))
            : new ForagerException(ErrorCode.INTERNAL, applyToError(failure.toString()));
    shown.setStackTrace(failure.getStackTrace());
    return shown;
  }

  private BitSet wholeValuesIn(String text) {
    BitSet found = new BitSet(0);
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        found.set(at, at + value.length());
      }
    }
    return found;
  }

  /** Values that overlap in the text go together, so that no part of either is left. */
  private static String without(String text, BitSet hidden) {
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
