package io.forager.catalog.access;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.service.Reads;
import java.util.List;

/**
 * What an engine asks before it touches data. A refusal is a {@code PERMISSION_DENIED} that names
 * the missing privilege. A stock metastore refuses nothing.
 */
public interface Permissions {
  @Reads
  SessionIdentity identity();

  /** Asks to read a table or view. */
  @Reads
  ReadAccess read(TableName table);

  /** Asks to write at least some partitions of a table. The commit is authorized again. */
  @Reads
  void write(TableName table);

  /** Asks to call a stored function. */
  @Reads
  CallAccess execute(DatabaseName database, String function);

  /** Asks to touch the folders and files that a table's definition names. */
  @Reads
  void useTableFiles(TableName table, List<String> locations, boolean writing);

  /** Asks to touch folders or files that a statement names by their absolute paths. */
  @Reads
  void usePaths(List<String> locations, boolean writing);
}
