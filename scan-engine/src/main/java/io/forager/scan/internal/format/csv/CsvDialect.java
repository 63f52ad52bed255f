package io.forager.scan.internal.format.csv;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.text.Bytes;
import io.forager.scan.internal.format.text.FieldSplitter;

/**
 * CSV as in RFC 4180, in which a quote counts only at the start of a field. An empty field is NULL.
 *
 * @param escape makes the quote or escape after it ordinary, as doubling a quote also does
 * @param trimsStart whether spaces before a field, outside quotes, are dropped
 * @param trimsEnd the same, after it
 * @param keepsQuotedEmpty whether two bare quotes are an empty string, not NULL
 */
public record CsvDialect(
    byte[] separator,
    byte quote,
    byte escape,
    boolean trimsStart,
    boolean trimsEnd,
    boolean keepsQuotedEmpty)
    implements FieldSplitter {
  public static byte ascii(String option, String character) {
    if (character.length() != 1 || character.charAt(0) >= 128) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, option + " must be one ASCII character, not '" + character + "'");
    }
    return (byte) character.charAt(0);
  }

  @Override
  public void split(byte[] bytes, int start, int end, int[] starts, int[] ends, int at, int count) {
    splitFields(bytes, start, end, starts, ends, at, count);
  }

  /** As {@link #split}, and returns how many fields it found. */
  public int splitFields(
      byte[] bytes, int start, int end, int[] starts, int[] ends, int at, int count) {
    int field = at;
    for (int from = start, stop; field < at + count && from <= end; field++) {
      while (trimsStart && from < end && isPadding(bytes[from])) {
        from++;
      }
      int valueEnd;
      boolean quoted = from < end && bytes[from] == quote;
      if (quoted) {
        int closing = closingQuote(bytes, ++from, end);
        stop = Bytes.find(bytes, Math.min(closing + 1, end), end, separator);
        valueEnd = unquote(bytes, from, closing, stop);
      } else {
        stop = Bytes.find(bytes, from, end, separator);
        valueEnd = trimsEnd ? Bytes.trimEnd(bytes, from, stop) : stop;
      }
      starts[field] = from;
      ends[field] = valueEnd == from && !(quoted && keepsQuotedEmpty) ? ABSENT : valueEnd;
      from = stop + separator.length;
    }
    return field - at;
  }

  /** Whether the quote at {@code at} starts a field of the record that starts at {@code start}. */
  boolean opensField(byte[] bytes, int start, int at) {
    int before = at;
    while (trimsStart && before > start && isPadding(bytes[before - 1])) {
      before--;
    }
    int separatorStart = before - separator.length;
    return before == start
        || (separatorStart >= start && Bytes.equals(bytes, separatorStart, before, separator));
  }

  /** The quote that closes a field whose text starts at {@code from}, or {@code end}. */
  int closingQuote(byte[] bytes, int from, int end) {
    int at = Bytes.find(bytes, from, end, quote, escape);
    while (at < end && (bytes[at] != quote || isEscape(bytes, at, end))) {
      at = Bytes.find(bytes, at + (isEscape(bytes, at, end) ? 2 : 1), end, quote, escape);
    }
    return at;
  }

  private boolean isPadding(byte character) {
    return (character == ' ' || character == '\t') && character != separator[0];
  }

  private boolean isEscape(byte[] bytes, int at, int end) {
    return at + 1 < end
        && (bytes[at] == quote || bytes[at] == escape)
        && (bytes[at + 1] == quote || bytes[at + 1] == bytes[at]);
  }

  /** Rewrites a field in place and returns its new end. Text after the closing quote is kept. */
  private int unquote(byte[] bytes, int from, int closing, int stop) {
    int written = Bytes.find(bytes, from, closing, quote, escape);
    for (int at = written; at < closing; at++) {
      bytes[written++] = bytes[isEscape(bytes, at, closing) ? ++at : at];
    }
    int tail = Math.min(closing + 1, stop);
    int length = Bytes.trimEnd(bytes, tail, stop) - tail;
    if (length > 0) {
      System.arraycopy(bytes, tail, bytes, written, length);
    }
    return written + length;
  }
}
