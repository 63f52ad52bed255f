package io.forager.scan.internal.plan;

import java.util.concurrent.atomic.LongAdder;

/**
 * The rows that a step gave, and the time spent in it and in the steps below it.
 *
 * @param skipping counted only for a scan
 */
public record Meter(LongAdder rows, LongAdder nanos, Skipping skipping) {
  public Meter() {
    this(new LongAdder(), new LongAdder(), new Skipping());
  }
}
