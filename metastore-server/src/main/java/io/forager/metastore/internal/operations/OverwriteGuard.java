package io.forager.metastore.internal.operations;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.FolderClaims.Claim;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Refuses an overwrite that would take the files of another table or partition with it. */
final class OverwriteGuard {
  private final Transaction transaction;
  private final StoredTable table;
  private final Location folder;
  private @Nullable List<Claim> claimsInFolder;

  OverwriteGuard(Transaction transaction, StoredTable table) {
    this.transaction = transaction;
    this.table = table;
    this.folder = Written.folder(table.definition(), null, List.of());
  }

  void checkTableFolder() {
    check(folder, claim -> claim.tableId() == table.id());
  }

  void check(StoredPartition partition) {
    Location target = Location.parse(Objects.requireNonNull(partition.location()));
    if (partition.ownLocation() != null
        && folder.contains(target)
        && transaction.partitions(table).hasNameWithin(folder.relativize(target))) {
      throw refusal(target, "another partition lies in it");
    }
    if (claimsInFolder == null) {
      claimsInFolder = transaction.claims().within(WarehouseFiles.canonical(folder));
    }
    // Mostly the table's own claim is the only one, and its partitions need no closer look.
    if (claimsInFolder.size() > 1 || partition.ownLocation() != null || !folder.contains(target)) {
      check(
          target, claim -> claim.tableId() == table.id() && claim.partitionId() == partition.id());
    }
  }

  /** As in Hive, another table on the very same folder is another name for the same rows. */
  private void check(Location target, Predicate<Claim> isOwn) {
    Location canonical = WarehouseFiles.canonical(target);
    if (transaction.files().isProtected(canonical)) {
      throw refusal(target, "it holds the warehouse or the metastore's own files");
    }
    String path = FolderClaims.path(canonical);
    for (Claim claim : transaction.claims().within(canonical)) {
      if (!isOwn.test(claim) && (claim.tableId() == table.id() || !claim.path().equals(path))) {
        throw refusal(target, "another table or partition lies in it");
      }
    }
  }

  private ForagerException refusal(Location target, String reason) {
    return Rules.forbidden(
        "Cannot overwrite " + target + " of table " + table.name() + ": " + reason);
  }
}
