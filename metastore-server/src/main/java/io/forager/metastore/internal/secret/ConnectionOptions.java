package io.forager.metastore.internal.secret;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.secret.Connections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Checks a connection's options. Only known ones pass, since a driver's own can load classes. */
final class ConnectionOptions {
  static final String PASSWORD = "password";
  private static final int MAX_LENGTH = 1000;

  private record Rule(String pattern, String wanted, boolean required, boolean maybeSecret) {}

  private static final Map<String, Rule> RULES =
      new TreeMap<>(
          Map.of(
              "host",
              new Rule(
                  "[A-Za-z0-9_.-]+|[0-9A-Fa-f.]*:[0-9A-Fa-f.]*:[0-9A-Fa-f:.]*",
                  "a host's name or address",
                  true,
                  false),
              "port",
              new Rule(
                  "[1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]",
                  "a number from 1 to 65535", false, false),
              "user",
              new Rule("[^\\x00]+", "a name", true, true),
              PASSWORD,
              new Rule("[^\\x00]*", "a text without NUL", false, true),
              "database",
              new Rule("[^\\x00]+", "a name", false, false),
              "sslmode",
              new Rule(
                  "disable|require|verify-ca|verify-full",
                  "disable, require, verify-ca or verify-full",
                  false,
                  false),
              "sslrootcert",
              new Rule("/[^\\x00]+", "the absolute path of a PEM file", false, false)));

  private ConnectionOptions() {}

  /** Returns them with their names in lower case. No error quotes a value. */
  static Map<String, Connections.Value> check(Map<String, Connections.Value> given) {
    Map<String, Connections.Value> options = new TreeMap<>();
    given.forEach(
        (spelled, value) -> {
          String name = spelled.toLowerCase(Locale.ROOT);
          Rule rule = RULES.get(name);
          if (rule == null) {
            throw invalid(
                "A connection has no option "
                    + name
                    + "; it has "
                    + String.join(", ", RULES.keySet()));
          }
          if (value.scope() != null && !rule.maybeSecret) {
            throw invalid("Only a connection's user and password can be secrets, not its " + name);
          }
          if (value.scope() == null
              && (value.text().length() > MAX_LENGTH || !value.text().matches(rule.pattern))) {
            throw invalid(
                "Option %s must be %s, of at most %,d characters"
                    .formatted(name, rule.wanted, MAX_LENGTH));
          }
          if (options.put(name, value) != null) {
            throw invalid("Option " + name + " is given twice");
          }
        });
    RULES.forEach(
        (name, rule) -> {
          if (rule.required && !options.containsKey(name)) {
            throw invalid("A connection needs option " + name);
          }
        });
    return options;
  }

  private static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
