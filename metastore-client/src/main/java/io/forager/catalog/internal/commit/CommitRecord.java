package io.forager.catalog.internal.commit;

import io.forager.catalog.internal.files.FileCalls;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The moves that a committed write owes. Anyone may make them, at any time and more than once,
 * since no other write uses these names.
 */
public record CommitRecord(String id, String tableFolder, List<Folder> folders) {
  /** A {@link FolderDelta} with its place. */
  public record Folder(
      String location, boolean replaces, List<NewFile> added, List<String> removed) {
    public static Folder of(String location, FolderDelta delta) {
      return new Folder(
          Location.parse(location).toString(), delta.replaces(), delta.added(), delta.removed());
    }
  }

  private record Move(Location from, Location to, Location anchor) {}

  public Location anchor(Folder folder) {
    return WriteFolders.anchor(Location.parse(tableFolder), Location.parse(folder.location));
  }

  /** The folders that hold this write's hidden ones. */
  public Set<Location> anchors() {
    Set<Location> anchors = new LinkedHashSet<>(List.of(Location.parse(tableFolder)));
    folders.forEach(folder -> anchors.add(anchor(folder)));
    return anchors;
  }

  /** Puts every file in its place, and removes the staging folders. */
  public void complete(FolderStores stores) throws IOException {
    perform(stores);
    for (Location anchor : anchors()) {
      stores.of(anchor).delete(WriteFolders.staging(anchor, id), true);
    }
  }

  public void perform(FolderStores stores) throws IOException {
    for (List<Move> moves : List.of(removals(), additions())) {
      FileCalls.forEach(
          moves, move -> move(stores.of(move.anchor), move.from, move.to, move.anchor));
    }
    stores.sync(folders.stream().map(folder -> Location.parse(folder.location)).toList());
    for (Folder folder : folders) {
      Location location = Location.parse(folder.location);
      removeEmptySubfolders(stores.of(location), location, folder.removed);
    }
  }

  /** Moves the files back. Only for a write that no metastore has recorded. */
  public void undo(FolderStores stores) throws IOException {
    for (List<Move> moves : List.of(removals(), additions())) {
      FileCalls.forEach(
          moves, move -> move(stores.of(move.anchor), move.to, move.from, move.anchor));
    }
  }

  /** Deletes the files that the write replaced. */
  public void deleteReplaced(FolderStores stores, boolean purge) throws IOException {
    for (Location anchor : anchors()) {
      deleteReplaced(stores, anchor, purge);
    }
  }

  public void deleteReplaced(FolderStores stores, Location anchor, boolean purge)
      throws IOException {
    Location replaced = WriteFolders.replaced(anchor, id);
    stores.of(anchor).delete(replaced, purge);
    stores.of(anchor).deleteIfEmpty(replaced.parent());
  }

  public boolean removesFiles() {
    return folders.stream().anyMatch(folder -> !folder.removed.isEmpty());
  }

  private List<Move> removals() {
    List<Move> moves = new ArrayList<>();
    for (Folder folder : folders) {
      Location anchor = anchor(folder);
      for (String path : folder.removed) {
        Location file = Location.parse(folder.location).child(path);
        String kept = anchor.relativize(file) + WriteFolders.REPLACED_SUFFIX;
        moves.add(new Move(file, WriteFolders.replaced(anchor, id).child(kept), anchor));
      }
    }
    return moves;
  }

  private List<Move> additions() {
    List<Move> moves = new ArrayList<>();
    for (Folder folder : folders) {
      Location anchor = anchor(folder);
      for (NewFile file : folder.added) {
        Location staged = WriteFolders.staging(anchor, id).child(file.stagedName());
        moves.add(new Move(staged, Location.parse(folder.location).child(file.name()), anchor));
      }
    }
    return moves;
  }

  private static void move(FolderStore store, Location from, Location to, Location anchor)
      throws IOException {
    if (tryMove(store, from, to) || !store.exists(from)) {
      return;
    }
    if (store.exists(to)) {
      // An object store's move is a copy and a deletion, and the mover died between them.
      store.delete(from, true);
      return;
    }
    store.make(to.parent(), anchor);
    try {
      store.move(from, to);
    } catch (IOException e) {
      if (store.exists(from)) {
        throw e;
      }
    }
  }

  private static boolean tryMove(FolderStore store, Location from, Location to) {
    try {
      store.move(from, to);
      return true;
    } catch (IOException movedAlreadyOrNoFolder) {
      return false;
    }
  }

  private static void removeEmptySubfolders(FolderStore store, Location folder, List<String> paths)
      throws IOException {
    for (Location parent :
        paths.stream().map(path -> folder.child(path).parent()).distinct().toList()) {
      Location next = parent;
      while (!next.equals(folder) && store.deleteIfEmpty(next)) {
        next = next.parent();
      }
    }
  }
}
