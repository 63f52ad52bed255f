package io.forager.scan.internal.commit;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.FolderDelta;
import io.forager.catalog.internal.commit.NewFile;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.FileCalls;
import io.forager.catalog.internal.files.FolderSize;
import io.forager.catalog.internal.files.FolderStore;
import io.forager.catalog.internal.files.FolderStores;
import io.forager.catalog.internal.files.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out, in a write's turn, what its commit does to each folder, and readies the folders. */
final class CommitPlan {
  private final FolderStores stores;
  private final Commits.Begun write;
  private final Location tableFolder;
  private final Set<Location> otherAnchors = ConcurrentHashMap.newKeySet();
  private final Collection<Location> made = new ConcurrentLinkedQueue<>();
  private final Set<String> replacedFolders = ConcurrentHashMap.newKeySet();

  CommitPlan(FolderStores stores, Commits.Begun write) {
    this.stores = stores;
    this.write = write;
    tableFolder = Written.folder(write.table(), null, List.of());
  }

  /**
   * The changes to a table that exists.
   *
   * @param files by partition name, which is empty for a table that has none
   * @param all whether the turn's partitions are emptied even if they get no file
   */
  List<FolderDelta> change(
      Commits.Turn turn, Map<String, List<NewFile>> files, boolean replaces, boolean all)
      throws IOException {
    Table table = Objects.requireNonNull(turn.table());
    if (!Written.reads(table.layout(), write.table().layout())
        || !startsWith(table.layout().columns(), write.table().layout().columns())
        || !startsWith(table.partitionKeys(), write.table().partitionKeys())
        || table.createTime() != write.table().createTime()) {
      throw new ForagerException(
          ErrorCode.CONFLICT,
          "The columns or format of table " + table.name() + " changed while it was written");
    }
    Map<String, Partition> existing = new HashMap<>();
    turn.partitions()
        .forEach(
            partition -> existing.put(PartitionNames.of(table, partition.values()), partition));
    Set<String> names = new HashSet<>(files.keySet());
    if (all) {
      names.addAll(existing.keySet());
    }
    return deltas(names, existing, files, replaces, replaces);
  }

  /** The changes that make a table, in a folder that {@code replacesTable}'s files may fill. */
  List<FolderDelta> create(Map<String, List<NewFile>> files, boolean replacesTable)
      throws IOException {
    List<FolderDelta> deltas = new ArrayList<>();
    FolderDelta root = delta("", null, files.getOrDefault("", List.of()), true, replacesTable);
    if (!replacesTable && root.before().files() > 0) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "Cannot make table %s from a query: its folder %s already holds files"
              .formatted(write.table().name(), tableFolder));
    }
    deltas.add(root);
    Set<String> partitions = new HashSet<>(files.keySet());
    partitions.remove("");
    deltas.addAll(deltas(partitions, Map.of(), files, true, false));
    return deltas;
  }

  /** The folders whose files the planned commit replaces. */
  Set<String> replacedFolders() {
    return replacedFolders;
  }

  /** In the order of the names. */
  private List<FolderDelta> deltas(
      Set<String> names,
      Map<String, Partition> existing,
      Map<String, List<NewFile>> files,
      boolean replaces,
      boolean removes)
      throws IOException {
    Map<String, FolderDelta> deltas = new ConcurrentSkipListMap<>();
    FileCalls.forEach(
        List.copyOf(names),
        name -> {
          List<NewFile> added = files.getOrDefault(name, List.of());
          deltas.put(name, delta(name, existing.get(name), added, replaces, removes));
        });
    return List.copyOf(deltas.values());
  }

  private FolderDelta delta(
      String name, @Nullable Partition old, List<NewFile> added, boolean replaces, boolean removes)
      throws IOException {
    List<String> values = name.isEmpty() ? List.of() : PartitionNames.values(name);
    Location folder = Written.folder(write.table(), old, values);
    FolderStore store = stores.of(folder);
    List<FolderStore.Entry> present = List.of();
    // Whatever can fail is tried now: once the write has committed, its moves must succeed.
    if (!made.addAll(store.make(folder, tableFolder))) {
      store.checkWritable(folder);
      present = store.files(folder);
    }
    restage(added, WriteFolders.anchor(tableFolder, folder));
    if (replaces) {
      replacedFolders.add(folder.toString());
    }
    List<String> removed =
        removes
            ? present.stream().map(file -> folder.relativize(file.location())).toList()
            : List.of();
    return new FolderDelta(values, replaces, added, removed, FolderSize.of(present));
  }

  /** Brings staged files next to a partition that lies outside the table's folder. */
  private void restage(List<NewFile> files, Location anchor) throws IOException {
    if (anchor.equals(tableFolder) || files.isEmpty()) {
      return;
    }
    otherAnchors.add(anchor);
    Location from = WriteFolders.staging(tableFolder, write.id());
    Location to = WriteFolders.staging(anchor, write.id());
    FolderStore store = stores.of(anchor);
    store.make(to, anchor);
    for (NewFile file : files) {
      if (!store.exists(to.child(file.stagedName()))) {
        stores.copy(from.child(file.stagedName()), to.child(file.stagedName()));
      }
    }
    new Staging(anchor.toString(), write.id()).sync(stores, files);
  }

  /** Removes all that a write that did not commit has made. */
  void discard() throws IOException {
    otherAnchors.add(tableFolder);
    for (Location anchor : otherAnchors) {
      stores.of(anchor).delete(WriteFolders.staging(anchor, write.id()), true);
    }
    Comparator<Location> parentsFirst = Comparator.comparing(Location::path);
    for (Location folder : made.stream().sorted(parentsFirst.reversed()).toList()) {
      stores.of(folder).deleteIfEmpty(folder);
    }
  }

  private static boolean startsWith(List<Column> columns, List<Column> first) {
    return columns.size() >= first.size()
        && IntStream.range(0, first.size())
            .allMatch(i -> columns.get(i).name().equalsIgnoreCase(first.get(i).name()));
  }
}
