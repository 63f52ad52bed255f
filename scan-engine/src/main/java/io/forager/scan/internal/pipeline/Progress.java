package io.forager.scan.internal.pipeline;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes of files that a statement's scans have found, and how many of them they are past. */
public record Progress(AtomicLong found, AtomicLong done) {
  public Progress() {
    this(new AtomicLong(), new AtomicLong());
  }
}
