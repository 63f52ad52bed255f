package io.forager.scan.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.scan.internal.format.FileInput;
import io.forager.scan.internal.format.avro.AvroFormat;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStore;
import io.forager.scan.internal.storage.OpenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A table's true columns, folder and formats. For Spark's data sources and for Avro these stand in
 * properties, and what the metastore lists may be a placeholder.
 */
final class TableDefinition {
  private static final int MAX_SCHEMA_BYTES = 16 << 20;

  final Table table;
  final List<Field> dataColumns;
  final List<Field> partitionColumns;

  /** Null unless it is a Spark data source. */
  private final @Nullable String provider;

  private final @Nullable String avroSchema;

  /** The {@code guard} is asked before a schema file is read. */
  TableDefinition(Table table, FileStore store, Consumer<String> guard) {
    this.table = table;
    Formats.requirePlainFiles(table);
    String named = table.parameters().getOrDefault("spark.sql.sources.provider", "hive");
    provider = named.equalsIgnoreCase("hive") || table.view() != null ? null : named;
    avroSchema = provider == null ? findAvroSchema(store, guard) : null;
    try {
      List<Field> recorded = provider == null ? List.of() : SparkSchema.columns(table);
      List<Field> keys = new ArrayList<>(fields(table.partitionKeys()));
      if (provider != null && keys.isEmpty()) {
        List<String> names = SparkSchema.partitionColumns(table);
        recorded.stream().filter(field -> names.contains(field.name())).forEach(keys::add);
      }
      // Hive lower-cases a partition key, and may have had to widen its type.
      keys.replaceAll(
          key ->
              Field.indexOf(recorded, key.name()) < 0
                  ? key
                  : recorded.get(Field.indexOf(recorded, key.name())));
      partitionColumns = List.copyOf(keys);
      dataColumns =
          (recorded.isEmpty() ? hiveColumns() : recorded)
              .stream().filter(field -> Field.indexOf(keys, field.name()) < 0).toList();
    } catch (ForagerException e) {
      throw new ForagerException(
          e.code(), "Forager cannot read table " + table.name() + ": " + e.getMessage(), e);
    }
  }

  @Nullable String location() {
    String path = new TextProperties(table.layout().format().serdeParameters()).find("path");
    return provider != null && path != null ? path : table.location();
  }

  /** Whether the partitions are whichever folders exist, as in tables of Spark before 2.1. */
  boolean discoversPartitions() {
    return provider != null
        && !partitionColumns.isEmpty()
        && (table.partitionKeys().isEmpty()
            || "filesystem"
                .equalsIgnoreCase(table.parameters().get("spark.sql.partitionProvider")));
  }

  boolean isSparkSource() {
    return provider != null;
  }

  boolean isTransactional() {
    return Boolean.parseBoolean(table.parameters().get("transactional"));
  }

  boolean isInsertOnly() {
    return "insert_only".equalsIgnoreCase(table.parameters().get("transactional_properties"));
  }

  /** How to read the table's own folder, or a partition, that has this layout. */
  FileLayout layout(Layout layout) {
    if (provider != null) {
      Format format = Formats.ofProvider(table, provider);
      return selfDescribing(format)
          ? new FileLayout(format, List.of(), Map.of())
          : new FileLayout(
              format, dataColumns, Map.copyOf(table.layout().format().serdeParameters()));
    }
    Format format = Formats.ofSerde(table, layout.format());
    if (isTransactional() && !isInsertOnly() && format != Format.ORC) {
      throw Formats.refusal(table, "it is transactional, and neither ORC nor insert-only");
    }
    Map<String, String> properties = properties(layout.format());
    if (selfDescribing(format)) {
      String byIndex =
          format == Format.ORC ? "orc.force.positional.evolution" : "parquet.column.index.access";
      Map<String, String> needed = new HashMap<>();
      if (format == Format.AVRO && avroSchema != null) {
        needed.put(AvroFormat.SCHEMA_LITERAL, avroSchema);
      } else if (Boolean.parseBoolean(properties.get(byIndex))) {
        needed.put(UnnamedColumns.PROPERTY, "true");
      }
      return new FileLayout(format, List.of(), needed);
    }
    properties.put(
        TextProperties.INPUT_FORMAT, Objects.toString(layout.format().inputFormat(), ""));
    List<Field> columns =
        new ArrayList<>(layout.columns().isEmpty() ? dataColumns : fields(layout.columns()));
    for (int i = 0; format.isPositional() && i < columns.size(); i++) {
      columns.set(
          i,
          new Field(
              i < dataColumns.size() ? dataColumns.get(i).name() : "", columns.get(i).type()));
    }
    return new FileLayout(format, columns, properties);
  }

  private static boolean selfDescribing(Format format) {
    return format == Format.PARQUET || format == Format.ORC || format == Format.AVRO;
  }

  /** As in Hive, a table's properties override its SerDe's, and a partition's SerDe both. */
  Map<String, String> properties(StorageFormat storage) {
    Map<String, String> properties = new HashMap<>(storage.serdeParameters());
    properties.putAll(table.parameters());
    if (!storage.equals(table.layout().format())) {
      properties.putAll(storage.serdeParameters());
    }
    return properties;
  }

  private List<Field> hiveColumns() {
    if (avroSchema != null) {
      return AvroFormat.columns(avroSchema).stream()
          .map(field -> new Field(field.name().toLowerCase(Locale.ROOT), field.type()))
          .toList();
    }
    List<Column> listed = table.layout().columns();
    if (provider != null && (listed.isEmpty() || listed.get(0).name().equals("col"))) {
      Formats.ofProvider(table, provider);
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Spark recorded no schema for it; query its folder by path");
    }
    return fields(listed);
  }

  private @Nullable String findAvroSchema(FileStore store, Consumer<String> guard) {
    if (!String.valueOf(table.layout().format().serde()).endsWith(".AvroSerDe")) {
      return null;
    }
    Map<String, String> properties = properties(table.layout().format());
    properties.values().removeIf(value -> value.isBlank() || value.equals("none"));
    String url = properties.get("avro.schema.url");
    if (properties.containsKey(AvroFormat.SCHEMA_LITERAL) || url == null) {
      return properties.get(AvroFormat.SCHEMA_LITERAL);
    }
    if (url.matches("(?i)(https?|ftp):.*")) {
      throw Formats.refusal(table, "its avro.schema.url is not a file: " + url);
    }
    guard.accept(url);
    try {
      List<FileEntry> found = store.list(url);
      if (found.size() != 1 || found.get(0).length() > MAX_SCHEMA_BYTES) {
        throw new IOException("an Avro schema must be one file of at most 16 MB");
      }
      try (OpenFile file = store.open(found.get(0))) {
        return new String(new FileInput(file, 0).readAllBytes(), UTF_8);
      }
    } catch (IOException e) {
      throw DataFiles.unreadable(url, e);
    }
  }

  private static List<Field> fields(List<Column> columns) {
    return columns.stream().map(column -> new Field(column.name(), column.type())).toList();
  }
}
