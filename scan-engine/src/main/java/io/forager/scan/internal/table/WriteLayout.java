package io.forager.scan.internal.table;

import io.forager.catalog.Bucketing;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.Location;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.TextProperties;
import io.forager.scan.internal.plan.SortKey;
import io.forager.scan.internal.prune.BucketHash;
import io.forager.scan.internal.storage.FileStore;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a table's new files must be made. A table that plain files would leave wrong has none.
 *
 * @param reading how the files are read back
 * @param order of the rows in each bucket
 * @param fileBytes the size at which a file that is no bucket ends
 */
public record WriteLayout(
    List<Field> dataColumns,
    List<Field> partitionColumns,
    WritableFormat format,
    FileLayout reading,
    @Nullable Buckets buckets,
    boolean sparkSource,
    List<SortKey> order,
    long fileBytes) {

  private static final String FILE_SIZE = "forager.file.size";
  private static final long DEFAULT_FILE_BYTES = 256L << 20;

  /** The {@code guard} is asked before a schema file is read. */
  public static WriteLayout of(Table table, FileStore store, Consumer<String> guard, ZoneId zone) {
    Written.requireWritable(table);
    try {
      return of(new TableDefinition(table, store, guard), store, zone);
    } catch (ForagerException e) {
      String reason = e.getMessage().replaceFirst("^Forager cannot read (table )?\\S+ ", "");
      throw new ForagerException(
          e.code(), "Forager cannot write table " + table.name() + ": " + reason, e);
    }
  }

  /** For files that belong to no table. */
  public static WriteLayout ofFiles(Table description, FileStore store, ZoneId zone) {
    return of(
        new TableDefinition(
            description,
            store,
            url -> {
              throw refusal("a folder takes no avro.schema.url");
            }),
        store,
        zone);
  }

  /** The data columns, then the partition columns. */
  public List<Field> columns() {
    return Stream.concat(dataColumns.stream(), partitionColumns.stream()).toList();
  }

  private static WriteLayout of(TableDefinition definition, FileStore store, ZoneId zone) {
    Table table = definition.table;
    FileLayout read = definition.layout(table.layout());
    requirePlain(definition);
    if (read.format() == Format.PARQUET) {
      Formats.requirePlainFolder(store, Objects.requireNonNull(table.location()));
    }
    Map<String, String> properties = definition.properties(table.layout().format());
    properties.keySet().removeIf(key -> key.startsWith("avro.schema."));
    properties.putAll(read.properties());
    if (definition.isSparkSource()) {
      // Spark's readers go by the options alone, and the SerDe is a placeholder.
      properties.putAll(table.layout().format().serdeParameters());
    }
    Set<String> zoneless =
        definition.isSparkSource() ? SparkSchema.zonelessColumns(table) : Set.of();
    if (!zoneless.isEmpty() && (read.format() == Format.ORC || read.format() == Format.AVRO)) {
      throw refusal("TIMESTAMP_NTZ is not written to Spark's " + read.format() + " source");
    }
    List<Field> columns = definition.dataColumns;
    WriteOptions options =
        new WriteOptions(
            columns, zone, new TextProperties(properties), definition.isSparkSource(), zoneless);
    Bucketing bucketing = Buckets.declaration(table);
    boolean bucketed = bucketing.count() > 0 && !bucketing.columns().isEmpty();
    return new WriteLayout(
        columns,
        definition.partitionColumns,
        read.format().writable(options),
        read,
        bucketed ? buckets(definition, bucketing) : null,
        definition.isSparkSource(),
        bucketing.sortedBy().stream()
            .map(by -> new SortKey(position(columns, by.name()), !by.ascending(), by.ascending()))
            .toList(),
        options.size(FILE_SIZE, DEFAULT_FILE_BYTES));
  }

  private static void requirePlain(TableDefinition definition) {
    Table table = definition.table;
    if (table.layout().details().storedAsSubDirectories()) {
      throw refusal("it keeps skewed values in folders of their own");
    }
    if (definition.partitionColumns.size() != table.partitionKeys().size()) {
      throw refusal("Spark keeps its partitions out of the metastore");
    }
    String folder = Objects.requireNonNull(definition.location());
    if (!Location.parse(folder)
        .path()
        .equals(Location.parse(Objects.requireNonNull(table.location())).path())) {
      throw refusal("Spark keeps its files in " + folder + ", which is not the table's location");
    }
    if (String.valueOf(table.layout().format().inputFormat()).contains("Lzo")) {
      throw refusal("its input format reads only indexed LZO files");
    }
    if (table.layout().columns().stream()
        .anyMatch(column -> column.typeName().contains("local time zone"))) {
      throw refusal("it has a TIMESTAMP WITH LOCAL TIME ZONE");
    }
    if (definition.properties(table.layout().format()).keySet().stream()
        .anyMatch(key -> key.equals("orc.encrypt") || key.startsWith("parquet.encryption."))) {
      throw refusal("its files are to be encrypted");
    }
  }

  private static Buckets buckets(TableDefinition definition, Bucketing bucketing) {
    List<Integer> positions =
        bucketing.columns().stream().map(name -> position(definition.dataColumns, name)).toList();
    List<Field> fields = positions.stream().map(definition.dataColumns::get).toList();
    BucketHash hash = BucketHash.ofHive(definition.table);
    for (Field field : fields) {
      if (!definition.isSparkSource() && !hash.isDefinedFor(field.type())) {
        throw refusal(
            "Hive has no dependable bucket hash of column "
                + field.name()
                + ", of type "
                + field.type());
      }
    }
    return new Buckets(bucketing.count(), positions, fields, hash);
  }

  private static int position(List<Field> columns, String name) {
    int position = Field.indexOf(columns, name);
    if (position < 0) {
      throw refusal("it is bucketed or sorted by " + name + ", which is none of its columns");
    }
    return position;
  }

  private static ForagerException refusal(String reason) {
    return new ForagerException(ErrorCode.UNSUPPORTED, reason);
  }
}
