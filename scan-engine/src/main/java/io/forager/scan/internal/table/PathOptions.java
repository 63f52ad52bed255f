package io.forager.scan.internal.table;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.storage.FileEntry;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;

/** What the options of {@code read_files} mean. One that would have no effect is refused. */
final class PathOptions {
  private static final String NAME_FILTER = "pathglobfilter";

  /** With the values that each may have. */
  private static final Map<String, String> OF_ANY_FORMAT =
      Map.of(NAME_FILTER, ".+", "recursivefilelookup", "true");

  /** What CSV and JSON take when their columns are inferred; most of it is so anyway. */
  private static final Map<String, String> WHEN_INFERRED =
      Map.of(
          "header", "true|false",
          "sep", ".|\\\\t",
          "delimiter", ".|\\\\t",
          "multiline", "true|false",
          "inferschema", "true",
          "infercolumntypes", "true",
          "mode", "failfast");

  private static final String WITH_SCHEMA =
      "sep|delimiter|quote|escape|header|enforceschema|comment|multiline|linesep|encoding|charset"
          + "|nullvalue|nanvalue|positiveinf|negativeinf|ignoreleadingwhitespace"
          + "|ignoretrailingwhitespace|dateformat|timestampformat|mode|inferschema|infercolumntypes";

  /** Unlike Spark's, these read a file that follows RFC 4180 rightly, or fail. */
  private static final Map<String, String> CSV_DEFAULTS =
      Map.of("header", "true", "enforceSchema", "false", "escape", "\"", "multiLine", "true");

  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  PathOptions(Map<String, String> options) {
    this.options.putAll(options);
  }

  /** Which of the files that were found are to be read. */
  Predicate<FileEntry> filter() {
    String glob = options.get(NAME_FILTER);
    if (glob == null) {
      return file -> true;
    }
    try {
      PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + glob);
      return file -> matcher.matches(Path.of(file.name()));
    } catch (PatternSyntaxException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "pathGlobFilter '" + glob + "' is no glob: " + e.getDescription(),
          e);
    }
  }

  /** How to read files of a format, which hold the {@code given} columns if there are any. */
  FileLayout layout(Format format, List<Field> given) {
    boolean isText = format == Format.SAVED_CSV || format == Format.SAVED_JSON;
    options.forEach((name, value) -> check(name, value, isText, !given.isEmpty()));
    if (!isText || given.isEmpty()) {
      return new FileLayout(format, List.of(), options);
    }
    Map<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    properties.put("mode", "FAILFAST");
    properties.putAll(format == Format.SAVED_CSV ? CSV_DEFAULTS : Map.of());
    if (options.containsKey("lineSep")) {
      properties.remove("multiLine");
    }
    properties.putAll(options);
    return new FileLayout(
        format == Format.SAVED_CSV ? Format.SPARK_CSV : Format.SPARK_JSON, given, properties);
  }

  private static void check(String name, String value, boolean isText, boolean hasSchema) {
    String key = name.toLowerCase(Locale.ROOT);
    String values = OF_ANY_FORMAT.getOrDefault(key, isText ? WHEN_INFERRED.get(key) : null);
    boolean takesSchema = key.matches(WITH_SCHEMA);
    if ((takesSchema && isText && hasSchema)
        || (values != null && value.toLowerCase(Locale.ROOT).matches(values))) {
      return;
    }
    throw new ForagerException(
        ErrorCode.UNSUPPORTED,
        "The option %s => '%s' is %s"
            .formatted(
                name,
                value,
                takesSchema ? "supported only for CSV and JSON with a schema" : "not supported"));
  }
}
