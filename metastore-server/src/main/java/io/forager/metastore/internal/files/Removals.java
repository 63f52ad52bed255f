package io.forager.metastore.internal.files;

import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one change takes away once it has committed. */
final class Removals {
  private static final Logger LOG = LoggerFactory.getLogger(Removals.class);

  private interface Removal {
    void run(FolderStore store) throws IOException;
  }

  private record Pending(Location folder, Removal removal, boolean mustSucceed) {}

  private final WarehouseFiles files;
  private final List<Pending> pending = new ArrayList<>();
  private final Set<Location> spared = new HashSet<>();

  Removals(WarehouseFiles files) {
    this.files = files;
  }

  void delete(Location folder) {
    pending.add(new Pending(folder, store -> files.delete(folder, true), false));
  }

  void retain(Location folder, List<Location> places) {
    pending.add(new Pending(folder, store -> moveAside(store, folder, places), false));
  }

  /** Takes away what a folder holds: to one of the places or, if there are none, for good. */
  void empty(Location folder, List<Location> places) {
    Removal removal =
        store -> {
          for (FolderStore.Entry child : store.children(folder)) {
            String name = child.location().name();
            if (name.startsWith(WriteFolders.STAGING)) {
              continue;
            }
            if (places.isEmpty()) {
              files.delete(child.location(), true);
            } else {
              moveAside(
                  store,
                  child.location(),
                  places.stream().map(place -> place.child(name)).toList());
            }
          }
        };
    pending.add(new Pending(folder, removal, true));
  }

  void deleteWhileEmpty(Location folder, Location kept) {
    spared.remove(folder);
    Removal removal =
        store -> {
          Location next = folder;
          while (kept.contains(next)
              && !kept.equals(next)
              && !spared.contains(next)
              && store.deleteIfEmpty(next)) {
            next = next.parent();
          }
        };
    pending.add(new Pending(folder, removal, false));
  }

  /** Keeps a folder that the change has found a new use for, even if it is empty. */
  void spare(Location folder) {
    if (!pending.isEmpty()) {
      spared.add(folder);
    }
  }

  private void moveAside(FolderStore store, Location from, List<Location> places)
      throws IOException {
    for (Location place : places) {
      if (tryMove(store, from, place) || !store.exists(from)) {
        return;
      }
      try {
        makeParents(store, place);
        store.move(from, place);
        return;
      } catch (IOException e) {
        LOG.info("Cannot move {} to {}: {}", from, place, e.toString());
      }
    }
    LOG.warn("Deleting {}, which cannot be retained", from);
    files.delete(from, false);
  }

  private static boolean tryMove(FolderStore store, Location from, Location to) {
    try {
      store.move(from, to);
      return true;
    } catch (IOException mostlyNoParentYet) {
      return false;
    }
  }

  private static void makeParents(FolderStore store, Location place) throws IOException {
    Location root =
        place.parent().name().equals(KeptFolders.ROOT) ? place.parent() : place.parent().parent();
    store.makePrivate(root);
    store.make(place.parent(), null);
  }

  /** Removes either the local folders, which is quick, or the others. */
  void apply(boolean local) {
    for (Pending next : pending) {
      try {
        if (next.folder.isLocal() == local) {
          next.removal.run(files.store(next.folder));
        }
      } catch (IOException e) {
        if (next.mustSucceed) {
          throw WarehouseFiles.failure("empty", next.folder, e);
        }
        LOG.warn("Cannot delete {}", next.folder, e);
      }
    }
  }

  void clear() {
    pending.clear();
    spared.clear();
  }
}
