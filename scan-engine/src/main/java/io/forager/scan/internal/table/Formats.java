package io.forager.scan.internal.table;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStore;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which reader a table needs. Only known classes are accepted: a table format such as Iceberg keeps
 * deleted and uncommitted files in its folder, so reading that folder would give wrong rows.
 */
final class Formats {
  private static final List<String> TEXT_INPUTS =
      List.of(
          "TextInputFormat",
          "SequenceFileInputFormat",
          "DeprecatedLzoTextInputFormat",
          "CombineTextInputFormat");

  /** What the classes and properties of a kind of table that we refuse have in their names. */
  private static final Map<String, String> REFUSED =
      Map.of(
          "iceberg", "an Iceberg table",
          "delta", "a Delta Lake table",
          "hudi", "a Hudi table",
          "hoodie", "a Hudi table",
          "paimon", "a Paimon table",
          "rcfile", "an RCFile table",
          "symlink", "a table of symbolic links to files");

  private Formats() {}

  /** The format that a path query names. */
  static Format ofPath(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "parquet" -> Format.PARQUET;
      case "orc" -> Format.ORC;
      case "avro" -> Format.AVRO;
      case "csv" -> Format.SAVED_CSV;
      case "json" -> Format.SAVED_JSON;
      default ->
          throw new ForagerException(
              ErrorCode.UNSUPPORTED,
              "Forager cannot read the format " + name + ": only parquet, orc, avro, csv and json");
    };
  }

  /** The format that a file's extension names, before any codec's. */
  static Format ofName(FileEntry file) {
    List<String> parts = List.of(file.name().toLowerCase(Locale.ROOT).split("\\.", -1));
    for (int i = parts.size() - 1; i > 0; i--) {
      String name =
          parts.get(i).replaceFirst("^(jsonl|ndjson)$", "json").replaceFirst("^tsv$", "csv");
      if (name.matches("parquet|orc|avro|csv|json")) {
        return ofPath(name);
      }
    }
    throw new ForagerException(
        ErrorCode.INVALID_ARGUMENT,
        "The name of " + file.path() + " does not tell its format; add format => '...'");
  }

  /** The format of a Spark data-source table. */
  static Format ofProvider(Table table, String provider) {
    String name = provider.toLowerCase(Locale.ROOT);
    if (name.startsWith("org.apache.spark.sql.") || name.startsWith("com.databricks.spark.")) {
      name = name.replaceAll(".*\\.(parquet|orc|avro|csv|json|text)(\\..*)?", "$1");
    }
    return switch (name) {
      case "parquet" -> Format.PARQUET;
      case "orc" -> Format.ORC;
      case "avro" -> Format.AVRO;
      case "csv" -> Format.SPARK_CSV;
      case "json" -> Format.SPARK_JSON;
      case "text" -> Format.SPARK_TEXT;
      default -> throw refusal(table, "its Spark data source is " + provider, provider);
    };
  }

  /** The format of a Hive table's own folder, or of one of its partitions. */
  static Format ofSerde(Table table, StorageFormat storage) {
    String serde = storage.serde();
    String input = storage.inputFormat();
    Format format =
        switch (simpleName(serde)) {
          case "ParquetHiveSerDe" -> Format.PARQUET;
          case "OrcSerde" -> Format.ORC;
          case "AvroSerDe" -> Format.AVRO;
          case "LazySimpleSerDe", "MetadataTypedColumnsetSerDe" -> Format.DELIMITED;
          case "MultiDelimitSerDe" -> Format.MULTI_DELIMITED;
          case "OpenCSVSerde", "CSVSerde" -> Format.OPEN_CSV;
          case "JsonSerDe" ->
              String.valueOf(serde).startsWith("org.openx.") ? Format.OPENX_JSON : Format.HIVE_JSON;
          default -> throw refusal(table, "it has no reader for SerDe " + serde, serde, input);
        };
    List<String> inputs =
        switch (format) {
          case PARQUET -> List.of("MapredParquetInputFormat", "DeprecatedParquetInputFormat");
          case ORC -> List.of("OrcInputFormat");
          case AVRO -> List.of("AvroContainerInputFormat");
          default -> TEXT_INPUTS;
        };
    if (input != null && !input.isEmpty() && !inputs.contains(simpleName(input))) {
      throw refusal(
          table, "it has no reader for input format " + input + " with SerDe " + serde, input);
    }
    return format;
  }

  /** Refuses a table whose properties hand it to another system, whatever its SerDe says. */
  static void requirePlainFiles(Table table) {
    Map<String, String> parameters = table.parameters();
    String handler = parameters.get("storage_handler");
    if (handler != null && !handler.isBlank()) {
      throw refusal(table, "it belongs to the storage handler " + handler, handler);
    }
    String type = parameters.get("table_type");
    if (type != null && REFUSED.containsKey(type.toLowerCase(Locale.ROOT))) {
      throw refusal(table, "its table_type is " + type, type);
    }
    String connector = parameters.get("flink.connector");
    if (connector != null && !connector.equals("hive")) {
      throw refusal(table, "it belongs to the Flink connector " + connector, connector);
    }
  }

  /** Refuses a folder that holds the log of a table format, among whose files some are dead. */
  static void requirePlainFolder(FileStore store, String location) {
    for (String log : List.of("_delta_log", ".hoodie")) {
      try {
        if (store.exists(location + (location.endsWith("/") ? "" : "/") + log)) {
          throw new ForagerException(
              ErrorCode.UNSUPPORTED,
              "Forager cannot read %s: it holds %s, so it is %s"
                  .formatted(location, log, kindOf(Stream.of(log))));
        }
      } catch (IOException e) {
        throw DataFiles.unreadable(location, e);
      }
    }
  }

  static ForagerException refusal(Table table, String reason, @Nullable String... names) {
    String kind = kindOf(Stream.of(names).filter(Objects::nonNull));
    return new ForagerException(
        ErrorCode.UNSUPPORTED,
        "Forager cannot read table %s: %s"
            .formatted(
                table.name(), kind == null ? reason : "it is " + kind + " (" + reason + ")"));
  }

  private static @Nullable String kindOf(Stream<String> names) {
    return names
        .map(name -> name.toLowerCase(Locale.ROOT))
        .flatMap(name -> REFUSED.keySet().stream().filter(name::contains))
        .sorted()
        .findFirst()
        .map(REFUSED::get)
        .orElse(null);
  }

  private static String simpleName(@Nullable String className) {
    return className == null ? "" : className.substring(className.lastIndexOf('.') + 1).strip();
  }
}
