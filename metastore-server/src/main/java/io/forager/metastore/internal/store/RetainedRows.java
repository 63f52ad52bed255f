package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.model.Retained;
import io.forager.metastore.internal.model.StoredTable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Dropped tables and folders, until they expire. */
public final class RetainedRows {
  private static final String IN_DATABASE = "catalog_name = ? AND database_name = ?";

  private final Transaction transaction;

  RetainedRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public void insert(
      StoredTable of, List<KeptFolders> folders, Retained.@Nullable WholeTable table) {
    Retained retained =
        new Retained(
            transaction.nextId(),
            of.id(),
            transaction.changeId(),
            transaction.millis(),
            folders,
            table);
    DatabaseName database = of.name().database();
    transaction
        .changing()
        .update(
            "INSERT INTO forager_retained (id, table_id, change_id, time_millis, catalog_name, database_name, table_name, definition) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            retained.id(),
            retained.tableId(),
            retained.changeId(),
            retained.millis(),
            database.catalog(),
            database.name(),
            table == null ? "" : of.name().name(),
            Json.write(retained));
  }

  /** The newest first. */
  public List<Retained> tables(DatabaseName database, long sinceMillis) {
    return select(
        IN_DATABASE + " AND table_name <> '' AND time_millis >= ? ORDER BY id DESC",
        database.catalog(),
        database.name(),
        sinceMillis);
  }

  public Optional<Retained> lastTable(TableName name, long sinceMillis) {
    return select(
            IN_DATABASE + " AND table_name = ? AND time_millis >= ? ORDER BY id DESC LIMIT 1",
            name.database().catalog(),
            name.database().name(),
            name.name(),
            sinceMillis)
        .stream()
        .findFirst();
  }

  /** What was dropped from a table, which lived on, after an event. */
  public List<Retained> foldersOf(long tableId, long afterEvent, long sinceMillis) {
    return select(
        "table_id = ? AND change_id > ? AND table_name = '' AND time_millis >= ? ORDER BY id",
        tableId,
        afterEvent,
        sinceMillis);
  }

  /** Those of the oldest that are from before a time. */
  public List<Retained> oldest(int limit, long beforeMillis) {
    return select(
        "time_millis < ? AND id IN (SELECT id FROM (SELECT id FROM forager_retained ORDER BY id LIMIT "
            + limit
            + ") oldest) ORDER BY id",
        beforeMillis);
  }

  /** Returns whether it was still there. */
  public boolean delete(Retained retained) {
    return transaction.changing().update("DELETE FROM forager_retained WHERE id = ?", retained.id())
        > 0;
  }

  private List<Retained> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_retained WHERE " + condition,
            row -> Json.read(row.getString(1), Retained.class),
            parameters);
  }
}
