package io.forager.catalog.internal.commit;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.PendingMoves;
import io.forager.catalog.internal.service.Reads;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a reader asks before and after it lists a table's folders. */
public interface Snapshots {

  /**
   * A table at one moment.
   *
   * @param tableId 0 for a table that the reader's own transaction makes
   * @param open the commit whose files were being moved then
   * @param pendingMoves those that the reader's transaction makes when it commits
   */
  record Snapshot(
      long tableId,
      long version,
      @Nullable String location,
      int createTime,
      @Nullable CommitRecord open,
      List<PendingMoves.Move> pendingMoves) {}

  /**
   * A commit after a snapshot.
   *
   * @param id which the names of its files contain
   */
  record Later(String id, Set<String> writtenFolders, Set<String> replacedFolders) {}

  /**
   * What has happened since a snapshot.
   *
   * @param disrupted whether folders were moved or deleted other than by these commits
   */
  record Progress(boolean disrupted, List<Later> commits) {
    public static final Progress NONE = new Progress(false, List.of());
  }

  @Reads
  Snapshot snapshot(TableName table);

  @Reads
  Progress since(TableName table, long tableId, long version);
}
