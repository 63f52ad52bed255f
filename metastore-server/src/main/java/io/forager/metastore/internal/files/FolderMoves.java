package io.forager.metastore.internal.files;

import io.forager.catalog.internal.files.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The moves of one change, in order.
 *
 * @param progress a folder that gets a mark before each move. Where one move may take the place
 *     that another left, as in a swap, only the marks tell how far a crash let them come
 */
public record FolderMoves(List<FolderMove> moves, @Nullable String progress) {
  public boolean isEmpty() {
    return moves.isEmpty();
  }

  public void perform(WarehouseFiles files) {
    for (int i = 0; i < moves.size(); i++) {
      if (progress != null) {
        files.make(mark(i), null);
      }
      moves.get(i).perform(files);
    }
  }

  public void undo(WarehouseFiles files) {
    for (int i = moves.size() - 1; i >= 0; i--) {
      if (progress == null) {
        moves.get(i).undo(files);
      } else if (files.exists(mark(i))) {
        moves.get(i).undo(files);
        files.deleteIfEmpty(mark(i));
      }
    }
    if (progress != null) {
      files.deleteIfEmpty(Location.parse(progress));
    }
  }

  private Location mark(int index) {
    return Location.parse(progress + "/" + index);
  }
}
