package io.forager.catalog;

import io.forager.catalog.internal.service.Reads;
import java.util.List;

/** The past of a Forager metastore, as far back as its retention period. */
public interface History {
  /**
   * One change to a table, its partitions, or a database.
   *
   * @param number from 1
   * @param millis when it was committed, since the epoch
   * @param operation what was done, such as {@code ALTER TABLE}
   */
  record Version(long number, long millis, String principal, String operation) {}

  /** A table's definition at one version. */
  record Definition(Table table, List<Constraint> constraints) {}

  /** A table that {@link #undrop} can bring back; the times are since the epoch. */
  record DroppedTable(TableName name, Table.Kind kind, long droppedMillis, long expiryMillis) {}

  /** The newest first. */
  @Reads
  List<Version> tableVersions(TableName table);

  /** The newest first. A change to one of its tables is not a version of the database. */
  @Reads
  List<Version> databaseVersions(DatabaseName database);

  @Reads
  Definition definition(TableName table, long version);

  /**
   * Gives a table and its partitions the definitions of a version, as a new version. Its name,
   * owner and rows stay, and so do partitions that were added since. Changes nothing if files are
   * gone.
   */
  void restoreTable(TableName table, long version);

  void restoreDatabase(DatabaseName database, long version);

  /** The newest first. */
  @Reads
  List<DroppedTable> droppedTables(DatabaseName database);

  /** Brings back the table last dropped under this name, with its partitions and managed files. */
  void undrop(TableName table);
}
