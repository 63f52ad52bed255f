package io.forager.scan.internal.format.parquet.write;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.FileEncoder;
import io.forager.scan.internal.format.WritableFormat;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.format.text.TextProperties;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.CompressionCodec;

/** Parquet with version 1 pages, which every release of Hive and Spark reads. */
public final class WritableParquet implements WritableFormat {
  /** If true, files name no zone, as Spark's do, and each reader shows their times in its own. */
  public static final String INSTANTS = "forager.parquet.instants";

  private static final long MEGABYTE = 1 << 20;
  private static final String BLOOM_FILTER = "parquet.bloom.filter.enabled";

  final WriteOptions options;
  final CompressionCodec codec;
  final long groupBytes;
  final long groupRows;
  final long pageBytes;
  final long pageRows;
  final long dictionaryBytes;

  /** INT96 has no statistics, but is the only timestamp that Hive before 4.0 reads. */
  final boolean int96;

  public WritableParquet(WriteOptions options) {
    this.options = options;
    codec =
        PageCompressor.codec(options.compression("snappy", "compression", "parquet.compression"));
    groupBytes = options.size("parquet.block.size", 128 * MEGABYTE);
    groupRows = options.size("parquet.block.row.count.limit", 1 << 20);
    pageBytes = options.size("parquet.page.size", MEGABYTE);
    pageRows = options.size("parquet.page.row.count.limit", 20_000);
    dictionaryBytes =
        options.properties().flag("parquet.enable.dictionary", true)
            ? options.size("parquet.dictionary.page.size", MEGABYTE)
            : 0;
    String timestamps = options.properties().get("parquet.timestamp.type", "int96");
    int96 = timestamps.equalsIgnoreCase("int96");
    if (!int96 && !timestamps.equalsIgnoreCase("micros")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "parquet.timestamp.type is int96 or micros, not " + timestamps);
    }
    // Checks the columns' types before any file is made.
    new FileSchema(this);
  }

  @Override
  public String extension() {
    return switch (codec) {
      case UNCOMPRESSED -> ".parquet";
      case GZIP -> ".gz.parquet";
      default -> "." + codec.name().toLowerCase(Locale.ROOT).replace("_", "") + ".parquet";
    };
  }

  @Override
  public FileEncoder open(OutputStream out, long bufferBytes) throws IOException {
    return new ParquetEncoder(this, out, Math.min(groupBytes, bufferBytes));
  }

  /** Whether a leaf has a bloom filter, by parquet-java's property or by Hive's. */
  boolean hasBloomFilter(List<String> path) {
    TextProperties properties = options.properties();
    String name = String.join(".", path);
    boolean listed =
        Arrays.stream(properties.get("parquet.bloom.filter.columns", "").split(","))
            .anyMatch(column -> column.strip().equalsIgnoreCase(name));
    return properties.flag(
        BLOOM_FILTER + "#" + name, listed || properties.flag(BLOOM_FILTER, false));
  }

  /** What tells Hive and Spark in which calendar and zone to read the file. */
  Map<String, String> calendarKeys() {
    Map<String, String> keys = new TreeMap<>(Map.ofEntries(WriteOptions.SPARK_CALENDAR));
    keys.put("writer.date.proleptic", "true");
    keys.put("writer.zone.conversion.legacy", Boolean.toString(int96));
    if (!options.sparkSource() && !options.properties().flag(INSTANTS, false)) {
      keys.put("writer.time.zone", options.zoneName());
    }
    if (int96) {
      // Hive reads INT96 in the hybrid calendar, whatever the file says.
      keys.put("org.apache.spark.legacyINT96", "");
      keys.put("org.apache.spark.timeZone", options.zoneName());
    }
    return keys;
  }
}
