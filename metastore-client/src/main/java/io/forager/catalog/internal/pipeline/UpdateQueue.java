package io.forager.catalog.internal.pipeline;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Hands each queued update to exactly one runner. It lends other principals' privileges, so only
 * the process that holds a home can reach it: it is no service, and never travels.
 */
public interface UpdateQueue {
  /** A catalog in the process that holds its home. */
  interface Source {
    UpdateQueue updateQueue();
  }

  /** Says whether a runner here takes every update, and is to be woken for each new one. */
  void setResident(@Nullable Runnable wake);

  boolean hasResident();

  /**
   * Fails the updates whose runner has died, and if a runner resides here queues those that are
   * due.
   */
  void tidy();

  /** Takes that update, or else the oldest that is queued. Empty if another runner was first. */
  Optional<UpdateLease> claim(@Nullable String updateId);
}
