package io.forager.catalog.access;

import io.forager.catalog.Table;
import org.jspecify.annotations.Nullable;

/**
 * What a caller may read of a table or view.
 *
 * @param allPartitions false if partition grants hide some; the catalog then lists only the others
 * @param definer for a view that runs with its owner's rights, that owner
 * @param view with a definer, the definition that those rights belong to
 */
public record ReadAccess(boolean allPartitions, @Nullable String definer, @Nullable Table view) {
  public static final ReadAccess EVERYTHING = new ReadAccess(true, null, null);
}
