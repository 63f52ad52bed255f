package io.forager.metastore.internal.operations;

import io.forager.catalog.internal.Settings;
import java.time.Duration;

/** How long leases last, and how long the past is kept. */
public final class Periods {
  public static final String LEASE = "forager.write.lease";
  public static final String RETENTION = "forager.retention";

  private static final Duration DEFAULT_LEASE = Duration.ofSeconds(15);
  private static final Duration DEFAULT_RETENTION = Duration.ofDays(7);

  private Periods() {}

  public static long leaseMillis(Settings settings) {
    return settings.duration(LEASE).orElse(DEFAULT_LEASE).toMillis();
  }

  public static long retentionMillis(Settings settings) {
    return settings.duration(RETENTION).orElse(DEFAULT_RETENTION).toMillis();
  }
}
