package io.forager.metastore.internal.store;

import io.forager.metastore.internal.model.Event;
import java.util.List;

/** The event log, read as the history of one table. */
public final class HistoryRows {
  /**
   * An event without its contents.
   *
   * @param changeId shared by the events of one version
   */
  public record Step(
      long id, long changeId, long millis, Event.Kind kind, String operation, String principal) {}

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

  /** Whether neither of the two above holds, in one query. */
  public boolean isQuiet(long tableId, long afterEvent) {
    return transaction
            .sql()
            .number(
                "SELECT (SELECT COUNT(*) FROM forager_moves) + (SELECT COUNT(*) FROM forager_events WHERE table_id = ? AND id > ?)",
                tableId,
                afterEvent)
        == 0;
  }

  /** In order. */
  public List<Step> steps(long tableId, long afterEvent) {
    return select("table_id = ? AND id > ?", tableId, afterEvent);
  }

  private List<Step> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT id, COALESCE(change_id, id), time_millis, kind, COALESCE(operation, REPLACE(kind, '_', ' ')), principal FROM forager_events WHERE "
                + condition
                + " ORDER BY id",
            row ->
                new Step(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    Event.Kind.valueOf(row.getString(4)),
                    row.getString(5),
                    row.getString(6)),
            parameters);
  }
}
