package io.forager.metastore.internal.model;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.Commits;
import org.jspecify.annotations.Nullable;

/**
 * A statement that writes files.
 *
 * @param tableId 0 while the table is yet to be made
 * @param eventId of its commit's first event; 0 until then
 */
public record StoredWrite(
    String id,
    long tableId,
    State state,
    long heartbeatMillis,
    long eventId,
    Target target,
    @Nullable CommitRecord commit) {
  /** A table has at most one write that is either {@code IN_TURN} or {@code COMMITTED}. */
  public enum State {
    STAGING,
    IN_TURN,
    COMMITTED,
    FINISHED
  }

  /**
   * What the write was begun for.
   *
   * @param madeFolder whether the metastore made the folder for a new table
   */
  public record Target(
      String principal,
      TableName table,
      String folder,
      Commits.@Nullable Creation creation,
      boolean madeFolder) {}
}
