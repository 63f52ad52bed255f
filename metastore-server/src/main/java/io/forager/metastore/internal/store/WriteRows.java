package io.forager.metastore.internal.store;

import io.forager.catalog.internal.commit.CommitRecord;
import io.forager.metastore.internal.model.StoredWrite;
import io.forager.metastore.internal.model.StoredWrite.State;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writes and the checkpoints that they commit. They are neither cached nor logged. */
public final class WriteRows {
  private static final String SELECT =
      "SELECT id, table_id, state, heartbeat_millis, event_id, definition, commit_record FROM forager_writes WHERE ";

  private final Transaction transaction;

  WriteRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<StoredWrite> find(String id) {
    return select("id = ?", id).stream().findFirst();
  }

  /** The write that has the table's turn, or whose files are being moved. */
  public Optional<StoredWrite> holdingTurn(long tableId) {
    return select("state IN ('IN_TURN', 'COMMITTED') AND table_id = ?", tableId).stream()
        .findFirst();
  }

  public Optional<StoredWrite> open(long tableId) {
    return select("state = 'COMMITTED' AND table_id = ?", tableId).stream().findFirst();
  }

  public List<StoredWrite> committedAfter(long tableId, long eventId) {
    return select(
        "state IN ('COMMITTED', 'FINISHED') AND table_id = ? AND event_id > ?", tableId, eventId);
  }

  /** Some of the writes in a state whose last heartbeat was before a time, the oldest first. */
  public List<StoredWrite> silent(State state, long beforeMillis, int limit) {
    return select(
        "state = ? AND heartbeat_millis < ? ORDER BY heartbeat_millis LIMIT " + limit,
        state.name(),
        beforeMillis);
  }

  private List<StoredWrite> select(String condition, Object... parameters) {
    return transaction.sql().query(SELECT + condition, WriteRows::read, parameters);
  }

  private static StoredWrite read(ResultSet row) throws SQLException {
    String commit = row.getString(7);
    return new StoredWrite(
        row.getString(1),
        row.getLong(2),
        State.valueOf(row.getString(3)),
        row.getLong(4),
        row.getLong(5),
        Json.read(row.getString(6), StoredWrite.Target.class),
        commit == null ? null : Json.read(commit, CommitRecord.class));
  }

  public void insert(String id, long tableId, StoredWrite.Target target) {
    update(
        "INSERT INTO forager_writes (id, table_id, state, heartbeat_millis, event_id, definition) VALUES (?, ?, 'STAGING', ?, 0, ?)",
        id,
        tableId,
        transaction.millis(),
        Json.write(target));
  }

  /** This counts as a heartbeat. */
  public void setState(String id, long tableId, State state) {
    update(
        "UPDATE forager_writes SET table_id = ?, state = ?, heartbeat_millis = ? WHERE id = ?",
        tableId,
        state.name(),
        transaction.millis(),
        id);
  }

  public void commit(long tableId, CommitRecord commit) {
    update(
        "UPDATE forager_writes SET table_id = ?, state = 'COMMITTED', heartbeat_millis = ?, event_id = ?, commit_record = ? WHERE id = ?",
        tableId,
        transaction.millis(),
        transaction.changeId(),
        Json.write(commit),
        commit.id());
  }

  public void delete(String id) {
    update("DELETE FROM forager_writes WHERE id = ?", id);
  }

  /** Ends the lease of every write that is under way. */
  public void voidLeases() {
    update(
        "UPDATE forager_writes SET heartbeat_millis = 0 WHERE state IN ('STAGING', 'IN_TURN', 'COMMITTED')");
  }

  public boolean anyUnderWay() {
    return !select("state IN ('STAGING', 'IN_TURN', 'COMMITTED') LIMIT 1").isEmpty();
  }

  public Optional<String> checkpoint(long tableId, String name) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_checkpoints WHERE table_id = ? AND name = ?",
            row -> row.getString(1),
            tableId,
            name)
        .stream()
        .findFirst();
  }

  public void setCheckpoint(long tableId, String name, String position) {
    update("DELETE FROM forager_checkpoints WHERE table_id = ? AND name = ?", tableId, name);
    update(
        "INSERT INTO forager_checkpoints (table_id, name, definition) VALUES (?, ?, ?)",
        tableId,
        name,
        position);
  }

  public void deleteCheckpoints(long tableId) {
    update("DELETE FROM forager_checkpoints WHERE table_id = ?", tableId);
  }

  private void update(String statement, Object... parameters) {
    transaction.changing().update(statement, parameters);
  }
}
