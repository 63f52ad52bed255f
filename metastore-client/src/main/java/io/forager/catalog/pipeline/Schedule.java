package io.forager.catalog.pipeline;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When the server starts a pipeline's updates.
 *
 * @param everySeconds 0 with a {@code cron}
 * @param cron in Quartz's six or seven fields, or in Unix's five
 * @param zone the one that {@code cron} is read in
 */
public record Schedule(long everySeconds, @Nullable String cron, String zone) {
  public static Schedule every(Duration period) {
    return new Schedule(period.toSeconds(), null, "UTC");
  }

  public static Schedule cron(String expression, String zone) {
    return new Schedule(0, expression, zone);
  }

  @Override
  public String toString() {
    return cron == null ? "every " + everySeconds + " s" : "cron '" + cron + "' in " + zone;
  }
}
