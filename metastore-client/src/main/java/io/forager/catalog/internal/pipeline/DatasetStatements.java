package io.forager.catalog.internal.pipeline;

import io.forager.catalog.TableName;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.PipelineSpec;
import io.forager.catalog.pipeline.Schedule;
import io.forager.catalog.pipeline.Update;
import org.jspecify.annotations.Nullable;

/** The metastore's part in SQL statements on materialized views and streaming tables. */
public interface DatasetStatements {
  /** What a definition does about a dataset that has its name. */
  enum Existing {
    FAIL,
    KEEP,
    REFRESH,
    REPLACE
  }

  /**
   * A standalone dataset.
   *
   * @param text its CREATE statement
   * @param spec the name, database, settings and schedule of its pipeline
   */
  record Definition(TableName name, Dataset.Kind kind, String text, PipelineSpec spec) {}

  /** An update: the one asked for, or else another that must end before the caller asks again. */
  record Started(String updateId, boolean asAsked) {}

  /** The definition holds only if its update completes. Null if there is nothing to do. */
  @Nullable Started define(Definition definition, Existing existing);

  Started refresh(TableName dataset, boolean full);

  /** Sets or removes a standalone dataset's schedule. */
  void schedule(TableName dataset, @Nullable Schedule schedule);

  /** For who started the update, or may view its pipeline. */
  @Reads
  Update.Status status(String updateId);

  /** Stops an update that the caller started. */
  void cancel(String updateId);
}
