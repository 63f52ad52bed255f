package io.forager.scan.internal.format.avro;

import io.forager.scan.internal.format.time.HybridCalendar;
import io.forager.scan.internal.format.time.WallClock;
import java.time.ZoneId;
import java.util.Map;

/** The calendar and the zone of a file's dates and instants, by what Hive or Spark noted in it. */
record AvroTimes(boolean hybrid, WallClock clock) {
  static AvroTimes of(Map<String, String> metadata, ZoneId session) {
    String spark = metadata.get("org.apache.spark.version");
    if (spark != null) {
      boolean legacy =
          spark.matches("[012]\\..*") || metadata.containsKey("org.apache.spark.legacyDateTime");
      ZoneId writer = zone(metadata, "org.apache.spark.timeZone", session);
      return new AvroTimes(
          legacy, legacy ? WallClock.legacy(writer, session) : WallClock.in(session));
    }
    ZoneId zone = zone(metadata, "writer.time.zone", session);
    boolean hybrid = "false".equals(metadata.get("writer.proleptic"));
    if (hybrid && "true".equals(metadata.get("writer.zone.conversion.legacy"))) {
      return new AvroTimes(true, WallClock.legacy(zone, zone));
    }
    return new AvroTimes(hybrid, hybrid ? WallClock.hybridIn(zone) : WallClock.in(zone));
  }

  int day(int stored) {
    return hybrid ? HybridCalendar.toProlepticDay(stored) : stored;
  }

  private static ZoneId zone(Map<String, String> metadata, String key, ZoneId fallback) {
    String name = metadata.get(key);
    return name == null ? fallback : ZoneId.of(name, ZoneId.SHORT_IDS);
  }
}
