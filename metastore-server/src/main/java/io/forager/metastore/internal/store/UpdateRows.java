package io.forager.metastore.internal.store;

import io.forager.metastore.internal.model.StoredUpdate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Pipelines' updates. */
public final class UpdateRows {
  private static final int KEPT_PER_PIPELINE = 1000;

  private final Transaction transaction;

  public UpdateRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<StoredUpdate> find(String id) {
    return select("id = ?", id).stream().findFirst();
  }

  /** Of all pipelines, oldest first. */
  public List<StoredUpdate> active() {
    return select("active = 1 ORDER BY serial_number");
  }

  public Optional<StoredUpdate> active(String pipelineId) {
    return newest(pipelineId, null, 1).stream()
        .filter(update -> update.state().isActive())
        .findFirst();
  }

  public List<StoredUpdate> newest(String pipelineId, @Nullable String afterId, int limit) {
    String order = " ORDER BY serial_number DESC LIMIT " + limit;
    return afterId == null
        ? select("pipeline_id = ?" + order, pipelineId)
        : select(
            "pipeline_id = ? AND serial_number < (SELECT serial_number FROM forager_updates WHERE id = ?)"
                + order,
            pipelineId,
            afterId);
  }

  private List<StoredUpdate> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_updates WHERE " + condition,
            row -> Json.read(row.getString(1), StoredUpdate.class),
            parameters);
  }

  /** Forgets the pipeline's oldest, if it has too many. */
  public void insert(StoredUpdate update) {
    Sql sql = transaction.changing();
    sql.update(
        "INSERT INTO forager_updates (id, pipeline_id, serial_number, active, definition) VALUES (?, ?, ?, 1, ?)",
        update.id(),
        update.pipelineId(),
        transaction.nextId(),
        Json.write(update));
    sql.query(
            "SELECT serial_number FROM forager_updates WHERE pipeline_id = ? ORDER BY serial_number DESC LIMIT 1 OFFSET "
                + KEPT_PER_PIPELINE,
            row -> row.getLong(1),
            update.pipelineId())
        .forEach(
            last ->
                sql.update(
                    "DELETE FROM forager_updates WHERE pipeline_id = ? AND serial_number <= ?",
                    update.pipelineId(),
                    last));
  }

  public void replace(StoredUpdate update) {
    transaction
        .changing()
        .update(
            "UPDATE forager_updates SET active = ?, definition = ? WHERE id = ?",
            update.state().isActive() ? 1 : 0,
            Json.write(update),
            update.id());
  }
}
