package io.forager.scan.internal.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Java regular expression on one thread, whose work on each string is bounded. */
final class Regex {
  /** A match may read its string's characters this often, and more for a long string. */
  private static final long FREE_READS = 100_000_000;

  private static final long READS_PER_CHARACTER = 100;
  private static final int READS_BETWEEN_CHECKS = 1 << 16;
  private static final Pattern LITERAL =
      Pattern.compile("(?:[^\\\\.$|()\\[{^?*+]|\\\\\\p{Punct}){1,20}");

  private final Matcher matcher;
  private final byte @Nullable [] literal;
  private final Input input = new Input();

  private Regex(String pattern) {
    matcher = Pattern.compile(pattern).matcher("");
    literal =
        LITERAL.matcher(pattern).matches()
            ? pattern.replaceAll("\\\\(.)", "$1").getBytes(UTF_8)
            : null;
  }

  static Regex of(Row row, int argument) {
    return row.derive(argument, Regex.class, Regex::new);
  }

  /** The only text that the expression matches, if it is short and has no operators. */
  byte @Nullable [] literal() {
    return literal;
  }

  /** A matcher that is valid until the next call. */
  Matcher on(String text) {
    input.text = text;
    input.readsLeft = FREE_READS + READS_PER_CHARACTER * text.length();
    return matcher.reset(input);
  }

  /** The parts between matches: at most {@code limit}, if that is positive. */
  List<String> split(String text, int limit) {
    List<String> parts = new ArrayList<>();
    Matcher matches = on(text);
    int from = 0;
    while ((limit <= 0 || parts.size() < limit - 1) && matches.find()) {
      if (matches.end() > 0) {
        parts.add(text.substring(from, matches.start()));
        from = matches.end();
      }
    }
    parts.add(text.substring(from));
    return parts;
  }

  private final class Input implements CharSequence {
    String text = "";
    long readsLeft;

    @Override
    public char charAt(int index) {
      if (--readsLeft < 0) {
        throw new ForagerException(
            ErrorCode.LIMIT_EXCEEDED,
            "The regular expression '"
                + matcher.pattern()
                + "' backtracks too much on a string of "
                + text.length()
                + " characters");
      }
      if (readsLeft % READS_BETWEEN_CHECKS == 0) {
        Cancellation.check();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
