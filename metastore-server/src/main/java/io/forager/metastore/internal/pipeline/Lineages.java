package io.forager.metastore.internal.pipeline;

import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Lineage;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.DatasetAccess;
import io.forager.metastore.internal.access.PipelineAccess;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.model.StoredPipeline;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.store.DatasetRows;
import io.forager.metastore.internal.store.PipelineRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows pipelines' graphs from a table, through private datasets, to what the caller may see. */
final class Lineages {
  private final Transaction transaction;
  private final Authorizer authorizer;
  private final DatasetRows rows;

  Lineages(Transaction transaction) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
    this.rows = new DatasetRows(transaction);
  }

  Lineage of(TableName name) {
    StoredTable table = TableOperations.get(transaction, name);
    List<TableName> downstream =
        rows.mentioning(name).stream()
            .flatMap(id -> published(id).stream())
            .filter(dataset -> dataset.inputs().contains(name))
            .map(Dataset::name)
            .toList();
    StoredPipeline pipeline =
        DatasetAccess.pipelineOf(transaction, table)
            .flatMap(new PipelineRows(transaction)::find)
            .orElse(null);
    if (pipeline == null) {
      return new Lineage(null, null, List.of(), List.of(), visible(downstream));
    }
    Optional<Dataset> dataset =
        published(pipeline.id()).stream().filter(each -> each.name().equals(name)).findFirst();
    boolean available = new PipelineAccess(transaction).seesBehind(table, pipeline);
    return new Lineage(
        Dataset.Kind.of(table.definition()),
        available ? pipeline.id() : null,
        visible(dataset.map(Dataset::inputs).orElse(List.of())),
        dataset.filter(found -> available).map(Dataset::paths).orElse(List.of()),
        visible(downstream));
  }

  /** A pipeline's published datasets, each with its private inputs replaced by what those read. */
  private List<Dataset> published(String pipelineId) {
    Map<TableName, Dataset> hidden = new HashMap<>();
    List<Dataset> published = new ArrayList<>();
    for (Dataset dataset : rows.graph(pipelineId)) {
      Set<TableName> inputs = new LinkedHashSet<>();
      Set<String> paths = new LinkedHashSet<>(dataset.paths());
      for (TableName input : dataset.inputs()) {
        Dataset through = hidden.get(input);
        inputs.addAll(through == null ? List.of(input) : through.inputs());
        paths.addAll(through == null ? List.of() : through.paths());
      }
      Dataset flat =
          new Dataset(
              dataset.name(),
              dataset.kind(),
              dataset.isPrivate(),
              List.copyOf(inputs),
              List.copyOf(paths),
              null);
      if (dataset.isPrivate()) {
        hidden.put(dataset.name(), flat);
      } else if (Outputs.own(transaction, pipelineId, dataset.name()).isPresent()) {
        published.add(flat);
      }
    }
    return published;
  }

  private List<TableName> visible(List<TableName> names) {
    return names.stream()
        .filter(
            name ->
                transaction
                    .tables()
                    .find(name)
                    .map(Target::table)
                    .filter(authorizer::sees)
                    .isPresent())
        .sorted(Comparator.comparing(TableName::toString))
        .toList();
  }
}
