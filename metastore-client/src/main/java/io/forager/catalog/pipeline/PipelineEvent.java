package io.forager.catalog.pipeline;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a pipeline, or a line of its logs.
 *
 * @param id larger for later ones; 0 until it is stored
 * @param type such as {@code user_action}, {@code update_progress} or {@code flow_progress}
 * @param details figures and states, for programs
 */
public record PipelineEvent(
    long id,
    long millis,
    Level level,
    String type,
    String message,
    @Nullable String updateId,
    @Nullable String dataset,
    Map<String, String> details,
    Update.@Nullable Failure failure) {
  /**
   * The type of the lines that {@link Pipelines#logs} gives, and {@link Pipelines#events} does not.
   */
  public static final String LOG = "log";

  /** How much it matters. */
  public enum Level {
    INFO,
    WARN,
    ERROR,
    METRICS
  }

  /**
   * Which events to give. Each bound is inclusive.
   *
   * @param levels empty for all
   * @param limit at most {@link #MAX_LIMIT}
   */
  public record Filter(
      @Nullable String updateId,
      Set<Level> levels,
      long fromId,
      long toId,
      long fromMillis,
      long toMillis,
      boolean oldestFirst,
      int limit) {
    public static final int MAX_LIMIT = 10_000;

    public static Filter newest(@Nullable String updateId, int limit) {
      return new Filter(updateId, Set.of(), 0, Long.MAX_VALUE, 0, Long.MAX_VALUE, false, limit);
    }

    /** For following an update: those after the last one seen, oldest first. */
    public static Filter after(@Nullable String updateId, long id) {
      return new Filter(
          updateId, Set.of(), id + 1, Long.MAX_VALUE, 0, Long.MAX_VALUE, true, MAX_LIMIT);
    }
  }

  public PipelineEvent withId(long stored) {
    return new PipelineEvent(
        stored, millis, level, type, message, updateId, dataset, details, failure);
  }
}
