package io.forager.catalog.internal.commit;

import io.forager.catalog.Constraint;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.service.Reads;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The metastore's part in a write: begin, stage files, take the table's turn, commit, move the
 * files, finish. See docs/commits.md.
 */
public interface Commits {
  /**
   * A write that has begun.
   *
   * @param table as it is stored, or will be
   * @param leaseMillis how long the writer may go without a heartbeat
   */
  record Begun(String id, Table table, long leaseMillis) {}

  /**
   * A table to make as the write commits.
   *
   * @param replaces whether it takes the place of a table of its name
   */
  record Creation(Table table, List<Constraint> constraints, boolean replaces) {}

  /**
   * The right to commit next, with what the commit must be planned from.
   *
   * @param table null if the write makes it in a folder that holds no table
   * @param partitions those asked for that exist
   */
  record Turn(long version, @Nullable Table table, List<Partition> partitions) {}

  /**
   * The answer to a writer that asks for the turn; with neither part, it must ask again.
   *
   * @param abandoned a dead writer's commit, to complete and finish first
   */
  record TurnReply(@Nullable Turn turn, @Nullable CommitRecord abandoned) {}

  /**
   * What a write changes.
   *
   * @param operation its name in the table's history
   * @param checkpoints the positions of streams, by name
   */
  record Changes(String operation, List<FolderDelta> folders, Map<String, String> checkpoints) {}

  Begun begin(TableName table);

  Begun beginNew(Creation creation);

  void heartbeat(String id);

  /** Null {@code partitions} asks for all of them; otherwise they are names. */
  TurnReply takeTurn(String id, @Nullable List<String> partitions);

  /** Returns null, and changes nothing, if the turn was lost or the table has changed since. */
  @Nullable CommitRecord commit(String id, long version, Changes changes);

  /** Says that a commit's files are in place. */
  void finish(String id);

  /** Ends a write, unless it has committed: then returns its record. */
  @Nullable CommitRecord abort(String id);

  /** The position last committed under a name, or null. */
  @Reads
  @Nullable String checkpoint(TableName table, String name);

  /** The qualified spelling of a folder, which must overlap no table, nor the warehouse or home. */
  @Reads
  String outputFolder(String location);

  /** The same for an export, which may not lie in the warehouse either: a table may come there. */
  @Reads
  String exportFolder(String location);
}
