package io.forager.catalog;

import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.access.Principals;
import io.forager.catalog.internal.OpenPermissions;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.internal.thrift.ConnectionPool;
import io.forager.catalog.internal.transaction.PendingChanges;
import java.util.List;
import java.util.Map;

/**
 * A metastore: Forager's or a stock one, remote or embedded. Safe for many threads. Every failure
 * is a {@link ForagerException}, whose code tells a missing or duplicate object from the rest.
 */
public interface Catalog extends AutoCloseable {
  /** The names of the catalogs, in order. */
  List<String> catalogNames();

  /** The names of a catalog's databases, in order. */
  List<String> databaseNames(String catalog);

  Database database(DatabaseName name);

  void createDatabase(Database database);

  /**
   * Replaces a database's parameters, and its comment, locations and owner where they are given.
   */
  void alterDatabase(Database database);

  /** Drops an empty database or, with {@code cascade}, its tables too. */
  void dropDatabase(DatabaseName name, boolean cascade);

  /** The names of a database's tables and views, in order. */
  List<String> tableNames(DatabaseName database);

  Table table(TableName name);

  /** Which writes to a transactional table are committed now. */
  default CommittedWrites committedWrites(Table table) {
    return CommittedWrites.recordedIn(table);
  }

  default void createTable(Table table) {
    createTable(table, List.of());
  }

  /** The columns of one key follow each other in {@code constraints}, from position 1. */
  void createTable(Table table, List<Constraint> constraints);

  /** A table's constraints, with one entry for each column of a key. */
  List<Constraint> constraints(TableName table);

  /** The foreign keys that refer to a table, with one entry for each column. */
  List<Constraint> references(TableName table);

  /** Adds one constraint, given as its columns. */
  void addConstraint(List<Constraint> columns);

  void dropConstraint(TableName table, String name);

  /** Replaces a table's definition, and renames it if {@code table} has another name. */
  void alterTable(TableName name, Table table, boolean cascadeToPartitions);

  /** Drops a table or view, and a managed table's files. */
  void dropTable(TableName name, boolean purge);

  /**
   * The escaped names of a table's partitions, such as {@code dt=2027-01-04/region=eu}, in order.
   */
  List<String> partitionNames(TableName table);

  /**
   * At least the partitions in which each key of {@code ranges} lies in one of its ranges, in name
   * order. A metastore that cannot apply a range returns more; an empty map gives all.
   */
  List<Partition> partitions(Table table, Map<String, List<KeyRange>> ranges);

  /** Adds all the partitions or none. With {@code ifNotExists}, those that exist are skipped. */
  void addPartitions(TableName table, List<Partition> partitions, boolean ifNotExists);

  /** Replaces the partitions that have the same values. */
  void alterPartitions(TableName table, List<Partition> partitions);

  /** Gives the partition with {@code values} the values and definition of {@code renamed}. */
  void renamePartition(TableName table, List<String> values, Partition renamed);

  /** Moves the partitions whose first keys have these values, with their folders, to a table. */
  void exchangePartitions(TableName source, TableName target, Map<String, String> values);

  /** Drops the partitions with these values, and a managed table's files in them. */
  void dropPartitions(TableName table, List<List<String>> values, boolean purge);

  /**
   * Stores statistics by partition name, or else the table's own under {@link Statistics#TABLE}.
   */
  void setStatistics(TableName table, Map<String, Statistics> statistics);

  /**
   * What is stored of these columns, current or not, by the names that {@link #setStatistics}
   * takes.
   */
  Map<String, List<ColumnSummary>> columnStatistics(
      TableName table, List<String> partitions, List<String> columns);

  /** The names of a database's functions, in order. */
  List<String> functionNames(DatabaseName database);

  FunctionDefinition function(DatabaseName database, String name);

  void createFunction(FunctionDefinition function);

  /** Replaces the function that has the same name. */
  void alterFunction(FunctionDefinition function);

  void dropFunction(DatabaseName database, String name);

  /** Versions, and dropped tables. Needs a Forager metastore. */
  default History history() {
    return ServiceSource.of(this, History.class);
  }

  /** Starts a transaction over metadata. Needs a Forager metastore. */
  default CatalogTransaction begin() {
    return PendingChanges.begin(this);
  }

  /** What the caller may read and write. */
  default Permissions permissions() {
    return ServiceSource.isForager(this)
        ? ServiceSource.of(this, Permissions.class)
        : new OpenPermissions(ConnectionPool.localUser());
  }

  /** Users, groups and tokens. Needs a Forager metastore. */
  default Principals principals() {
    return ServiceSource.of(this, Principals.class);
  }

  /** Grants, owners and the audit log. Needs a Forager metastore. */
  default Governance governance() {
    return ServiceSource.of(this, Governance.class);
  }

  /**
   * This catalog with the rights of a view's or function's definer, as {@link Permissions} names
   * it. It closes with this one.
   */
  Catalog withRightsOf(String definer);

  @Override
  void close();
}
