package io.forager.metastore.internal.files;

import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;

/** A folder's move, which must happen if and only if its change commits. */
public record FolderMove(String from, String to) {
  public void perform(WarehouseFiles files) {
    move(files, Location.parse(from), Location.parse(to));
  }

  /** Moves the folder back if it has been moved. */
  public void undo(WarehouseFiles files) {
    Location source = Location.parse(from);
    Location target = Location.parse(to);
    if (files.exists(target) && !files.exists(source)) {
      move(files, target, source);
    }
  }

  private static void move(WarehouseFiles files, Location source, Location target) {
    try {
      FolderStore store = files.store(source);
      store.make(target.parent(), null);
      store.move(source, target);
    } catch (IOException e) {
      throw WarehouseFiles.failure("move " + source + " to", target, e);
    }
  }
}
