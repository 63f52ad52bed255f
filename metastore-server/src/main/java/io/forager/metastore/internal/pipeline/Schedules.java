package io.forager.metastore.internal.pipeline;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.pipeline.Schedule;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Works out when a schedule next starts an update. */
final class Schedules {
  private static final int UNIX_FIELDS = 5;
  private static final int MAX_CRON_LENGTH = 500;
  private static final Duration LONGEST_PERIOD = Duration.ofDays(3660);

  private Schedules() {}

  /** The first time after another; 0 if there is none. Fails if the schedule makes no sense. */
  static long next(@Nullable Schedule schedule, long afterMillis) {
    if (schedule == null) {
      return 0;
    }
    String cron = schedule.cron();
    if (cron == null) {
      if (schedule.everySeconds() < 1 || schedule.everySeconds() > LONGEST_PERIOD.toSeconds()) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT, "A schedule's period is from one second to ten years");
      }
      return afterMillis + Duration.ofSeconds(schedule.everySeconds()).toMillis();
    }
    if (cron.length() > MAX_CRON_LENGTH) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "A cron expression has at most " + MAX_CRON_LENGTH + " characters");
    }
    try {
      CronType type =
          cron.strip().split("\\s+", -1).length == UNIX_FIELDS ? CronType.UNIX : CronType.QUARTZ;
      ZonedDateTime after =
          Instant.ofEpochMilli(afterMillis)
              .truncatedTo(ChronoUnit.SECONDS)
              .atZone(ZoneId.of(schedule.zone(), ZoneId.SHORT_IDS));
      return ExecutionTime.forCron(
              new CronParser(CronDefinitionBuilder.instanceDefinitionFor(type)).parse(cron))
          .nextExecution(after)
          .map(time -> time.toInstant().toEpochMilli())
          .orElse(0L);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "Cannot schedule by " + schedule + ": " + e.getMessage(), e);
    }
  }
}
