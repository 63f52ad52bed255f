package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.History.Version;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.model.Event;
import java.util.List;
import java.util.Optional;

/** The event log, read as the history of tables and databases. */
public final class HistoryRows {
  private static final String OF_DATABASE =
      "table_id = 0 AND catalog_name = ? AND database_name = ? AND kind LIKE '%DATABASE'";

  /**
   * An event without its contents.
   *
   * @param changeId shared by the events of one version
   */
  public record Step(
      long id,
      long changeId,
      long millis,
      Event.Kind kind,
      String operation,
      String principal,
      long tableId,
      DatabaseName database) {}

  /** The newest version whose events have expired. */
  public record Expired(Version version, long changeId) {}

  /** The last event of a table or, if the table's name is empty, of a database. */
  public record Touch(TableName subject, long lastEvent) {}

  private final Transaction transaction;

  HistoryRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public boolean hasChanged(long tableId, long afterEvent) {
    return transaction
            .sql()
            .number("SELECT MAX(id) FROM forager_events WHERE table_id = ?", tableId)
        > afterEvent;
  }

  /** Whether a change is moving folders now, or a crash has left one half done. */
  public boolean isMovingFolders() {
    return transaction.sql().number("SELECT COUNT(*) FROM forager_moves") > 0;
  }

  /** Whether some of the events after this one have expired. */
  public boolean hasForgotten(long afterEvent) {
    return transaction.sql().number("SELECT MIN(id) FROM forager_events") > afterEvent + 1;
  }

  /** Whether none of the three above holds, in one query. */
  public boolean isQuiet(long tableId, long afterEvent) {
    return transaction
            .sql()
            .number(
                "SELECT (SELECT COUNT(*) FROM forager_moves) + (SELECT COUNT(*) FROM forager_events WHERE table_id = ? AND id > ?)"
                    + " + CASE WHEN (SELECT MIN(id) FROM forager_events) > ? THEN 1 ELSE 0 END",
                tableId,
                afterEvent,
                afterEvent + 1)
        == 0;
  }

  public List<Touch> touchedAfter(long event) {
    return transaction
        .sql()
        .query(
            "SELECT catalog_name, database_name, table_name, MAX(id) FROM forager_events"
                + " WHERE id > ? AND kind NOT LIKE '%FUNCTION' GROUP BY catalog_name, database_name, table_name",
            row ->
                new Touch(
                    new DatabaseName(row.getString(1), row.getString(2)).table(row.getString(3)),
                    row.getLong(4)),
            event);
  }

  /** In order. */
  public List<Step> steps(long tableId, long afterEvent) {
    return select("table_id = ? AND id > ? ORDER BY id", tableId, afterEvent);
  }

  /** In order, with those of earlier databases of the name. */
  public List<Step> steps(DatabaseName database) {
    return select(OF_DATABASE + " ORDER BY id", database.catalog(), database.name());
  }

  /** The first steps of the log, short of its last one, which always stays. */
  public List<Step> oldest(int limit) {
    return select("id < (SELECT MAX(id) FROM forager_events) ORDER BY id LIMIT " + limit);
  }

  public Event.Change contents(Step step) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_events WHERE id = ?",
            row -> Json.read(row.getString(1), Event.Change.class),
            step.id)
        .stream()
        .findFirst()
        .orElseThrow(
            () -> new ForagerException(ErrorCode.OBJECT_NOT_FOUND, "The version has just expired"));
  }

  public void deleteThrough(long event) {
    transaction.changing().update("DELETE FROM forager_events WHERE id <= ?", event);
  }

  public Optional<Expired> expired(String subject) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_expired_versions WHERE subject = ?",
            row -> Json.read(row.getString(1), Expired.class),
            subject)
        .stream()
        .findFirst();
  }

  public void setExpired(String subject, Expired expired) {
    deleteExpired(subject);
    transaction
        .changing()
        .update(
            "INSERT INTO forager_expired_versions (subject, definition) VALUES (?, ?)",
            subject,
            Json.write(expired));
  }

  public void deleteExpired(String subject) {
    transaction
        .changing()
        .update("DELETE FROM forager_expired_versions WHERE subject = ?", subject);
  }

  private List<Step> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT id, COALESCE(change_id, id), time_millis, kind, COALESCE(operation, REPLACE(kind, '_', ' ')),"
                + " principal, table_id, catalog_name, database_name FROM forager_events WHERE "
                + condition,
            row ->
                new Step(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    Event.Kind.valueOf(row.getString(4)),
                    row.getString(5),
                    row.getString(6),
                    row.getLong(7),
                    new DatabaseName(row.getString(8), row.getString(9))),
            parameters);
  }
}
