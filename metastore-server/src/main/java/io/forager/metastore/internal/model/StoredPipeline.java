package io.forager.metastore.internal.model;

import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.PipelineSpec;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline as it is stored. Principals go by their ids.
 *
 * @param standalone the one dataset, if a SQL statement made the pipeline for it
 * @param dueMillis when the next update is to start; 0 for never
 */
public record StoredPipeline(
    String id,
    PipelineSpec spec,
    String creator,
    Identities identities,
    @Nullable TableName standalone,
    long modifiedMillis,
    long dueMillis) {
  /**
   * Who may use a pipeline, and whom it acts for.
   *
   * @param chosenRunAs {@link AccessList#NOBODY} while it runs as its owner
   * @param savedAtHome whether its source came from one who can open the home, and so may name any
   *     folder, which a remote caller may not
   */
  public record Identities(
      long owner, long chosenRunAs, boolean savedAtHome, Map<Long, PipelineGrant.Level> levels) {
    public long runAs() {
      return chosenRunAs == AccessList.NOBODY ? owner : chosenRunAs;
    }

    public Identities withRunAs(long chosen) {
      return new Identities(owner, chosen, savedAtHome, levels);
    }

    public Identities savedBy(Caller editor) {
      return new Identities(owner, chosenRunAs, editor.standing() == Caller.Standing.HOME, levels);
    }

    public Identities shared(long changedOwner, Map<Long, PipelineGrant.Level> changed) {
      return new Identities(changedOwner, chosenRunAs, savedAtHome, changed);
    }
  }

  /** A new pipeline that its creator owns. */
  public static StoredPipeline of(
      PipelineSpec spec,
      Caller creator,
      long creatorId,
      @Nullable TableName standalone,
      long millis) {
    Identities identities = new Identities(creatorId, AccessList.NOBODY, false, Map.of());
    return new StoredPipeline(
        UUID.randomUUID().toString(),
        spec,
        creator.name(),
        identities.savedBy(creator),
        standalone,
        millis,
        0);
  }

  /** Two edits never share a time, so that a stale one can be told. */
  public StoredPipeline edited(PipelineSpec changed, long millis) {
    return new StoredPipeline(
        id,
        changed,
        creator,
        identities,
        standalone,
        Math.max(millis, modifiedMillis + 1),
        dueMillis);
  }

  public StoredPipeline with(Identities changed) {
    return new StoredPipeline(id, spec, creator, changed, standalone, modifiedMillis, dueMillis);
  }

  public StoredPipeline dueAt(long millis) {
    return new StoredPipeline(id, spec, creator, identities, standalone, modifiedMillis, millis);
  }
}
