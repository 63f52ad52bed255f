package io.forager.catalog.internal.commit;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.Location;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a write makes of a table's definition and its partitions. */
public final class Written {
  private static final String FILES = "numFiles";
  private static final String BYTES = "totalSize";
  private static final String ROWS = "numRows";
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";
  private static final Set<String> STATISTICS = Set.of(FILES, BYTES, ROWS, ACCURATE, "rawDataSize");
  private static final Pattern BY_NAME = Pattern.compile("Parquet|Orc|Avro|Json");

  private Written() {}

  /** A partitioned table only loses the totals that it had, which are now wrong. */
  public static Table table(Table table, List<FolderDelta> deltas) {
    if (table.partitionKeys().isEmpty()) {
      return deltas.isEmpty()
          ? table
          : table.withParameters(parameters(table.parameters(), deltas.get(0)));
    }
    return table.withParameters(withoutStatistics(table.parameters()));
  }

  /** A partition after a write in the table's layout; {@code old} is null if the write adds it. */
  public static Partition partition(Table table, @Nullable Partition old, FolderDelta delta) {
    if (old == null) {
      return Partition.of(table, delta.values())
          .withLocation(folder(table, null, delta.values()).toString())
          .withParameters(parameters(Map.of(), delta));
    }
    if (!delta.replaces() && delta.before().files() > 0 && !reads(table.layout(), old.layout())) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot add to partition %s of %s: its files have another format, buckets or columns than the table. Overwrite it"
              .formatted(PartitionNames.of(table, old.values()), table.name()));
    }
    return old.withLayout(table.layout()).withParameters(parameters(old.parameters(), delta));
  }

  /** The folder of a partition, which may be new, or without {@code values} of the table. */
  public static Location folder(Table table, @Nullable Partition old, List<String> values) {
    if (old != null && old.location() != null) {
      return Location.parse(old.location());
    }
    Location folder = Location.parse(Objects.requireNonNull(table.location()));
    return values.isEmpty() ? folder : folder.child(PartitionNames.of(table, values));
  }

  public static boolean isSameFormat(Layout left, Layout right) {
    return Objects.equals(left.format().serde(), right.format().serde())
        && Objects.equals(left.format().inputFormat(), right.format().inputFormat());
  }

  /** Whether files that were written in one layout read the same in another. */
  public static boolean reads(Layout reader, Layout writer) {
    if (!isSameFormat(reader, writer) || !reader.bucketing().equals(writer.bucketing())) {
      return false;
    }
    if (BY_NAME.matcher(String.valueOf(reader.format().serde())).find()) {
      return true;
    }
    return reader.format().serdeParameters().equals(writer.format().serdeParameters())
        && reader.columns().size() >= writer.columns().size();
  }

  /** Refuses a table whose files are not simply those in its folders. */
  public static void requireWritable(Table table) {
    String reason = null;
    if (table.location() == null || table.view() != null) {
      reason = "it is a view";
    } else if (Boolean.parseBoolean(table.parameters().get("transactional"))) {
      reason = "it is one of Hive's ACID tables";
    }
    if (reason != null) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Forager cannot write table " + table.name() + ": " + reason);
    }
  }

  private static Map<String, String> parameters(Map<String, String> old, FolderDelta delta) {
    FolderSize kept = delta.replaces() ? FolderSize.EMPTY : delta.before();
    long bytes = kept.bytes();
    long rows = kept.files() == 0 ? 0 : rowsOf(old, kept);
    for (NewFile file : delta.added()) {
      bytes += file.length();
      rows = rows < 0 || file.rows() < 0 ? -1 : rows + file.rows();
    }
    Map<String, String> parameters = withoutStatistics(old);
    parameters.remove("transient_lastDdlTime");
    parameters.put(FILES, Long.toString(kept.files() + delta.added().size()));
    parameters.put(BYTES, Long.toString(bytes));
    if (rows >= 0) {
      parameters.put(ROWS, Long.toString(rows));
      parameters.put(ACCURATE, "{\"BASIC_STATS\":\"true\"}");
    }
    return parameters;
  }

  /** The recorded count of rows, or -1 unless it is of just the files that are there. */
  private static long rowsOf(Map<String, String> parameters, FolderSize files) {
    String rows = parameters.getOrDefault(ROWS, "");
    return rows.matches("\\d{1,18}")
            && parameters.getOrDefault(ACCURATE, "").contains("BASIC_STATS")
            && Long.toString(files.files()).equals(parameters.get(FILES))
            && Long.toString(files.bytes()).equals(parameters.get(BYTES))
        ? Long.parseLong(rows)
        : -1;
  }

  /** Whether a parameter tells of the files, rather than of the definition. */
  public static boolean isStatistic(String parameter) {
    return STATISTICS.contains(parameter) || parameter.startsWith("spark.sql.statistics.");
  }

  private static Map<String, String> withoutStatistics(Map<String, String> parameters) {
    Map<String, String> kept = new HashMap<>(parameters);
    kept.keySet().removeIf(Written::isStatistic);
    return kept;
  }
}
