package io.forager.metastore.internal.operations;

import io.forager.metastore.internal.store.HistoryRows;
import java.util.Set;

/** The names in a table's history that the metastore acts on. */
public final class Operations {
  public static final String REPLACE = "REPLACE TABLE";
  public static final String RESTORE = "RESTORE METADATA";
  public static final String UNDROP = "UNDROP TABLE";
  public static final String RENAME_PARTITION = "RENAME PARTITION";

  /** Hive's call, which deletes files with no commit record. */
  public static final String TRUNCATE_CALL = "TRUNCATE TABLE";

  /** What a writer may call its commit. */
  static final Set<String> WRITES =
      Set.of("INSERT", "INSERT OVERWRITE", "LOAD DATA", "TRUNCATE", "WRITE");

  private static final Set<String> MOVING =
      Set.of(REPLACE, RESTORE, UNDROP, RENAME_PARTITION, TRUNCATE_CALL);

  private Operations() {}

  /** Whether a listing that was taken across this event may be of no one state of the table. */
  static boolean disrupts(HistoryRows.Step step) {
    return switch (step.kind()) {
      case DROP_TABLE, RENAME_TABLE, DROP_PARTITION -> true;
      default -> MOVING.contains(step.operation());
    };
  }
}
