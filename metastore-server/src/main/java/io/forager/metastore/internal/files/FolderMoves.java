package io.forager.metastore.internal.files;

import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.files.PendingMoves.Move;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The moves of one change, in order. They must happen if and only if it commits.
 *
 * @param progress a folder that gets a mark before each move. Where one move may take the place
 *     that another left, as in a swap, only the marks tell how far a crash let them come
 */
public record FolderMoves(List<Move> moves, @Nullable String progress) {
  public boolean isEmpty() {
    return moves.isEmpty();
  }

  public void perform(WarehouseFiles files) {
    for (int i = 0; i < moves.size(); i++) {
      if (progress != null) {
        files.make(mark(i), null);
      }
      move(files, Location.parse(moves.get(i).from()), Location.parse(moves.get(i).to()));
    }
  }

  /** Moves back the folders that have been moved. */
  public void undo(WarehouseFiles files) {
    for (int i = moves.size() - 1; i >= 0; i--) {
      if (progress == null) {
        undo(files, moves.get(i));
      } else if (files.exists(mark(i))) {
        undo(files, moves.get(i));
        files.deleteIfEmpty(mark(i));
      }
    }
    if (progress != null) {
      files.deleteIfEmpty(Location.parse(progress));
    }
  }

  private static void undo(WarehouseFiles files, Move move) {
    Location source = Location.parse(move.from());
    Location target = Location.parse(move.to());
    if (files.exists(target) && !files.exists(source)) {
      move(files, target, source);
    }
  }

  private static void move(WarehouseFiles files, Location source, Location target) {
    files.make(target.parent(), null);
    try {
      files.store(source).move(source, target);
    } catch (IOException e) {
      throw WarehouseFiles.failure("move " + source + " to", target, e);
    }
  }

  private Location mark(int index) {
    return Location.parse(progress + "/" + index);
  }
}
