package io.forager.catalog.pipeline;

import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A node of a pipeline's graph.
 *
 * @param isPrivate whether only the pipeline's own queries can read it
 * @param inputs the datasets, tables and views that its query reads
 * @param paths the folders and files that its query reads
 * @param refresh what the last update that came to it did; null before the first
 */
public record Dataset(
    TableName name,
    Kind kind,
    boolean isPrivate,
    List<TableName> inputs,
    List<String> paths,
    @Nullable Refresh refresh) {
  /** Starts the name of the table that holds a private dataset. */
  public static final String PRIVATE_PREFIX = "forager_private_";

  private static final int ID_CHARACTERS = 8;

  /** What a refresh does: equal its query, or append its query's result on new input. */
  public enum Kind {
    MATERIALIZED_VIEW,
    STREAMING_TABLE;

    /** The table property that shows a dataset's kind. */
    public static final String PROPERTY = "forager.dataset";

    /** Null for an ordinary table or view. */
    public static @Nullable Kind of(Table table) {
      String name = table.parameters().get(PROPERTY);
      for (Kind kind : values()) {
        if (kind.name().equals(name)) {
          return kind;
        }
      }
      return null;
    }

    /** As a sentence writes it. */
    public String words() {
      return name().replace('_', ' ').toLowerCase(Locale.ROOT);
    }
  }

  /**
   * {@code UNCHANGED} had no new input; {@code SKIPPED} was left as it was after a failure or stop.
   */
  public enum State {
    RUNNING,
    COMPLETED,
    UNCHANGED,
    SKIPPED,
    FAILED
  }

  /** How many of a refresh's rows broke an expectation, and whether they were dropped. */
  public record Violations(String expectation, long rows, boolean dropped) {}

  /**
   * One update's work on a dataset.
   *
   * @param rows all that the dataset holds; -1 if unknown
   */
  public record Refresh(
      String updateId,
      State state,
      long millis,
      long rows,
      long rowsWritten,
      long filesRead,
      List<Violations> violations) {}

  /** The table that holds its rows. */
  public TableName table(String pipelineId) {
    return isPrivate
        ? name.database()
            .table(PRIVATE_PREFIX + pipelineId.substring(0, ID_CHARACTERS) + "_" + name.name())
        : name;
  }

  public Dataset with(@Nullable Refresh changed) {
    return new Dataset(name, kind, isPrivate, inputs, paths, changed);
  }
}
