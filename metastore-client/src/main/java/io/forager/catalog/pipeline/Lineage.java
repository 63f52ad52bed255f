package io.forager.catalog.pipeline;

import io.forager.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What pipelines make a table from, and of it. It names only what the caller may see.
 *
 * @param kind null unless the table is a dataset
 * @param pipelineId null unless the caller may see the dataset's pipeline
 * @param paths empty unless the caller may see the dataset's pipeline
 */
public record Lineage(
    Dataset.@Nullable Kind kind,
    @Nullable String pipelineId,
    List<TableName> upstream,
    List<String> paths,
    List<TableName> downstream) {
  /** What is shown in place of a pipeline that the caller may not see. */
  public static final String NOT_AVAILABLE = "Pipeline not available";
}
