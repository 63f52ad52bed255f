package io.forager.scan.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.vector.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A LIKE pattern, matched on UTF-8 bytes without backtracking. */
final class LikePattern {
  /** The text between two {@code %}: literal pieces with one {@code _} between each pair. */
  private record Segment(byte[][] pieces, int characters) {}

  private static final int ATTEMPTS_BETWEEN_CHECKS = 64;

  private final Segment[] segments;
  private final byte[] longestPiece;

  LikePattern(String pattern, String escape) {
    if (escape.length() != 1) {
      throw new IllegalArgumentException("the escape must be one character, not '" + escape + "'");
    }
    List<Segment> found = new ArrayList<>();
    List<String> pieces = new ArrayList<>();
    StringBuilder piece = new StringBuilder();
    for (int i = 0; i <= pattern.length(); i++) {
      char c = i < pattern.length() ? pattern.charAt(i) : '%';
      if (i < pattern.length() && c == escape.charAt(0)) {
        i++;
        if (i == pattern.length() || ("%_" + escape).indexOf(pattern.charAt(i)) < 0) {
          throw new IllegalArgumentException(
              "in pattern '" + pattern + "', " + escape + " must be followed by %, _ or itself");
        }
        piece.append(pattern.charAt(i));
      } else if (c == '%' || c == '_') {
        pieces.add(piece.toString());
        piece.setLength(0);
        if (c == '%') {
          String joined = String.join("_", pieces);
          found.add(
              new Segment(
                  pieces.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new),
                  joined.codePointCount(0, joined.length())));
          pieces.clear();
        }
      } else {
        piece.append(c);
      }
    }
    segments = found.toArray(Segment[]::new);
    longestPiece =
        found.stream()
            .flatMap(segment -> Arrays.stream(segment.pieces))
            .max(Comparator.comparingInt(bytes -> bytes.length))
            .orElseThrow();
  }

  /** Whether a match must be looked for inside a string, and not just at its ends. */
  boolean searches() {
    return segments.length > 2 && longestPiece.length > 0;
  }

  /** Bytes that every matching string holds. */
  byte[] longestPiece() {
    return longestPiece;
  }

  boolean matches(byte[] data, int start, int end) {
    int position = matchAt(segments[0], data, start, end);
    int last = segments.length - 1;
    if (last == 0) {
      return position == end;
    }
    for (int i = 1; i < last && position >= 0; i++) {
      position = find(segments[i], data, position, end);
    }
    if (position < 0) {
      return false;
    }
    int tail = end;
    for (int left = segments[last].characters; left > 0; left--) {
      do {
        tail--;
      } while (tail > position && Utf8.isContinuation(data[tail]));
    }
    return tail >= position && matchAt(segments[last], data, tail, end) == end;
  }

  /** Where the first match at or after {@code start} ends, or -1. */
  private static int find(Segment segment, byte[] data, int start, int end) {
    int position = Utf8.indexOf(data, start, end, segment.pieces[0]);
    for (int attempts = 1; position >= 0; attempts++) {
      if (attempts % ATTEMPTS_BETWEEN_CHECKS == 0) {
        Cancellation.check();
      }
      int matchEnd =
          segment.pieces.length == 1
              ? position + segment.pieces[0].length
              : matchAt(segment, data, position, end);
      if (matchEnd >= 0 || position == end) {
        return matchEnd;
      }
      position = Utf8.indexOf(data, Utf8.skip(data, position, end, 1), end, segment.pieces[0]);
    }
    return -1;
  }

  /** Where a match at {@code start} ends, or -1. */
  private static int matchAt(Segment segment, byte[] data, int start, int end) {
    int position = start;
    for (int i = 0; i < segment.pieces.length; i++) {
      if (i > 0) {
        if (position == end) {
          return -1;
        }
        position = Utf8.skip(data, position, end, 1);
      }
      byte[] piece = segment.pieces[i];
      if (piece.length > end - position || !Utf8.equal(data, position, piece, 0, piece.length)) {
        return -1;
      }
      position += piece.length;
    }
    return position;
  }
}
