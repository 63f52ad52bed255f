package io.forager.scan.internal.function;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.DateTimeText;
import io.forager.scan.internal.vector.Values;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** Converts between the wall-clock microseconds of a TIMESTAMP and microseconds since 1970 UTC. */
final class Zones {
  private Zones() {}

  /** A time that the clocks skipped moves later; of a repeated one, the earlier is meant. */
  static long toInstant(long wallClock, ZoneId zone) {
    ZoneOffset offset =
        zone.getRules().isFixedOffset()
            ? zone.getRules().getOffset(Instant.EPOCH)
            : zone.getRules().getOffset(Values.dateTime(wallClock));
    return Math.subtractExact(wallClock, offset.getTotalSeconds() * Values.MICROS_PER_SECOND);
  }

  static long toWallClock(long instant, ZoneId zone) {
    ZoneOffset offset =
        zone.getRules()
            .getOffset(Instant.ofEpochSecond(Math.floorDiv(instant, Values.MICROS_PER_SECOND)));
    return Math.addExact(instant, offset.getTotalSeconds() * Values.MICROS_PER_SECOND);
  }

  /** The zone that an argument names. */
  static ZoneId of(Row row, int argument) {
    try {
      return row.derive(argument, ZoneId.class, DateTimeText::zone);
    } catch (DateTimeException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "'" + row.getString(argument) + "' is no time zone", e);
    }
  }

  /** The time itself or, if clocks in the zone skip it, what they show instead. */
  static long existing(long wallClock, ZoneId zone) {
    return toWallClock(toInstant(wallClock, zone), zone);
  }
}
