package io.forager.metastore.internal.files;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.LocalFolderStore;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one change does to folders. New ones are made before it commits, moves happen as it commits,
 * and deletions follow. One instance serves all of the change's attempts.
 */
public final class FolderChanges {
  private static final Logger LOG = LoggerFactory.getLogger(FolderChanges.class);

  /**
   * Ends an attempt that needs a remote file system, or a long listing. The work is done without
   * the write lock, so that a slow file system delays no other change, and then the change is tried
   * again.
   */
  public static final class PreparationNeeded extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final transient Runnable work;

    private PreparationNeeded(Runnable work) {
      super(null, null, false, false);
      this.work = work;
    }

    public void prepare() {
      work.run();
    }
  }

  private interface Removal {
    void run(FolderStore store) throws IOException;
  }

  private record PendingRemoval(Location folder, Removal removal, boolean mustSucceed) {}

  private final WarehouseFiles files;
  private final Map<Location, Boolean> preparedIsNew = new HashMap<>();
  private final Map<Location, Optional<FolderSize>> measured = new HashMap<>();
  private final Set<String> completed = new HashSet<>();
  private final List<Location> madeLocally = new ArrayList<>();
  private final List<FolderMove> moves = new ArrayList<>();
  private final List<PendingRemoval> removals = new ArrayList<>();

  public FolderChanges(WarehouseFiles files) {
    this.files = files;
  }

  /**
   * Makes the missing folders, with the permissions of {@code model} below it, and returns those.
   */
  public Set<Location> make(List<Location> folders, @Nullable Location model) {
    List<Location> unprepared =
        folders.stream()
            .filter(folder -> !folder.isLocal() && !preparedIsNew.containsKey(folder))
            .toList();
    if (!unprepared.isEmpty()) {
      throw new PreparationNeeded(
          () ->
              unprepared.forEach(
                  folder -> preparedIsNew.put(folder, !makeNow(folder, model).isEmpty())));
    }
    Set<Location> made = new HashSet<>();
    for (Location folder : folders) {
      if (folder.isLocal()
          ? madeLocally.addAll(makeNow(folder, model))
          : preparedIsNew.getOrDefault(folder, false)) {
        made.add(folder);
      }
    }
    return made;
  }

  private List<Location> makeNow(Location folder, @Nullable Location model) {
    try {
      return files.store(folder).make(folder, model);
    } catch (IOException e) {
      throw WarehouseFiles.failure("make folder", folder, e);
    }
  }

  /** The sizes of the folders, but for those that cannot be read. */
  public Map<Location, FolderSize> measure(Collection<Location> folders) {
    Map<Location, FolderSize> sizes = new HashMap<>();
    List<Location> unmeasured = new ArrayList<>();
    for (Location folder : folders) {
      if (measured.containsKey(folder)) {
        measured.get(folder).ifPresent(size -> sizes.put(folder, size));
      } else if (folder.isLocal() && LocalFolderStore.isEmptyFolder(folder)) {
        sizes.put(folder, FolderSize.EMPTY);
      } else {
        unmeasured.add(folder);
      }
    }
    if (!unmeasured.isEmpty()) {
      throw new PreparationNeeded(
          () -> unmeasured.forEach(folder -> measured.put(folder, measureNow(folder))));
    }
    return sizes;
  }

  private Optional<FolderSize> measureNow(Location folder) {
    try {
      return Optional.of(FolderSize.of(files.store(folder).files(folder)));
    } catch (IOException | UncheckedIOException e) {
      LOG.info("Cannot measure {}: {}", folder, e.toString());
      return Optional.empty();
    }
  }

  /** Has the files of a committed write put in their places, before this change goes on. */
  public void complete(CommitRecord commit) {
    if (!completed.contains(commit.id())) {
      throw new PreparationNeeded(
          () -> {
            files.complete(commit);
            completed.add(commit.id());
          });
    }
  }

  /** Refuses a target that exists. A source that is missing has nothing to move. */
  public void move(Location from, Location to) {
    if (!from.isOnFileSystemOf(to) || from.contains(to)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot move " + from + " to " + to + ", which is inside it or on another file system");
    }
    if (files.exists(to)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot move " + from + " to " + to + ", which already exists");
    }
    if (files.exists(from)) {
      moves.add(new FolderMove(from.toString(), to.toString()));
    }
  }

  public void delete(Location folder, boolean purge) {
    removals.add(new PendingRemoval(folder, store -> files.delete(folder, purge), false));
  }

  /** Deletes a folder if it is empty, and so on with its parents, up to {@code kept}. */
  public void deleteWhileEmpty(Location folder, Location kept) {
    removals.add(
        new PendingRemoval(
            folder,
            store -> {
              Location next = folder;
              while (kept.contains(next) && !kept.equals(next) && store.deleteIfEmpty(next)) {
                next = next.parent();
              }
            },
            false));
  }

  /** Deletes what a folder holds; it keeps its own permissions. */
  public void empty(Location folder, boolean purge) {
    removals.add(
        new PendingRemoval(
            folder,
            store -> {
              for (FolderStore.Entry child : store.children(folder)) {
                files.delete(child.location(), purge);
              }
            },
            true));
  }

  public List<FolderMove> moves() {
    return List.copyOf(moves);
  }

  /** After a commit: deletes either the local folders, which is quick, or the others. */
  public void applyRemovals(boolean local) {
    for (PendingRemoval pending : removals) {
      try {
        if (pending.folder.isLocal() == local) {
          pending.removal.run(files.store(pending.folder));
        }
      } catch (IOException e) {
        if (pending.mustSucceed) {
          throw WarehouseFiles.failure("empty", pending.folder, e);
        }
        LOG.warn("Cannot delete {}", pending.folder, e);
      }
    }
  }

  /** Forgets an attempt that did not commit, and takes back its local folders if they are empty. */
  public void abandon() {
    for (int i = madeLocally.size() - 1; i >= 0; i--) {
      try {
        files.store(madeLocally.get(i)).deleteIfEmpty(madeLocally.get(i));
      } catch (IOException e) {
        LOG.warn("Cannot delete {}", madeLocally.get(i), e);
      }
    }
    madeLocally.clear();
    moves.clear();
    removals.clear();
  }
}
