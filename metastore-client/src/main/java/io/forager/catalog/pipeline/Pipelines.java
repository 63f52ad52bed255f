package io.forager.catalog.pipeline;

import io.forager.catalog.Catalog;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.service.ServiceSource;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pipelines, their updates and who may use them; see docs/pipelines.md. A refusal is a {@code
 * PERMISSION_DENIED}, and an unknown id an {@code OBJECT_NOT_FOUND}.
 */
public interface Pipelines {
  /** How to save a spec. A dry run checks everything and stores nothing. */
  record Saving(@Nullable String runAs, boolean allowDuplicateNames, boolean dryRun) {
    /** A new pipeline then runs as its owner, and an edited one as it did. */
    public static final Saving PLAIN = new Saving(null, false, false);

    public static Saving as(String principal) {
      return new Saving(principal, false, false);
    }
  }

  /** The pipelines of a Forager metastore, for the catalog's caller. */
  static Pipelines of(Catalog catalog) {
    return ServiceSource.of(catalog, Pipelines.class);
  }

  /** Copies the libraries' files as they are now. The caller becomes the owner. */
  Pipeline create(PipelineSpec spec, Saving saving);

  /** With an {@code expectedModifiedMillis} other than 0, a later edit is a {@code CONFLICT}. */
  Pipeline edit(String id, PipelineSpec spec, Saving saving, long expectedModifiedMillis);

  /** Without {@code dropDatasets} they become ordinary tables, and stay governed. */
  void delete(String id, boolean dropDatasets);

  @Reads
  Pipeline get(String id);

  /** Those that the caller may view, in name order. */
  @Reads
  List<Pipeline> list();

  /** The copies that the next update runs. */
  @Reads
  List<SourceFiles.File> sources(String id);

  /** The graph as the last update found it, each dataset after those that it reads. */
  @Reads
  List<Dataset> datasets(String id);

  /** Queues an update and returns its id. It is a {@code CONFLICT} while another is active. */
  String start(String id, UpdateRequest request);

  /** Asks the active update, if any, to stop. A continuous pipeline stays stopped. */
  void stop(String id);

  @Reads
  Update update(String id, String updateId);

  /** Newest first, from the one that follows {@code afterUpdateId}. */
  @Reads
  List<Update> updates(String id, @Nullable String afterUpdateId, int limit);

  @Reads
  List<PipelineEvent> events(String id, PipelineEvent.Filter filter);

  /** For the owner and workspace admins; see {@link PipelineSpec#RESTRICTED_LOGS}. */
  @Reads
  List<PipelineEvent> logs(String id, PipelineEvent.Filter filter);

  /** The owner first. */
  @Reads
  List<PipelineGrant> permissions(String id);

  /**
   * Sets principals' levels by name, and with {@code replace} takes away all others but the
   * owner's. A new {@code IS_OWNER} takes a caller who is both workspace and metastore admin.
   */
  void share(String id, Map<String, PipelineGrant.Level> levels, boolean replace);

  /** Takes away a principal's own level. */
  void unshare(String id, String principal);

  /** The last resort when no one can change an owner. Only who can open the home may call it. */
  void forceOwner(String id, String principal, String reason);

  @Reads
  Lineage lineage(TableName table);
}
