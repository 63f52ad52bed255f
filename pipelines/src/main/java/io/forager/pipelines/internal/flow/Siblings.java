package io.forager.pipelines.internal.flow;

import io.forager.catalog.TableName;
import org.jspecify.annotations.Nullable;

/** The datasets of a flow's own pipeline. */
public interface Siblings {
  /** The table that a name stands for in the pipeline's sources. */
  TableName resolve(TableName written);

  /** The flow that fills a table, with its columns known; null if the pipeline has none. */
  @Nullable Flow planned(TableName table);
}
