package io.forager.catalog;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What is known of the rows of a table or partition. Hive keeps the counts among its parameters.
 *
 * @param rows empty if only the files were listed
 */
public record Statistics(long files, long bytes, OptionalLong rows, List<ColumnSummary> columns) {
  /** Stands for the table itself among partition names. */
  public static final String TABLE = "";

  /** The parameter that counts rows. */
  public static final String ROWS = "numRows";

  private static final String FILES = "numFiles";
  private static final String BYTES = "totalSize";

  private static final String RAW_BYTES = "rawDataSize";
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";
  private static final String BASIC = "\"BASIC_STATS\":\"true\"";
  private static final String COLUMNS = "\"COLUMN_STATS\":{";

  /** The counts among some parameters, with the rows only if they are marked as current. */
  public static Optional<Statistics> in(Map<String, String> parameters) {
    long bytes = count(parameters, BYTES);
    if (bytes < 0) {
      return Optional.empty();
    }
    String marks = parameters.getOrDefault(ACCURATE, "");
    long rows = marks.contains(BASIC) || marks.equals("true") ? count(parameters, ROWS) : -1;
    return Optional.of(
        new Statistics(
            count(parameters, FILES),
            bytes,
            rows < 0 ? OptionalLong.empty() : OptionalLong.of(rows),
            List.of()));
  }

  /** Whether the parameters mark a column's statistics as current. */
  public static boolean isCurrent(Map<String, String> parameters, String column) {
    return columnMarks(parameters).contains("\"" + column.toLowerCase(Locale.ROOT) + "\":\"true\"");
  }

  /** Whether a parameter tells something about the rows or files. */
  public static boolean isParameter(String key) {
    return Set.of(FILES, BYTES, ROWS, RAW_BYTES, ACCURATE, "numFilesErasureCoded").contains(key)
        || key.startsWith("spark.sql.statistics.");
  }

  /** The parameters with these counts. What was known stays only if the files are the same. */
  public Map<String, String> recordedIn(Map<String, String> parameters) {
    Map<String, String> changed = new HashMap<>(parameters);
    if (count(parameters, FILES) != files || count(parameters, BYTES) != bytes) {
      changed.keySet().removeIf(Statistics::isParameter);
    }
    changed.put(FILES, Long.toString(files));
    changed.put(BYTES, Long.toString(bytes));
    if (rows.isPresent()) {
      String marks = columnMarks(changed);
      changed.put(ROWS, Long.toString(rows.getAsLong()));
      changed.put(ACCURATE, "{" + BASIC + (marks.isEmpty() ? "}" : "," + marks));
    }
    return changed;
  }

  /** Hive writes the columns' marks last, so this ends with the closing brace of the whole. */
  private static String columnMarks(Map<String, String> parameters) {
    String marks = parameters.getOrDefault(ACCURATE, "");
    int start = marks.indexOf(COLUMNS);
    return start < 0 ? "" : marks.substring(start);
  }

  private static long count(Map<String, String> parameters, String key) {
    try {
      return Long.parseLong(parameters.getOrDefault(key, "-1"));
    } catch (NumberFormatException notHives) {
      return -1;
    }
  }
}
