package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.catalog.ForagerException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a {@code filter} parameter: comparisons such as {@code level in ('WARN', 'ERROR')} or
 * {@code userName eq "ann"}, joined by {@code and}, and those joined by {@code or}.
 */
final class Conditions {
  private static final int MAX_LENGTH = 2000;
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\G\\s*+('(?:[^']++|'')*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|[<>!]?=|[<>(),]|[^\\s'\"<>!=(),]++)");

  /** The field and operator are in lower case. Only {@code in} has more than one value. */
  record Condition(String field, String operator, List<String> values) {
    String value() {
      return values.get(0);
    }

    ForagerException unsupported(String supported) {
      return Request.invalid("Cannot filter by '" + field + " " + operator + "'; use " + supported);
    }
  }

  private final String text;
  private final Deque<String> tokens = new ArrayDeque<>();

  private Conditions(String text) {
    this.text = text;
    if (text.length() > MAX_LENGTH) {
      throw Request.invalid("A filter has at most " + MAX_LENGTH + " characters");
    }
    int end = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); end = token.end()) {
      tokens.add(token.group(1));
    }
    if (!text.substring(end).isBlank()) {
      throw malformed();
    }
  }

  /**
   * The alternatives, each a list of conditions that must all hold. No text gives one empty list.
   */
  static List<List<Condition>> anyOf(String text) {
    return text.isBlank() ? List.of(List.of()) : new Conditions(text).alternatives();
  }

  static List<Condition> allOf(String text) {
    List<List<Condition>> alternatives = anyOf(text);
    if (alternatives.size() > 1) {
      throw Request.invalid("This filter joins conditions only with AND");
    }
    return alternatives.get(0);
  }

  private List<List<Condition>> alternatives() {
    List<List<Condition>> alternatives = new ArrayList<>();
    do {
      List<Condition> all = new ArrayList<>();
      do {
        all.add(condition());
      } while (skip("and"));
      alternatives.add(all);
    } while (skip("or"));
    if (!tokens.isEmpty()) {
      throw malformed();
    }
    return alternatives;
  }

  private Condition condition() {
    String field = next().toLowerCase(Locale.ROOT);
    String operator = next().toLowerCase(Locale.ROOT);
    if (!operator.equals("in")) {
      return new Condition(field, operator, List.of(value()));
    }
    List<String> values = new ArrayList<>();
    for (boolean more = skip("("); more; more = skip(",")) {
      values.add(value());
    }
    if (values.isEmpty() || !skip(")")) {
      throw malformed();
    }
    return new Condition(field, operator, values);
  }

  private String value() {
    String token = next();
    return switch (token.charAt(0)) {
      case '\'' -> token.substring(1, token.length() - 1).replace("''", "'");
      case '"' -> token.substring(1, token.length() - 1).replaceAll("\\\\(.)", "$1");
      default -> token;
    };
  }

  private boolean skip(String word) {
    return word.equalsIgnoreCase(tokens.peek()) && tokens.poll() != null;
  }

  private String next() {
    if (tokens.isEmpty()) {
      throw malformed();
    }
    return tokens.remove();
  }

  private ForagerException malformed() {
    return Request.invalid("Cannot read the filter " + text + ": expected FIELD OPERATOR VALUE");
  }
}
