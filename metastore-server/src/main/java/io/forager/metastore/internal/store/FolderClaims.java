package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folders in use: each table's, and those of partitions that have a location of their own.
 * Paths are canonical. A very long one is cut, which can only make a folder seem to be in use.
 */
public final class FolderClaims {
  /** The partition id of a table's own claims. */
  public static final long TABLE = 0;

  private static final int MAX_PATH_LENGTH = 600;
  private static final String SELECT =
      "SELECT table_id, partition_id, path FROM forager_folders WHERE ";

  /** The {@code path} ends in a slash unless it was cut. */
  public record Claim(long tableId, long partitionId, String path) {}

  private final Transaction transaction;

  FolderClaims(Transaction transaction) {
    this.transaction = transaction;
  }

  /** The text that the paths of all claims in or below a canonical folder start with. */
  public static String path(Location canonical) {
    String path = canonical + (canonical.path().isEmpty() ? "" : "/");
    return path.codePointCount(0, path.length()) <= MAX_PATH_LENGTH
        ? path
        : path.substring(0, path.offsetByCodePoints(0, MAX_PATH_LENGTH));
  }

  public static Claim claim(long tableId, long partitionId, String location) {
    return new Claim(
        tableId, partitionId, path(WarehouseFiles.canonical(Location.parse(location))));
  }

  /** The claims on a canonical folder, or on anything below it. */
  public List<Claim> within(Location canonical) {
    String prefix = path(canonical);
    return select(
        "path >= ? AND path <= ?", prefix, prefix + Character.toString(Character.MAX_CODE_POINT));
  }

  /** The claims on the folders that a canonical one lies in. */
  public List<Claim> above(Location canonical) {
    return transaction
        .sql()
        .queryIn(SELECT + "path IN (%s)", pathsAbove(canonical), FolderClaims::read);
  }

  public static List<String> pathsAbove(Location canonical) {
    return Stream.iterate(canonical.parent(), folder -> !folder.path().isEmpty(), Location::parent)
        .map(FolderClaims::path)
        .toList();
  }

  /** A claim, with the name of its table. */
  public record Use(long tableId, TableName table, String path) {}

  /**
   * At least the claims that overlap any of some canonical folders, in one query for each file
   * system.
   */
  public List<Use> near(List<Location> folders) {
    Map<String, Location> ancestors = new HashMap<>();
    folders.forEach(
        folder ->
            ancestors.merge(
                folder.scheme() + "://" + folder.authority(), folder, FolderClaims::ancestor));
    List<Use> uses = new ArrayList<>();
    for (Location ancestor : ancestors.values()) {
      String prefix = path(ancestor);
      uses.addAll(
          transaction
              .sql()
              .queryIn(
                  "SELECT table_id, catalog_name, database_name, name, path FROM forager_folders JOIN forager_tables ON id = table_id WHERE (path >= ? AND path <= ?) OR path IN (%s)",
                  Stream.concat(Stream.of(prefix), pathsAbove(ancestor).stream()).toList(),
                  row ->
                      new Use(
                          row.getLong(1),
                          new DatabaseName(row.getString(2), row.getString(3))
                              .table(row.getString(4)),
                          row.getString(5)),
                  prefix,
                  prefix + Character.toString(Character.MAX_CODE_POINT)));
    }
    return uses;
  }

  private static Location ancestor(Location left, Location right) {
    Location shared = left;
    while (!shared.contains(right)) {
      shared = shared.parent();
    }
    return shared;
  }

  /** Whether a canonical path lies in a folder of this table. */
  public boolean holds(long tableId, Location canonical) {
    return !transaction
        .sql()
        .queryIn(
            SELECT + "table_id = ? AND path IN (%s)",
            Stream.concat(Stream.of(path(canonical)), pathsAbove(canonical).stream()).toList(),
            FolderClaims::read,
            tableId)
        .isEmpty();
  }

  public List<Claim> of(long tableId) {
    return select("table_id = ?", tableId);
  }

  private List<Claim> select(String condition, Object... parameters) {
    return transaction.sql().query(SELECT + condition, FolderClaims::read, parameters);
  }

  private static Claim read(ResultSet row) throws SQLException {
    return new Claim(row.getLong(1), row.getLong(2), row.getString(3));
  }

  public void add(List<Claim> claims) {
    transaction
        .changing()
        .batch(
            "INSERT INTO forager_folders (table_id, partition_id, path) VALUES (?, ?, ?)",
            claims,
            claim -> List.of(claim.tableId, claim.partitionId, claim.path));
  }

  public void release(long tableId, List<Long> partitionIds) {
    transaction
        .changing()
        .batch(
            "DELETE FROM forager_folders WHERE table_id = ? AND partition_id = ?",
            partitionIds,
            id -> List.of(tableId, id));
  }

  void releaseAll(long tableId) {
    transaction.changing().update("DELETE FROM forager_folders WHERE table_id = ?", tableId);
  }
}
