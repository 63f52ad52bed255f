package io.forager.scan.internal.format.time;

import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.vector.Values;
import java.time.LocalDate;

/** Finds what a file must store so that a reader shows a given date or wall-clock time. */
public final class StoredTimes {
  /** Farther than any one change of a clock's offset reaches. */
  private static final long NEARBY = 2 * Values.MICROS_PER_DAY;

  private static final int DAYS_DROPPED_IN_1582 = 10;

  private StoredTimes() {}

  /** As in Spark, a time that the clocks skipped moves later, and a repeated one is the earlier. */
  public static long micros(WallClock reader, long shown) {
    if (reader == WallClock.UNCHANGED) {
      return shown;
    }
    long guess = shown - offset(reader, shown);
    long early = shown - offset(reader, guess - NEARBY);
    long late = shown - offset(reader, guess + NEARBY);
    // A day apart, the early one is a 29 February that only the Julian calendar has.
    boolean lateWins = late - early >= Values.MICROS_PER_DAY || reader.convert(early) != shown;
    return early != late && lateWins && reader.convert(late) == shown ? late : early;
  }

  /** Whether the reader shows this time for two stored values, since its clocks were put back. */
  public static boolean isRepeated(WallClock reader, long shown) {
    long early = shown - offset(reader, shown - NEARBY);
    long late = shown - offset(reader, shown + NEARBY);
    return early != late && reader.convert(early) == shown && reader.convert(late) == shown;
  }

  /** For a reader that counts in the hybrid calendar. */
  public static long hybridMicros(WallClock reader, long shown) {
    long day = Math.floorDiv(shown, Values.MICROS_PER_DAY);
    requireHybrid(day);
    // The ten days that the calendars are apart in 1582 would put the first guess on the wrong
    // side.
    long shift = (hybridDay((int) day) - day) * Values.MICROS_PER_DAY;
    return micros(stored -> reader.convert(stored + shift), shown) + shift;
  }

  /** The inverse of {@link HybridCalendar#toProlepticDay}. */
  public static int hybridDay(int day) {
    if (day >= HybridCalendar.FIRST_GREGORIAN_DAY) {
      return day;
    }
    requireHybrid(day);
    int stored = day + day - HybridCalendar.toProlepticDay(day);
    while (HybridCalendar.toProlepticDay(stored) > day) {
      stored--;
    }
    while (HybridCalendar.toProlepticDay(stored + 1) <= day) {
      stored++;
    }
    return stored;
  }

  private static void requireHybrid(long day) {
    if (day < HybridCalendar.FIRST_GREGORIAN_DAY
        && day >= HybridCalendar.FIRST_GREGORIAN_DAY - DAYS_DROPPED_IN_1582) {
      throw WriteOptions.unfit(
          "the calendar in which Hive reads this format has no " + LocalDate.ofEpochDay(day));
    }
  }

  private static long offset(WallClock reader, long stored) {
    return reader.convert(stored) - stored;
  }
}
