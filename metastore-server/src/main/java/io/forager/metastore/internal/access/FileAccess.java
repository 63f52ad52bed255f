package io.forager.metastore.internal.access;

import io.forager.catalog.ForagerException;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.internal.commit.WriteFolders;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.model.AccessList;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.AccessRows;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.Transaction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Which folders a caller may name, so that no path leads around a grant. Three rules hold, however
 * a path is spelled:
 *
 * <ul>
 *   <li>The private part of the home, and a governed table's folder, are closed to all but the
 *       table's owner, and so is any folder that holds them.
 *   <li>A principal needs a grant for what lies in an external location.
 *   <li>A query that the server runs stays within the warehouse's tables and external locations.
 * </ul>
 */
public final class FileAccess {
  private static final String PATH = "PATH";

  private final Transaction transaction;
  private final Authorizer authorizer;
  private final String action;

  public FileAccess(Transaction transaction, String action) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
    this.action = action;
  }

  /**
   * Checks folders that are to become a table's or its partitions'.
   *
   * @param tableId 0 for a new table
   * @param deletable whether the table may delete their files
   */
  public void requireForTable(long tableId, List<Location> folders, boolean deletable) {
    if (isExempt(folders)) {
      return;
    }
    List<Location> paths = canonical(folders);
    refuseOverlaps(
        paths, true, other -> other.tableId() == tableId || authorizer.owns(target(other)));
    for (Location path : paths) {
      requireGrant(path, Privilege.READ_FILES, true);
      if (deletable) {
        requireGrant(path, Privilege.WRITE_FILES, true);
      }
    }
  }

  /** Checks the folder of a catalog or schema, which may well hold governed tables. */
  public void requireForContainer(Location folder) {
    if (!isExempt(List.of(folder))) {
      Location path = WarehouseFiles.canonical(folder);
      refuseOverlaps(List.of(path), false, other -> authorizer.owns(target(other)));
      requireGrant(path, Privilege.READ_FILES, true);
    }
  }

  /** A new owner's grants on external locations must not serve one who lacks them. */
  public void requireForTransfer(StoredTable table) {
    if (!authorizer.rights().isMetastoreAdmin()) {
      for (FolderClaims.Claim claim : transaction.claims().of(table.id())) {
        Location path = Location.parse(claim.path());
        if (!transaction.files().isInWarehouse(path)) {
          requireGrant(path, Privilege.READ_FILES, true);
          requireGrant(path, Privilege.WRITE_FILES, true);
        }
      }
    }
  }

  /** Checks paths that a statement names. */
  public void requirePaths(List<String> locations, Privilege privilege) {
    List<Location> paths = spelledByEngine(locations);
    if (!isExempt(paths)) {
      refuseOverlaps(paths, true, other -> authorizer.owns(target(other)));
      paths.forEach(path -> requireGrant(path, privilege, false));
      locationAround(paths.get(0))
          .ifPresent(location -> Audit.read(transaction, action, location.securable()));
    }
  }

  /**
   * Checks the paths that a table is about to be read or written at. Its properties may name any,
   * and its folder may have become another table's since it was made.
   */
  public void requireTablePaths(StoredTable table, List<String> locations, Privilege privilege) {
    List<Location> paths = spelledByEngine(locations);
    if (isExempt(paths)) {
      return;
    }
    refuseOverlaps(
        paths, true, other -> other.tableId() == table.id() || mayShare(table, other, privilege));
    if (isDeputy()) {
      for (Location path : paths) {
        if (!transaction.files().isInWarehouse(path) && !isGrantedToOwner(table, path, privilege)) {
          requireGrant(path, privilege, true);
        }
      }
    }
  }

  /**
   * A second table on a governed table's folder is no way around the first one's grants, and does
   * not shut out those who hold them.
   */
  private boolean mayShare(StoredTable table, FolderClaims.Use other, Privilege privilege) {
    Target own = Target.table(table);
    Target theirs = target(other);
    AccessRows lists = new AccessRows(transaction);
    boolean usesAllOfTheirs =
        !Ownership.hasPolicy(transaction, theirs)
            && authorizer.may(Privilege.SELECT, theirs)
            && (privilege == Privilege.READ_FILES || authorizer.may(Privilege.MODIFY, theirs));
    if (usesAllOfTheirs || authorizer.owns(theirs)) {
      return true;
    }
    long owner = lists.get(own.key()).owner();
    return authorizer.isGoverned(own)
        && table.id() < other.tableId()
        && (owner == AccessList.NOBODY
            ? own.outermost().equals(theirs.outermost())
            : owner == lists.get(theirs.key()).owner())
        && transaction.claims().of(table.id()).stream()
            .anyMatch(
                claim ->
                    claim.path().startsWith(other.path()) || other.path().startsWith(claim.path()));
  }

  private boolean isGrantedToOwner(StoredTable table, Location path, Privilege privilege) {
    long owner = new AccessRows(transaction).get(Target.table(table).key()).owner();
    return locationAround(path)
            .filter(
                location -> Authorizer.forPrincipal(transaction, owner).may(privilege, location))
            .isPresent()
        && transaction.claims().holds(table.id(), path);
  }

  private void refuseOverlaps(
      List<Location> paths, boolean alsoParents, Predicate<FolderClaims.Use> tolerated) {
    for (Location path : paths) {
      if (path.path().contains("/" + WriteFolders.PREFIX)) {
        throw refusal(
            path, "may not use " + path + ", which holds a table's staged or retained files");
      }
    }
    if (!new AccessRows(transaction).mayHaveGovernedTables()) {
      return;
    }
    NavigableSet<String> closed = new TreeSet<>();
    Map<Long, Boolean> governed = new HashMap<>();
    for (FolderClaims.Use use : transaction.claims().near(paths)) {
      if (governed.computeIfAbsent(use.tableId(), id -> authorizer.isGoverned(target(use)))
          && !tolerated.test(use)) {
        closed.add(use.path());
      }
    }
    for (int i = 0; i < paths.size() && !closed.isEmpty(); i++) {
      Location path = paths.get(i);
      String text = FolderClaims.path(path);
      String below = closed.ceiling(text);
      if (closed.contains(text)
          || FolderClaims.pathsAbove(path).stream().anyMatch(closed::contains)
          || (alsoParents && below != null && below.startsWith(text))) {
        throw refusal(path, "lacks ownership of a governed table whose folder overlaps " + path);
      }
    }
  }

  /**
   * The warehouse needs no grant where a table is concerned, and nothing outside a location has
   * any.
   */
  private void requireGrant(Location path, Privilege privilege, boolean forTable) {
    Optional<Target> location = locationAround(path);
    if (location.isPresent()) {
      boolean takesGrant =
          transaction.caller().isAuthenticated() || authorizer.isGoverned(Target.HIVE);
      if (takesGrant && !authorizer.may(privilege, location.get())) {
        throw authorizer.denial(action, privilege, location.get());
      }
    } else if (isDeputy() && !(forTable && transaction.files().isInWarehouse(path))) {
      throw refusal(
          path,
          "lacks "
              + privilege.words()
              + " on an EXTERNAL LOCATION that holds "
              + path
              + ", and the server touches no other path for a remote caller");
    }
  }

  private Optional<Target> locationAround(Location path) {
    return new AccessRows(transaction)
        .locations().stream()
            .filter(location -> folderOf(location).contains(path))
            .findFirst()
            .map(location -> Target.location(location.name()));
  }

  public static Location folderOf(ExternalLocation location) {
    return WarehouseFiles.canonical(Location.parse(location.url()));
  }

  /** To the engine, a path without a scheme is local. */
  private List<Location> spelledByEngine(List<String> locations) {
    List<Location> paths =
        canonical(
            locations.stream()
                .map(
                    text ->
                        transaction.files().qualify(text.startsWith("/") ? "file:" + text : text))
                .toList());
    for (Location path : paths) {
      if (transaction.files().isPrivate(path)) {
        throw refusal(path, "may not use " + path + ", which overlaps the metastore's own files");
      }
    }
    return paths;
  }

  private static List<Location> canonical(List<Location> locations) {
    return locations.stream().map(WarehouseFiles::canonical).toList();
  }

  private boolean isExempt(List<Location> locations) {
    return locations.isEmpty() || transaction.caller().isUnrestricted();
  }

  private boolean isDeputy() {
    return transaction.caller().standing() == Caller.Standing.DEPUTY;
  }

  private static Target target(FolderClaims.Use use) {
    return Target.table(use.tableId(), use.table());
  }

  private ForagerException refusal(Location path, String reason) {
    return Audit.refusal(transaction, action, PATH, path.toString(), reason);
  }
}
