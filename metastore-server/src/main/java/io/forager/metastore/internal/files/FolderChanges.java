package io.forager.metastore.internal.files;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.LocalFolderStore;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.files.PendingMoves;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What one change does to folders. New ones are made before it commits, moves happen as it commits,
 * and removals follow. Each method takes a folder by the name that it has after the moves so far.
 * One instance serves all of the change's attempts.
 */
public final class FolderChanges {
  private static final Logger LOG = LoggerFactory.getLogger(FolderChanges.class);
  private static final String NEW = ".forager-new-";
  private static final String PROGRESS = ".forager-moves-";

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

  private final WarehouseFiles files;
  private final boolean isRehearsal;
  private final String id = WriteFolders.newId();
  private final Map<Location, Boolean> preparedIsNew = new HashMap<>();
  private final Map<Location, Optional<FolderSize>> measured = new HashMap<>();
  private final Set<String> completed = new HashSet<>();
  private final List<Location> madeLocally = new ArrayList<>();
  private final Set<Location> imagined = new HashSet<>();
  private final Removals removals;
  private PendingMoves moves = new PendingMoves();
  private boolean keepsOrder;
  private int names;

  /** A rehearsal is of a change that will not commit, and touches no folder. */
  public FolderChanges(WarehouseFiles files, boolean isRehearsal) {
    this.files = files;
    this.isRehearsal = isRehearsal;
    this.removals = new Removals(files);
  }

  /** Lets a later step use a place that an earlier one has left: removals become moves too. */
  public void keepOrder() {
    keepsOrder = true;
  }

  /** Where a folder is until the change commits; null if its place is left empty. */
  private @Nullable Location present(Location folder) {
    return moves.before(folder);
  }

  public boolean exists(Location folder) {
    Location present = present(folder);
    return present != null && (imagined.contains(present) || files.exists(present));
  }

  /**
   * Makes the missing folders, with the permissions of {@code model} below it, and returns those.
   */
  public Set<Location> make(List<Location> folders, @Nullable Location model) {
    Location presentModel = model == null ? null : present(model);
    Map<Location, Location> places = new LinkedHashMap<>();
    folders.forEach(folder -> places.put(folder, placeFor(folder)));
    List<Location> unprepared =
        places.values().stream()
            .filter(place -> !isRehearsal && !place.isLocal() && !preparedIsNew.containsKey(place))
            .toList();
    if (!unprepared.isEmpty()) {
      throw new PreparationNeeded(
          () ->
              unprepared.forEach(
                  place -> preparedIsNew.put(place, !files.make(place, presentModel).isEmpty())));
    }
    Set<Location> made = new HashSet<>();
    places.forEach(
        (folder, place) -> {
          removals.spare(folder);
          if (isMade(place, presentModel)) {
            made.add(folder);
          }
        });
    return made;
  }

  private boolean isMade(Location place, @Nullable Location model) {
    if (isRehearsal) {
      return !files.exists(place) && imagined.add(place);
    }
    return place.isLocal()
        ? madeLocally.addAll(files.make(place, model))
        : preparedIsNew.getOrDefault(place, false);
  }

  /** A folder whose place is still taken is made beside it, and moved in as the change commits. */
  private Location placeFor(Location folder) {
    Location present = present(folder);
    if (present != null) {
      return present;
    }
    Location beside = folder.parent().child(NEW + newName());
    Location place = placeFor(beside);
    moves.add(beside, folder);
    return place;
  }

  /** The same in each attempt. */
  private String newName() {
    return id + names++;
  }

  /** The sizes of the folders, but for those that cannot be read. */
  public Map<Location, FolderSize> measure(Collection<Location> folders) {
    Map<Location, FolderSize> sizes = new HashMap<>();
    List<Location> unmeasured = new ArrayList<>();
    for (Location folder : folders) {
      Location place = present(folder);
      if (place == null || (place.isLocal() && LocalFolderStore.isEmptyFolder(place))) {
        sizes.put(folder, FolderSize.EMPTY);
      } else if (measured.containsKey(place)) {
        measured.get(place).ifPresent(size -> sizes.put(folder, size));
      } else if (!isRehearsal) {
        unmeasured.add(place);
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
    if (!isRehearsal && !completed.contains(commit.id())) {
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
    if (exists(to)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot move " + from + " to " + to + ", which already exists");
    }
    if (exists(from)) {
      moves.add(from, to);
    }
  }

  /**
   * Takes folders away: for good if {@code purge}, else to where the result says.
   *
   * @param owner the folder of their table, or the one folder itself if it lies elsewhere
   */
  public KeptFolders remove(List<Location> folders, Location owner, boolean purge) {
    KeptFolders kept = keep(folders, owner);
    for (int i = 0; i < folders.size(); i++) {
      Location folder = folders.get(i);
      if (keepsOrder) {
        Location place = prepare(kept.places(i), folder);
        move(folder, place);
        if (purge) {
          removals.delete(place);
          removals.deleteWhileEmpty(place.parent(), place.parent().parent());
        }
      } else if (purge) {
        removals.delete(folder);
      } else {
        removals.retain(folder, kept.places(i));
      }
    }
    return kept;
  }

  /** As {@link #remove}, but a folder stays, with its permissions, and only what it holds goes. */
  public KeptFolders empty(Location folder, Location owner, boolean purge) {
    KeptFolders kept = keep(List.of(folder), owner);
    removals.empty(folder, purge ? List.of() : kept.places(0));
    return kept;
  }

  /** The warehouse root comes first, so that a database's folder can go with its last table. */
  private KeptFolders keep(List<Location> folders, Location owner) {
    return new KeptFolders(
        newName(),
        Stream.of(files.root(), owner.parent())
            .filter(root -> root.contains(owner))
            .map(root -> root.child(KeptFolders.ROOT).toString())
            .distinct()
            .toList(),
        folders.stream().map(Location::toString).toList());
  }

  private Location prepare(List<Location> places, Location folder) {
    Location last = places.get(places.size() - 1);
    if (isRehearsal) {
      return last;
    }
    try {
      FolderStore store = files.store(folder);
      Location present = Objects.requireNonNullElse(present(folder), folder);
      Location place =
          places.stream()
              .filter(each -> store.isOnDeviceOf(present, each.parent().parent()))
              .findFirst()
              .orElse(last);
      store.makePrivate(place.parent());
      return place;
    } catch (IOException e) {
      throw WarehouseFiles.failure("set aside", folder, e);
    }
  }

  /** Deletes a hidden folder of Forager's own. */
  public void discard(Location folder) {
    removals.delete(folder);
  }

  /** Deletes a folder if it is empty, and so on with its parents, up to {@code kept}. */
  public void deleteWhileEmpty(Location folder, Location kept) {
    removals.deleteWhileEmpty(folder, kept);
  }

  public FolderMoves moves() {
    return new FolderMoves(moves.list(), moves.areInterlocked() ? progress().toString() : null);
  }

  private Location progress() {
    return files.root().child(PROGRESS + id);
  }

  /** After a commit: removes either the local folders, which is quick, or the others. */
  public void applyRemovals(boolean local) {
    if (local && moves.areInterlocked()) {
      removals.delete(progress());
    }
    removals.apply(local);
  }

  /** Forgets an attempt that did not commit, and takes back its local folders if they are empty. */
  public void abandon() {
    for (int i = madeLocally.size() - 1; i >= 0; i--) {
      files.deleteIfEmpty(madeLocally.get(i));
    }
    madeLocally.clear();
    imagined.clear();
    moves = new PendingMoves();
    removals.clear();
    keepsOrder = false;
    names = 0;
  }
}
