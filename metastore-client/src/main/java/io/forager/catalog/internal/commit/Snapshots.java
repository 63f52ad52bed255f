package io.forager.catalog.internal.commit;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.service.Reads;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a reader asks before and after it lists a table's folders. */
public interface Snapshots {
  /** A folder that a transaction moves when it commits. */
  record Move(String from, String to) {
    /** Where a folder is before some moves; null if they leave its place empty. */
    public static @Nullable Location before(List<Move> moves, Location after) {
      Location folder = after;
      for (int i = moves.size() - 1; i >= 0; i--) {
        Move move = moves.get(i);
        String text = folder.toString();
        if (holds(move.to, text)) {
          folder = folder.rebase(Location.parse(move.to), Location.parse(move.from));
        } else if (holds(move.from, text)) {
          return null;
        }
      }
      return folder;
    }

    private static boolean holds(String folder, String path) {
      return path.startsWith(folder)
          && (path.length() == folder.length() || path.charAt(folder.length()) == '/');
    }
  }

  /**
   * A table at one moment.
   *
   * @param tableId 0 for a table that the reader's own transaction makes
   * @param open the commit whose files were being moved then
   * @param pendingMoves in order; empty outside a transaction
   */
  record Snapshot(
      long tableId,
      long version,
      @Nullable String location,
      int createTime,
      @Nullable CommitRecord open,
      List<Move> pendingMoves) {}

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
