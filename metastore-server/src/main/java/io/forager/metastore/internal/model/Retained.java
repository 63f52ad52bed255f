package io.forager.metastore.internal.model;

import io.forager.catalog.Constraint;
import io.forager.metastore.internal.files.KeptFolders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one change dropped from one table.
 *
 * @param table null unless the table itself was dropped
 */
public record Retained(
    long id,
    long tableId,
    long changeId,
    long millis,
    List<KeptFolders> folders,
    @Nullable WholeTable table) {
  /** What a dropped table had, besides its partitions and statistics. */
  public record WholeTable(StoredTable stored, List<Constraint> constraints) {}
}
