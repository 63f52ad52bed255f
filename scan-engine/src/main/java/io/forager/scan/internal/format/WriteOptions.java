package io.forager.scan.internal.format;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.text.TextProperties;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TimeZone;

/**
 * What a format needs to know of the table that it writes for.
 *
 * @param zone in which a wall-clock TIMESTAMP becomes an instant
 * @param properties the SerDe's and the table's properties, or a Spark table's options
 * @param sparkSource whether Spark's own reader defines the format, and not a SerDe of Hive's
 * @param zonelessColumns those whose timestamps Spark declares as TIMESTAMP_NTZ
 */
public record WriteOptions(
    List<Field> columns,
    ZoneId zone,
    TextProperties properties,
    boolean sparkSource,
    Set<String> zonelessColumns) {

  /** Spark takes old dates as proleptic only in a file that names a version from this one on. */
  public static final Map.Entry<String, String> SPARK_CALENDAR =
      Map.entry("org.apache.spark.version", "3.2.0");

  public WriteOptions(List<Field> columns, ZoneId zone, Map<String, String> properties) {
    this(columns, zone, new TextProperties(properties), false, Set.of());
  }

  /** The codec that the first of these properties names, in lower case; {@code none} for none. */
  public String compression(String fallback, String... keys) {
    String name = Objects.requireNonNullElse(properties.find(keys), fallback);
    String codec = name.strip().toLowerCase(Locale.ROOT);
    return codec.equals("uncompressed") ? "none" : codec;
  }

  /** A property that is a positive number. */
  public long size(String key, long fallback) {
    String value = properties.get(key, Long.toString(fallback)).strip();
    if (!value.matches("[1-9]\\d{0,17}")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          key + " must be a positive whole number, not '" + value + "'");
    }
    return Long.parseLong(value);
  }

  /** The zone by a name that {@link TimeZone} knows too. */
  public String zoneName() {
    return TimeZone.getTimeZone(zone).getID();
  }

  public static ForagerException unknownCompression(String name, String known) {
    return new ForagerException(
        ErrorCode.UNSUPPORTED, "The compression " + name + " cannot be written, only " + known);
  }

  /** For a value that would read back as another. */
  public static ForagerException unfit(String reason) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, reason);
  }

  public static ForagerException inColumn(Field column, ForagerException failure) {
    return new ForagerException(
        failure.code(), "Column " + column.name() + ": " + failure.getMessage(), failure);
  }

  public static ForagerException unsupportedType(String format, DataType type) {
    return new ForagerException(
        ErrorCode.UNSUPPORTED, format + " cannot hold a value of type " + type);
  }
}
