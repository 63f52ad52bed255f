package io.forager.metastore.internal.store;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.files.PendingMoves;
import io.forager.metastore.internal.files.FolderMoves;
import io.forager.metastore.internal.files.WarehouseFiles;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes folder moves atomic with their change. They are recorded, then performed, and the change's
 * commit deletes the record. So a record that the next writer finds is of a change that never
 * committed.
 */
final class MoveJournal {
  private static final Logger LOG = LoggerFactory.getLogger(MoveJournal.class);
  private static final String DELETE = "DELETE FROM forager_moves WHERE id = ?";

  record Entry(long id, List<PendingMoves.Move> moves, @Nullable String progress) {
    FolderMoves all() {
      return new FolderMoves(moves, progress);
    }
  }

  private final DatabasePool pool;
  private final WarehouseFiles files;

  MoveJournal(DatabasePool pool, WarehouseFiles files) {
    this.pool = pool;
    this.files = files;
  }

  /** Commits the record at once, on a connection of its own. */
  Entry record(FolderMoves moves) {
    Entry entry =
        new Entry(UUID.randomUUID().getLeastSignificantBits(), moves.moves(), moves.progress());
    try (Sql separate = new Sql(pool)) {
      separate.update(
          "INSERT INTO forager_moves (id, definition) VALUES (?, ?)", entry.id, Json.write(entry));
    }
    return entry;
  }

  void perform(Sql sql, Entry entry) {
    sql.update(DELETE, entry.id);
    entry.all().perform(files);
  }

  /** Moves back the folders of every record but {@code own}. The caller holds the write lock. */
  void undoAbandoned(Sql sql, @Nullable Entry own) {
    for (Entry entry :
        sql.query(
            "SELECT definition FROM forager_moves",
            row -> Json.read(row.getString(1), Entry.class))) {
      if (!entry.equals(own)) {
        try {
          entry.all().undo(files);
          sql.update(DELETE, entry.id);
        } catch (ForagerException e) {
          LOG.error("Cannot yet move back the folders of an unfinished change: {}", entry.moves, e);
        }
      }
    }
  }
}
