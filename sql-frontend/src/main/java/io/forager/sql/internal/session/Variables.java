package io.forager.sql.internal.session;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.DateTimeText;
import io.forager.sql.internal.syntax.Parsing;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What SET has set. */
public final class Variables {
  public static final String ZONE = "spark.sql.session.timeZone";

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}$\\s]+)}");
  private static final Pattern NAMESPACE = Pattern.compile("^(hivevar|hiveconf|sparkconf|spark):");
  private static final Set<String> ZONE_KEYS = Set.of(ZONE, "hive.local.time.zone");

  /** Settings of Spark's that would change answers, each with the one value that we follow. */
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          spark("analyzer.lowerEmptyGroupingSetToGlobalAggregate.enabled", "true"),
          spark("ansi.enabled", "true"),
          spark("ansi.doubleQuotedIdentifiers", "false"),
          spark("binaryOutputStyle", "UTF-8"),
          spark("caseSensitive", "false"),
          spark("decimalOperations.allowPrecisionLoss", "true"),
          spark("function.concatBinaryAsString", "false"),
          spark("function.eltOutputAsString", "false"),
          spark("groupByAliases", "true"),
          spark("groupByOrdinal", "true"),
          spark("legacy.ctePrecedencePolicy", "CORRECTED"),
          spark("legacy.timeParserPolicy", "CORRECTED"),
          spark("mapKeyDedupPolicy", "EXCEPTION"),
          spark("orderByOrdinal", "true"),
          spark("parser.escapedStringLiterals", "false"),
          spark("timestampNanosTypes.enabled", "false"),
          spark("timestampType", "TIMESTAMP_LTZ"));

  private final ZoneId defaultZone;
  private final Map<String, String> values = new ConcurrentSkipListMap<>();
  private volatile ZoneId zone;

  Variables(ZoneId zone) {
    this.defaultZone = zone;
    this.zone = zone;
  }

  public ZoneId zone() {
    return zone;
  }

  public Map<String, String> all() {
    return Collections.unmodifiableMap(values);
  }

  public @Nullable String get(String name) {
    String key = key(name);
    return ZONE_KEYS.contains(key) ? zone.getId() : values.get(key);
  }

  /** Whether a name in backquotes may be a regular expression for several columns. */
  public boolean quotesPatterns() {
    return "none".equalsIgnoreCase(get("hive.support.quoted.identifiers"))
        || Boolean.parseBoolean(get("spark.sql.parser.quotedRegexColumnNames"));
  }

  public void set(String name, String value) {
    String key = key(name);
    String fixed = FIXED.get(key);
    if (fixed != null && !fixed.equalsIgnoreCase(value)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, key + "=" + value + " is not supported: it is always " + fixed);
    }
    if ((key.startsWith("spark.sql.legacy.") || key.contains("LegacyIncorrect"))
        && Boolean.parseBoolean(value)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          key + " is not supported: Spark's legacy behaviours are always off");
    }
    if (ZONE_KEYS.contains(key)) {
      try {
        zone = DateTimeText.zone(value);
      } catch (DateTimeException e) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "'" + value + "' is no time zone, such as Europe/Paris or +08:00",
            e);
      }
    }
    values.put(key, value);
  }

  public void reset(String name) {
    if (ZONE_KEYS.contains(key(name))) {
      zone = defaultZone;
    }
    values.remove(key(name));
  }

  /** Replaces each {@code ${name}} that is set. Others stay as they are, as in Hive. */
  public String substitute(String sql) {
    if (values.isEmpty()) {
      return sql;
    }
    StringBuilder text = new StringBuilder();
    Matcher match = REFERENCE.matcher(sql);
    while (match.find()) {
      match.appendReplacement(text, "");
      Parsing.checkLength(text.append(values.getOrDefault(key(match.group(1)), match.group())));
    }
    return match.appendTail(text).toString();
  }

  private static Map.Entry<String, String> spark(String setting, String value) {
    return Map.entry("spark.sql." + setting, value);
  }

  private static String key(String name) {
    return NAMESPACE.matcher(name).replaceFirst("");
  }
}
