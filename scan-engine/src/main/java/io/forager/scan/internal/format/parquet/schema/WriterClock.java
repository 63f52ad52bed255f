package io.forager.scan.internal.format.parquet.schema;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.time.HybridCalendar;
import io.forager.scan.internal.format.time.WallClock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * The calendar and zone of a file's dates and times, from what its writer says of itself.
 *
 * @param instants for INT64 timestamps that are adjusted to UTC
 * @param localTimes for the other INT64 timestamps
 */
record WriterClock(boolean hybridDates, WallClock int96, WallClock instants, WallClock localTimes) {
  private static final String SPARK = "org.apache.spark.";

  static WriterClock of(FileMetaData footer, ZoneId session) {
    Map<String, String> keys = new HashMap<>();
    if (footer.isSetKey_value_metadata()) {
      for (KeyValue pair : footer.key_value_metadata) {
        keys.put(pair.key, String.valueOf(pair.value));
      }
    }
    String sparkVersion = keys.get(SPARK + "version");
    if (sparkVersion != null) {
      // Forager's files speak to Spark and to Hive.
      return spark(sparkVersion, keys, zone(keys, "writer.time.zone", session));
    }
    String proleptic = keys.get("writer.date.proleptic");
    boolean hybrid =
        proleptic == null
            ? footer.schema.get(0).name.equals("hive_schema")
            : proleptic.equals("false");
    return hive(hybrid, keys, session);
  }

  private static WriterClock spark(String version, Map<String, String> keys, ZoneId session) {
    boolean before30 = version.matches("[0-2]\\..*");
    boolean hybrid = before30 || keys.containsKey(SPARK + "legacyDateTime");
    boolean hybridInt96 =
        before30 || version.startsWith("3.0.") || keys.containsKey(SPARK + "legacyINT96");
    WallClock modern = WallClock.in(session);
    WallClock legacy =
        hybrid || hybridInt96
            ? WallClock.legacy(zone(keys, SPARK + "timeZone", session), session)
            : modern;
    return new WriterClock(
        hybrid, hybridInt96 ? legacy : modern, hybrid ? legacy : modern, WallClock.UNCHANGED);
  }

  /** Also for writers that say nothing. */
  private static WriterClock hive(boolean hybrid, Map<String, String> keys, ZoneId session) {
    ZoneId zone = zone(keys, "writer.time.zone", session);
    if (!hybrid) {
      WallClock clock = WallClock.in(zone);
      return new WriterClock(false, clock, clock, WallClock.UNCHANGED);
    }
    // Hive began to name its zone when it moved from java.sql.Timestamp to java.time.
    boolean legacy =
        !keys.containsKey("writer.time.zone")
            || "true".equals(keys.get("writer.zone.conversion.legacy"));
    WallClock clock = legacy ? WallClock.legacy(zone, zone) : WallClock.hybridIn(zone);
    return new WriterClock(true, clock, clock, HybridCalendar::toProlepticMicros);
  }

  private static ZoneId zone(Map<String, String> keys, String key, ZoneId otherwise) {
    String name = keys.get(key);
    try {
      return name == null || name.isEmpty() ? otherwise : ZoneId.of(name, ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "this JVM does not know the writer's time zone " + name, e);
    }
  }
}
