package io.forager.jdbc.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Principals;
import io.forager.catalog.internal.ByteSizes;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.internal.thrift.PasswordLogin;
import io.forager.scan.Warehouse;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a JDBC URL and its properties ask for. */
public record ConnectionUrl(Target target, @Nullable String database) {
  public static final String PREFIX = "jdbc:forager:";

  /** Besides these, any name with a dot is a Hadoop or Hive setting. */
  public static final List<String> OPTIONS =
      List.of("database", "threads", "memory", "zone", "user", "password", "token", "ssl");

  private static final Pattern URL =
      Pattern.compile(
          PREFIX
              + "(?://(?<hosts>[^/?]+)(?:/(?<database>[^/?]*))?|embedded:(?<home>[^?]+))"
              + "(?:\\?(?<options>.*))?");

  /**
   * A warehouse to open: equal targets can share one.
   *
   * @param location a home folder if {@code embedded}, or else Thrift URIs
   */
  record Target(boolean embedded, String location, Map<String, String> options) {
    Warehouse open() {
      Warehouse.Builder builder = Warehouse.builder();
      options.forEach((name, value) -> apply(builder, name, value));
      if (embedded) {
        return builder.embedded(Path.of(location));
      }
      String password = options.getOrDefault("password", "");
      if (!password.isEmpty()) {
        boolean isMeant =
            password.startsWith(Principals.TOKEN_PREFIX)
                || Boolean.parseBoolean(options.get("ssl"));
        Warehouse without = isMeant ? null : openIfPasswordless(builder);
        if (without != null) {
          return without;
        }
        builder.setting(PasswordLogin.USER, options.getOrDefault("user", ""));
        builder.setting(PasswordLogin.PASSWORD, password);
      }
      return builder.connect(location);
    }

    /**
     * Tools send a password whether or not one is wanted. Hive's metastore would hang on it, and
     * one of ours that has no passwords would refuse it.
     */
    private @Nullable Warehouse openIfPasswordless(Warehouse.Builder builder) {
      try {
        Warehouse warehouse = builder.connect(location);
        Catalog catalog = warehouse.catalog();
        if (!ServiceSource.isForager(catalog) || !catalog.principals().hasPasswords()) {
          return warehouse;
        }
        warehouse.close();
      } catch (ForagerException e) {
        if (e.code() != ErrorCode.AUTHENTICATION_FAILED) {
          throw e;
        }
      }
      return null;
    }

    private static void apply(Warehouse.Builder builder, String name, String value) {
      try {
        switch (name) {
          case "threads" -> builder.threads(Integer.parseInt(value));
          case "memory" -> builder.memory(ByteSizes.parse(value));
          case "zone" -> builder.zone(ZoneId.of(value));
          case "token" -> builder.setting(PasswordLogin.TOKEN, value);
          case "ssl" -> builder.setting("metastore.use.SSL", value);
          case "user", "password" -> {}
          default -> builder.setting(name, value);
        }
      } catch (NumberFormatException | DateTimeException e) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, "'" + value + "' is no value for option " + name, e);
      }
    }
  }

  /** The URL's options override the properties. Tools add properties of their own, which pass. */
  static ConnectionUrl parse(String url, Properties properties) {
    Matcher parts = URL.matcher(url);
    if (!parts.matches()) {
      throw invalid(
          "The URL is neither jdbc:forager://HOST:PORT[/DB] nor jdbc:forager:embedded:DIR");
    }
    Map<String, String> options = new HashMap<>();
    properties.stringPropertyNames().stream()
        .filter(ConnectionUrl::isOption)
        .forEach(name -> options.put(name, properties.getProperty(name)));
    if (parts.group("options") != null) {
      Pattern.compile("&")
          .splitAsStream(parts.group("options"))
          .filter(option -> !option.isEmpty())
          .forEach(option -> addOption(option, options));
    }
    String option = options.remove("database");
    String path = parts.group("database");
    String home = parts.group("home");
    String location =
        home == null ? thriftUris(parts.group("hosts")) : Path.of(home).toAbsolutePath().toString();
    return new ConnectionUrl(
        new Target(home != null, location, Map.copyOf(options)),
        path == null || path.isEmpty() ? option : path);
  }

  private static void addOption(String option, Map<String, String> options) {
    String[] pair = option.split("=", 2);
    if (pair.length != 2 || !isOption(pair[0])) {
      throw invalid(
          "'%s' in the URL is not NAME=VALUE with a NAME of %s, or of a Hadoop or Hive setting"
              .formatted(pair[0], String.join(", ", OPTIONS)));
    }
    try {
      // A plus sign stays one, as in zone=+02:00.
      options.put(pair[0], URLDecoder.decode(pair[1].replace("+", "%2B"), UTF_8));
    } catch (IllegalArgumentException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Write a % in the URL's option " + pair[0] + " as %25", e);
    }
  }

  private static boolean isOption(String name) {
    return OPTIONS.contains(name) || name.contains(".");
  }

  private static String thriftUris(String hosts) {
    return Arrays.stream(hosts.split(",", -1))
        .map(host -> "thrift://" + host)
        .collect(Collectors.joining(","));
  }

  private static ForagerException invalid(String message) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, message);
  }
}
