package io.forager.metastore.internal.store;

import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.metastore.internal.model.StoredPipeline;
import java.util.List;
import java.util.Optional;

/** Pipelines and the copies of their sources. They are neither cached nor logged. */
public final class PipelineRows {
  /** The files that one of a pipeline's libraries stood for when it was saved. */
  public record Copy(PipelineSpec.Library library, List<SourceFiles.File> files) {}

  private final Transaction transaction;

  public PipelineRows(Transaction transaction) {
    this.transaction = transaction;
  }

  public Optional<StoredPipeline> find(String id) {
    return select("WHERE id = ?", id).stream().findFirst();
  }

  /** In name order. */
  public List<StoredPipeline> all() {
    return select("ORDER BY name, id");
  }

  public List<StoredPipeline> named(String name) {
    return select("WHERE name = ?", name);
  }

  public List<StoredPipeline> due() {
    return select("WHERE due_millis > 0 AND due_millis <= ?", transaction.millis());
  }

  private List<StoredPipeline> select(String rest, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_pipelines " + rest,
            row -> Json.read(row.getString(1), StoredPipeline.class),
            parameters);
  }

  public void put(StoredPipeline pipeline) {
    Sql sql = transaction.changing();
    sql.update("DELETE FROM forager_pipelines WHERE id = ?", pipeline.id());
    sql.update(
        "INSERT INTO forager_pipelines (id, name, due_millis, definition) VALUES (?, ?, ?, ?)",
        pipeline.id(),
        pipeline.spec().name(),
        pipeline.dueMillis(),
        Json.write(pipeline));
  }

  /** With its sources, updates, events and graph. */
  public void delete(String id) {
    Sql sql = transaction.changing();
    for (String part : List.of("pipeline_sources", "updates", "pipeline_events", "datasets")) {
      sql.update("DELETE FROM forager_" + part + " WHERE pipeline_id = ?", id);
    }
    sql.update("DELETE FROM forager_pipelines WHERE id = ?", id);
  }

  public List<Copy> copies(String id) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_pipeline_sources WHERE pipeline_id = ?",
            row -> List.of(Json.read(row.getString(1), Copy[].class)),
            id)
        .stream()
        .findFirst()
        .orElse(List.of());
  }

  public void putCopies(String id, List<Copy> copies) {
    Sql sql = transaction.changing();
    sql.update("DELETE FROM forager_pipeline_sources WHERE pipeline_id = ?", id);
    sql.update(
        "INSERT INTO forager_pipeline_sources (pipeline_id, definition) VALUES (?, ?)",
        id,
        Json.write(copies));
  }
}
