package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import io.forager.catalog.Table;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.store.Transaction;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The statistics that Hive keeps among the parameters of a table or partition. */
final class BasicStatistics {
  private static final String FILES = "numFiles";
  private static final String BYTES = "totalSize";
  private static final String OPT_OUT = "DO_NOT_UPDATE_STATS";
  private static final String ACCURATE = "COLUMN_STATS_ACCURATE";
  private static final String BASIC = "BASIC_STATS";
  private static final String COLUMNS = "COLUMN_STATS";

  private BasicStatistics() {}

  /**
   * Whether the metastore counts this table's files, as Hive's does. Spark plans joins by their
   * size.
   */
  static boolean areGathered(Transaction transaction, Table table) {
    return table.location() != null
        && !transaction.caller().importing()
        && !Rules.isTrue(table, OPT_OUT)
        && transaction
            .settings()
            .get("metastore.stats.autogather", "hive.stats.autogather")
            .map(Boolean::parseBoolean)
            .orElse(true);
  }

  /** Parameters less Hive's and Spark's figures. */
  static Map<String, String> without(Map<String, String> parameters) {
    Map<String, String> rest = new HashMap<>(parameters);
    rest.keySet()
        .removeAll(
            Set.of(
                FILES,
                BYTES,
                ACCURATE,
                "numRows",
                "rawDataSize",
                "numPartitions",
                "numFilesErasureCoded"));
    rest.keySet().removeIf(name -> name.startsWith("spark.sql.statistics."));
    return rest;
  }

  static boolean arePresent(Map<String, String> parameters) {
    return parameters.containsKey(FILES) && parameters.containsKey(BYTES);
  }

  static boolean areSame(Map<String, String> left, Map<String, String> right) {
    return arePresent(left)
        && Objects.equals(left.get(FILES), right.get(FILES))
        && Objects.equals(left.get(BYTES), right.get(BYTES));
  }

  /**
   * An unpartitioned table with its folder's size if {@code wanted}, and without the parameter that
   * opts out.
   */
  static Table gather(Transaction transaction, Table table, boolean wanted) {
    Map<String, String> parameters = new HashMap<>(table.parameters());
    if (wanted && table.partitionKeys().isEmpty() && areGathered(transaction, table)) {
      Location folder = Location.parse(requireNonNull(table.location()));
      parameters =
          new HashMap<>(
              withSize(parameters, transaction.folders().measure(List.of(folder)).get(folder)));
    }
    parameters.remove(OPT_OUT);
    return table.withParameters(Map.copyOf(parameters));
  }

  /** Gives the partitions that {@code wanted} selects the sizes of their folders. */
  static List<StoredPartition> gather(
      Transaction transaction,
      Table table,
      List<StoredPartition> partitions,
      Predicate<StoredPartition> wanted) {
    if (!areGathered(transaction, table)) {
      return partitions;
    }
    Map<Long, Location> folders = new HashMap<>();
    partitions.stream()
        .filter(wanted)
        .forEach(
            partition ->
                folders.put(partition.id(), Location.parse(requireNonNull(partition.location()))));
    Map<Location, FolderSize> sizes = transaction.folders().measure(folders.values());
    return partitions.stream()
        .map(
            partition ->
                folders.containsKey(partition.id())
                    ? partition.withParameters(
                        withSize(partition.parameters(), sizes.get(folders.get(partition.id()))))
                    : partition)
        .toList();
  }

  /** A folder that could not be measured leaves the parameters as they are. */
  private static Map<String, String> withSize(
      Map<String, String> parameters, @Nullable FolderSize size) {
    Map<String, String> changed = new HashMap<>(parameters);
    if (size != null) {
      changed.put(FILES, Long.toString(size.files()));
      changed.put(BYTES, Long.toString(size.bytes()));
    }
    return Map.copyOf(changed);
  }

  static Map<String, String> ofEmptyFolder(Map<String, String> parameters) {
    Map<String, String> changed = new HashMap<>(parameters);
    List.of(FILES, BYTES, "numRows", "rawDataSize").forEach(name -> changed.put(name, "0"));
    changed.put(ACCURATE, "{\"" + BASIC + "\":\"true\"}");
    changed.remove(Rules.DDL_TIME);
    return changed;
  }

  /** Marks the statistics of these columns as current, or not. */
  static Map<String, String> markColumns(
      Map<String, String> parameters, Collection<String> columns, boolean current) {
    JsonObject state = accuracy(parameters.getOrDefault(ACCURATE, "{}"));
    Set<String> marked =
        new TreeSet<>(state.remove(COLUMNS) instanceof JsonObject old ? old.keySet() : Set.of());
    if (!(current ? marked.addAll(columns) : marked.removeAll(columns))) {
      return parameters;
    }
    if (!marked.isEmpty()) {
      JsonObject marks = new JsonObject();
      marked.forEach(column -> marks.addProperty(column, "true"));
      state.add(COLUMNS, marks);
    }
    Map<String, String> changed = new HashMap<>(parameters);
    changed.put(ACCURATE, state.toString());
    return Map.copyOf(changed);
  }

  /** Hive 1 kept a bare {@code true} or {@code false} here. */
  private static JsonObject accuracy(String text) {
    try {
      JsonElement parsed =
          JsonParser.parseString(
              text.equalsIgnoreCase("true") ? "{\"" + BASIC + "\":\"true\"}" : text);
      return parsed instanceof JsonObject state ? state : new JsonObject();
    } catch (JsonParseException notHives) {
      return new JsonObject();
    }
  }
}
