package io.forager.scan.internal.commit;

import io.forager.catalog.Catalog;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.catalog.internal.commit.NewFile;
import io.forager.catalog.internal.commit.Snapshots;
import io.forager.catalog.internal.commit.Snapshots.Progress;
import io.forager.catalog.internal.commit.Snapshots.Snapshot;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.files.PendingMoves;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStore;
import io.forager.scan.internal.table.FileSplit;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's files at one version, however they are being moved. Listings are corrected by the
 * commit that was open at that version, and then by those that have come since.
 */
public final class TableView {
  private static final int MAX_ATTEMPTS = 20;

  /** Lists some of the table's folders, each by {@link #list}. */
  public interface Lister {
    /** Forgets all partitions and listings, if it has any from another version than this. */
    void startFrom(long version);

    List<FileSplit> files();

    /** The locations of the folders that {@link #files} last chose. */
    Stream<String> locations();
  }

  private record Base(
      Snapshot snapshot, Map<String, CommitRecord.Folder> open, PendingMoves moves) {}

  private final Catalog catalog;
  private final Table table;
  private volatile @Nullable Base base;

  /** Once a scan has its files, the statement cannot move on to a later version. */
  private boolean isFixed;

  private volatile boolean isOvertaken;

  TableView(Catalog catalog, Table table) {
    this.catalog = catalog;
    this.table = table;
  }

  /** The files of one version, which is the same for all of the statement's scans. */
  public synchronized List<FileSplit> exactly(Lister lister) {
    List<FileSplit> files = resolve(lister, true);
    isFixed = true;
    return files;
  }

  /** Files that are good enough for an estimate, at no cost of checking. */
  public synchronized List<FileSplit> roughly(Lister lister) {
    return resolve(lister, false);
  }

  private List<FileSplit> resolve(Lister lister, boolean exact) {
    if (base == null && !ServiceSource.isForager(catalog)) {
      return lister.files();
    }
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      Snapshot snapshot = base().snapshot;
      lister.startFrom(snapshot.version());
      List<FileSplit> files = List.of();
      ForagerException failure = null;
      try {
        files = lister.files();
      } catch (ForagerException e) {
        failure = e;
      }
      if (failure == null && !exact) {
        return files;
      }
      Progress progress = since(snapshot);
      if (!progress.disrupted() && !replacesAny(progress, lister)) {
        if (failure != null) {
          throw failure;
        }
        return progress.commits().isEmpty() ? files : without(progress, files);
      }
      if (isFixed) {
        break;
      }
      base = null;
    }
    throw overtaken("was overwritten or moved while the statement read it");
  }

  private boolean replacesAny(Progress progress, Lister lister) {
    Set<String> replaced = new HashSet<>();
    progress.commits().forEach(later -> replaced.addAll(later.replacedFolders()));
    return !replaced.isEmpty()
        && lister.locations().map(this::present).anyMatch(replaced::contains);
  }

  private static List<FileSplit> without(Progress progress, List<FileSplit> files) {
    return files.stream()
        .filter(
            split -> {
              String name = split.file().name();
              return progress.commits().stream().noneMatch(later -> name.contains(later.id()));
            })
        .toList();
  }

  /** A folder's data files. For a {@link Lister}, on any thread. */
  public List<FileEntry> list(FileStore store, String location) throws IOException {
    Base known = base;
    if (known == null || (known.open.isEmpty() && known.snapshot.pendingMoves().isEmpty())) {
      return store.list(location);
    }
    String present = present(location);
    if (present == null) {
      return List.of();
    }
    CommitRecord.Folder open = known.open.get(present);
    if (open == null) {
      return store.list(present);
    }
    CommitRecord commit = Objects.requireNonNull(known.snapshot.open());
    Map<String, FileEntry> files = new TreeMap<>();
    if (!open.replaces()) {
      store.list(present).forEach(file -> files.put(file.path(), file));
    }
    Location staging = WriteFolders.staging(commit.anchor(open), commit.id());
    for (NewFile file : open.added()) {
      String path = present + "/" + file.name();
      if (file.length() > 0) {
        files.putIfAbsent(
            path,
            new FileEntry(path, file.length(), 0, staging.child(file.stagedName()).toString()));
      }
    }
    return List.copyOf(files.values());
  }

  /** Where a folder is until the transaction commits; null if it is to be made anew. */
  private @Nullable String present(String location) {
    Location folder = Objects.requireNonNull(base).moves.before(Location.parse(location));
    return folder == null ? null : folder.toString();
  }

  /** Without this, an overwrite from the table itself would undo a write that it never saw. */
  synchronized void requireUnchanged(Set<String> folders) {
    if (isFixed && base != null) {
      Progress progress = since(base.snapshot);
      if (progress.disrupted()
          || progress.commits().stream()
              .anyMatch(later -> later.writtenFolders().stream().anyMatch(folders::contains))) {
        throw overtaken(
            "was written by another statement after this one read it; nothing was changed");
      }
    }
  }

  private Base base() {
    Base known = base;
    if (known == null) {
      Snapshot snapshot = ServiceSource.of(catalog, Snapshots.class).snapshot(table.name());
      if ((snapshot.tableId() != 0 && snapshot.createTime() != table.createTime())
          || !Objects.equals(snapshot.location(), table.location())) {
        throw overtaken("was replaced or moved after it was looked up");
      }
      Map<String, CommitRecord.Folder> open = new HashMap<>();
      if (snapshot.open() != null) {
        snapshot.open().folders().forEach(folder -> open.put(folder.location(), folder));
      }
      known = new Base(snapshot, open, PendingMoves.of(snapshot.pendingMoves()));
      base = known;
    }
    return known;
  }

  private Progress since(Snapshot snapshot) {
    return snapshot.tableId() == 0
        ? Progress.NONE
        : ServiceSource.of(catalog, Snapshots.class)
            .since(table.name(), snapshot.tableId(), snapshot.version());
  }

  boolean isOvertaken() {
    return isOvertaken;
  }

  private ForagerException overtaken(String what) {
    isOvertaken = true;
    return new ForagerException(
        ErrorCode.CONFLICT, "Table " + table.name() + " " + what + ". Try again");
  }
}
