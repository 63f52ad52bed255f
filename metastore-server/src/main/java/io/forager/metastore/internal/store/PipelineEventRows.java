package io.forager.metastore.internal.store;

import io.forager.catalog.pipeline.PipelineEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** One pipeline's events and logs. */
public final class PipelineEventRows {
  private static final int KEPT_OF_EACH = 10_000;

  private final Transaction transaction;
  private final String pipelineId;

  public PipelineEventRows(Transaction transaction, String pipelineId) {
    this.transaction = transaction;
    this.pipelineId = pipelineId;
  }

  public List<PipelineEvent> select(boolean logs, PipelineEvent.Filter filter) {
    StringBuilder query =
        new StringBuilder(
            "SELECT definition FROM forager_pipeline_events WHERE pipeline_id = ? AND is_log = ? AND id BETWEEN ? AND ? AND time_millis BETWEEN ? AND ?");
    List<Object> parameters =
        new ArrayList<>(
            List.of(
                pipelineId,
                logs ? 1 : 0,
                filter.fromId(),
                filter.toId(),
                filter.fromMillis(),
                filter.toMillis()));
    if (filter.updateId() != null) {
      query.append(" AND update_id = ?");
      parameters.add(filter.updateId());
    }
    if (!filter.levels().isEmpty()) {
      query.append(
          filter.levels().stream()
              .map(PipelineEvent.Level::name)
              .collect(Collectors.joining("', '", " AND severity IN ('", "')")));
    }
    query
        .append(filter.oldestFirst() ? " ORDER BY id" : " ORDER BY id DESC")
        .append(" LIMIT ")
        .append(filter.limit());
    return transaction
        .sql()
        .query(
            query.toString(),
            row -> Json.read(row.getString(1), PipelineEvent.class),
            parameters.toArray());
  }

  public void add(List<PipelineEvent> events) {
    transaction
        .changing()
        .batch(
            "INSERT INTO forager_pipeline_events (pipeline_id, is_log, id, update_id, severity, time_millis, definition) VALUES (?, ?, ?, ?, ?, ?, ?)",
            events.stream().map(event -> event.withId(transaction.nextId())).toList(),
            event ->
                List.of(
                    pipelineId,
                    event.type().equals(PipelineEvent.LOG) ? 1 : 0,
                    event.id(),
                    Objects.requireNonNullElse(event.updateId(), ""),
                    event.level().name(),
                    event.millis(),
                    Json.write(event)));
  }

  /** Forgets the oldest, if there are too many. */
  public void trim() {
    Sql sql = transaction.changing();
    for (int isLog : List.of(0, 1)) {
      sql.query(
              "SELECT id FROM forager_pipeline_events WHERE pipeline_id = ? AND is_log = ? ORDER BY id DESC LIMIT 1 OFFSET "
                  + KEPT_OF_EACH,
              row -> row.getLong(1),
              pipelineId,
              isLog)
          .forEach(
              last ->
                  sql.update(
                      "DELETE FROM forager_pipeline_events WHERE pipeline_id = ? AND is_log = ? AND id <= ?",
                      pipelineId,
                      isLog,
                      last));
    }
  }
}
