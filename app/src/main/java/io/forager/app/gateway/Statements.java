package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Settings;
import io.forager.scan.ColumnBatch;
import io.forager.sql.Control;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts clients' statements, with the few differences that Hive's clients rely on. */
final class Statements {
  private static final Pattern SHOW_SETTINGS =
      Pattern.compile("(?i)\\s*+set(?:\\s++(?:-v|(?<name>[^\\s=;]++)))?[\\s;]*+");
  private static final Pattern DESCRIBE =
      Pattern.compile("(?i)\\s*+desc(?:ribe)?\\s++(?<table>[\\w.`]++)\\s*+");
  private static final Pattern SHOW_TABLES =
      Pattern.compile("(?i)\\s*+show\\s++(?:tables|views)\\b(?!\\s++dropped\\b)");
  private static final String TIMEOUT = "hive.query.timeout.seconds";

  private Statements() {}

  /** {@code overlay} has settings for this statement alone. */
  static Result start(Session session, String sql, Map<String, String> overlay, Control control) {
    Map<String, @Nullable String> before = new HashMap<>();
    overlay.keySet().forEach(name -> before.put(name, session.setting(name)));
    try {
      overlay.forEach(session::set);
      Matcher show = SHOW_SETTINGS.matcher(sql);
      if (show.matches()) {
        return settings(session, show.group("name"));
      }
      Result result = session.execute(SqlText.of(sql), List.of(), control);
      return SHOW_TABLES.matcher(sql).lookingAt() ? names(result) : result;
    } catch (ForagerException e) {
      throw recognizable(e, sql);
    } finally {
      before.forEach(session::set);
    }
  }

  /** The time-out that the call, or else Hive's setting, asks for. */
  static Duration timeout(Session session, long seconds, Map<String, String> overlay) {
    String setting = overlay.getOrDefault(TIMEOUT, session.setting(TIMEOUT));
    if (seconds > 0 || setting == null) {
      return Duration.ofSeconds(Math.max(0, Math.min(seconds, Integer.MAX_VALUE)));
    }
    return new Settings(Map.of(TIMEOUT, setting, Settings.SITE_FILES, "false"))
        .duration(TIMEOUT)
        .orElse(Duration.ZERO);
  }

  /** Hive gives one column of {@code name=value}, which Beeline and the ODBC drivers parse. */
  private static Result settings(Session session, @Nullable String name) {
    if (name != null) {
      String value = session.setting(name);
      return ListedResult.lines(
          "set", List.of(value == null ? name + " is undefined" : name + "=" + value));
    }
    return ListedResult.lines(
        "set",
        session.settings().entrySet().stream()
            .map(entry -> entry.getKey() + "=" + entry.getValue())
            .toList());
  }

  /** Hive's clients take a table's name from the first column, where Spark has its schema's. */
  private static Result names(Result tables) {
    List<String> names = new ArrayList<>();
    try (tables) {
      for (ColumnBatch batch : tables) {
        for (int row = 0; row < batch.size(); row++) {
          names.add(Objects.requireNonNull(batch.column(1).getString(row)));
        }
      }
    }
    return ListedResult.lines("tab_name", names);
  }

  /** SQLAlchemy asks whether a table exists by describing it, and looks for Hive's words. */
  private static ForagerException recognizable(ForagerException failure, String sql) {
    Matcher describe = DESCRIBE.matcher(sql);
    if (failure.code() != ErrorCode.TABLE_NOT_FOUND || !describe.matches()) {
      return failure;
    }
    return new ForagerException(
        failure.code(),
        failure.getMessage() + "\nSemanticException: Table not found " + describe.group("table"),
        failure);
  }
}
