package io.forager.catalog.internal.policy;

import io.forager.catalog.TableName;
import io.forager.catalog.access.CallAccess;
import io.forager.catalog.internal.service.Reads;
import org.jspecify.annotations.Nullable;

/** The metastore's operations on row filters and masks. See docs/masks.md. */
public interface Protections {
  /** Attaches a table's row filter in place of any other, or with null drops it. */
  void setFilter(TableName table, @Nullable Policy filter);

  /** Attaches a column's mask in place of any other, or with null drops it. */
  void setMask(TableName table, String column, @Nullable Policy mask);

  /**
   * A function that is attached to a table, for a reader who needs no privilege on it; else null.
   */
  @Reads
  @Nullable CallAccess attached(TableName table, TableName function);

  /** Fails unless the caller could drop the table's policies, and so may know what they hide. */
  @Reads
  void requireManager(TableName table);
}
