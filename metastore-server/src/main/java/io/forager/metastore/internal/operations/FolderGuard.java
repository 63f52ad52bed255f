package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Table;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which of a table's folders may be deleted, emptied or moved: only one that the metastore
 * made, imported or found in the warehouse, and that holds nothing else that the catalog knows.
 */
final class FolderGuard {
  private static final Logger LOG = LoggerFactory.getLogger(FolderGuard.class);

  private final Transaction transaction;
  private final StoredTable table;
  private final Location folder;
  private final Location canonical;
  private final boolean liesInAnotherTable;
  private final NavigableMap<String, List<FolderClaims.Claim>> claimsInFolder = new TreeMap<>();

  /** The table must have a location. */
  FolderGuard(Transaction transaction, StoredTable table) {
    WriteOperations.settle(transaction, table);
    this.transaction = transaction;
    this.table = table;
    this.folder = Location.parse(requireNonNull(table.definition().location()));
    this.canonical = WarehouseFiles.canonical(folder);
    transaction
        .claims()
        .within(canonical)
        .forEach(
            claim ->
                claimsInFolder.computeIfAbsent(claim.path(), path -> new ArrayList<>()).add(claim));
    this.liesInAnotherTable = isInAnotherTable(canonical);
  }

  /** Whether the table's files go with it. */
  static boolean ownsData(Transaction transaction, Table table) {
    return table.location() != null
        && !transaction.caller().importing()
        && (table.kind() != Table.Kind.EXTERNAL_TABLE
            || Rules.isTrue(table, "external.table.purge"));
  }

  Location folder() {
    return folder;
  }

  /** Why the table's own folder must be left alone, if it must. */
  Optional<String> objection() {
    boolean shared =
        claimsInFolder.values().stream()
            .flatMap(List::stream)
            .anyMatch(claim -> claim.tableId() != table.id());
    return objection(canonical, table.ownsFolder(), shared || liesInAnotherTable);
  }

  /** Why a partition's folder must be left alone, if it must. */
  Optional<String> objection(StoredPartition partition) {
    Location target =
        WarehouseFiles.canonical(Location.parse(requireNonNull(partition.location())));
    boolean inside = canonical.contains(target);
    String path = FolderClaims.path(target);
    Stream<FolderClaims.Claim> claims =
        inside
            ? claimsInFolder.subMap(path, path + Character.MAX_VALUE).values().stream()
                .flatMap(List::stream)
            : transaction.claims().within(target).stream();
    boolean shared =
        claims.anyMatch(
                claim -> claim.tableId() != table.id() || claim.partitionId() != partition.id())
            || (inside
                ? liesInAnotherTable || isTableFolderShared() || holdsSibling(partition, target)
                : isInAnotherTable(target));
    return objection(target, partition.ownsFolder() || (inside && table.ownsFolder()), shared);
  }

  private boolean isTableFolderShared() {
    return claimsInFolder.getOrDefault(FolderClaims.path(canonical), List.of()).stream()
        .anyMatch(claim -> claim.tableId() != table.id());
  }

  private boolean holdsSibling(StoredPartition partition, Location target) {
    String path = canonical.relativize(target);
    return !path.equals(partition.name()) && transaction.partitions(table).hasNameWithin(path);
  }

  /**
   * Partitions that lie by their names in another table's folder have no claims of their own. A
   * table on the whole database's folder does not count, or no other could be dropped.
   */
  private boolean isInAnotherTable(Location target) {
    String database =
        FolderClaims.claim(
                0,
                0,
                requireNonNull(
                    DatabaseOperations.get(transaction, table.name().database()).location()))
            .path();
    return transaction.claims().above(target).stream()
        .anyMatch(claim -> claim.tableId() != table.id() && !database.startsWith(claim.path()));
  }

  private Optional<String> objection(Location target, boolean owned, boolean shared) {
    if (transaction.files().isProtected(target)) {
      return Optional.of("it holds the warehouse or the metastore's own files");
    }
    if (!owned && !transaction.files().isInWarehouse(target)) {
      return Optional.of("the metastore did not make it, and it is outside the warehouse");
    }
    return shared ? Optional.of("another table or partition uses it") : Optional.empty();
  }

  List<KeptFolders> removeTableFolder(boolean purge) {
    return mayRemove(folder, objection())
        ? List.of(transaction.folders().remove(List.of(folder), folder, purge))
        : List.of();
  }

  /** Returns where the folders are kept, unless {@code purge}. */
  List<KeptFolders> remove(List<StoredPartition> partitions, boolean purge) {
    Map<Location, List<Location>> byOwner = new LinkedHashMap<>();
    Set<Location> parents = new LinkedHashSet<>();
    for (StoredPartition partition : partitions) {
      Location target = partition.location() == null ? null : Location.parse(partition.location());
      if (target != null && mayRemove(target, objection(partition))) {
        byOwner
            .computeIfAbsent(WriteFolders.anchor(folder, target), owner -> new ArrayList<>())
            .add(target);
        parents.add(target.parent());
      }
    }
    List<KeptFolders> kept = new ArrayList<>();
    byOwner.forEach(
        (owner, targets) -> kept.add(transaction.folders().remove(targets, owner, purge)));
    if (table.ownsFolder()) {
      parents.forEach(parent -> transaction.folders().deleteWhileEmpty(parent, folder));
    }
    return kept;
  }

  /** Unlike a drop, a truncation that left the files would be a lie, so it fails. */
  KeptFolders empty(Location target, Optional<String> objection, boolean purge) {
    if (objection.isPresent()) {
      throw Rules.forbidden(
          "Cannot truncate " + table.name() + ", and kept " + target + ": " + objection.get());
    }
    return transaction.folders().empty(target, WriteFolders.anchor(folder, target), purge);
  }

  private boolean mayRemove(Location target, Optional<String> objection) {
    objection.ifPresent(
        reason -> LOG.warn("Keeping {} of table {}: {}", target, table.name(), reason));
    return objection.isEmpty();
  }
}
