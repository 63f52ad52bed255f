package io.forager.metastore.internal.store;

import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.files.WarehouseFiles;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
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
    List<String> paths =
        Stream.iterate(canonical.parent(), folder -> !folder.path().isEmpty(), Location::parent)
            .map(FolderClaims::path)
            .toList();
    return transaction.sql().queryIn(SELECT + "path IN (%s)", paths, FolderClaims::read);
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
