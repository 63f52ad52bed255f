package io.forager.metastore.internal.store;

import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Pipelines' graphs. A row does not say that its table exists, or is the pipeline's. */
public final class DatasetRows {
  private final Transaction transaction;

  public DatasetRows(Transaction transaction) {
    this.transaction = transaction;
  }

  /** What the pipeline's sources define, in order. */
  public List<Dataset> graph(String pipelineId) {
    return select("pipeline_id = ? AND graph_order >= 0 ORDER BY graph_order", pipelineId);
  }

  /** Also what they once defined. */
  public List<Dataset> all(String pipelineId) {
    return select("pipeline_id = ?", pipelineId);
  }

  public Optional<Dataset> find(String pipelineId, TableName table) {
    return select("pipeline_id = ? AND table_name = ? AND graph_order >= 0", pipelineId, key(table))
        .stream()
        .findFirst();
  }

  /** The pipelines whose graphs may read a table. */
  public List<String> mentioning(TableName table) {
    return transaction
        .sql()
        .query(
            "SELECT DISTINCT pipeline_id FROM forager_datasets WHERE definition LIKE ? ESCAPE '!'",
            row -> row.getString(1),
            "%" + Json.write(table).replaceAll("[!%_]", "!$0") + "%");
  }

  private List<Dataset> select(String condition, Object... parameters) {
    return transaction
        .sql()
        .query(
            "SELECT definition FROM forager_datasets WHERE " + condition,
            row -> Json.read(row.getString(1), Dataset.class),
            parameters);
  }

  public void setGraph(String pipelineId, List<Dataset> graph) {
    Sql sql = transaction.changing();
    sql.update("UPDATE forager_datasets SET graph_order = -1 WHERE pipeline_id = ?", pipelineId);
    sql.batch(
        "DELETE FROM forager_datasets WHERE pipeline_id = ? AND table_name = ?",
        graph,
        dataset -> List.of(pipelineId, key(dataset.table(pipelineId))));
    sql.batch(
        "INSERT INTO forager_datasets (pipeline_id, table_name, graph_order, definition) VALUES (?, ?, ?, ?)",
        IntStream.range(0, graph.size()).boxed().toList(),
        i -> List.of(pipelineId, key(graph.get(i).table(pipelineId)), i, Json.write(graph.get(i))));
  }

  public void replace(String pipelineId, List<Dataset> datasets) {
    transaction
        .changing()
        .batch(
            "UPDATE forager_datasets SET definition = ? WHERE pipeline_id = ? AND table_name = ?",
            datasets,
            dataset -> List.of(Json.write(dataset), pipelineId, key(dataset.table(pipelineId))));
  }

  private static String key(TableName table) {
    return String.join("\\", table.database().catalog(), table.database().name(), table.name());
  }
}
