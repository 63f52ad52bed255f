package io.forager.metastore.internal.model;

import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One change, as the log holds it.
 *
 * @param database empty for a catalog
 * @param table empty, with a {@code tableId} of 0, unless a table is concerned
 */
public record Event(
    Kind kind, String catalog, String database, String table, long tableId, Change change) {
  /** Mostly named as Hive's notifications are. */
  public enum Kind {
    CREATE_CATALOG,
    ALTER_CATALOG,
    DROP_CATALOG,
    CREATE_DATABASE,
    ALTER_DATABASE,
    DROP_DATABASE,
    CREATE_TABLE,
    ALTER_TABLE,
    RENAME_TABLE,
    DROP_TABLE,
    ADD_PARTITION,
    ALTER_PARTITION,
    DROP_PARTITION,
    CREATE_FUNCTION,
    DROP_FUNCTION,
    ADD_CONSTRAINT,
    DROP_CONSTRAINT,
    INSERT,
    /** A change to principals or grants. It says no more, and is shown to no client. */
    ALTER_ACCESS
  }

  /** What is created has no state before, and what is dropped none after. */
  public record Change(@Nullable State before, @Nullable State after) {}

  /** The files that a client says it has written. */
  public record Insertion(boolean replaces, List<String> files) {}

  /** The objects concerned; the rest are null. */
  public record State(
      @Nullable CatalogDefinition catalog,
      @Nullable Database database,
      @Nullable Table table,
      @Nullable List<PartitionGroup> partitions,
      @Nullable FunctionDefinition function,
      @Nullable List<Constraint> constraints,
      @Nullable Insertion insertion) {
    public static State of(CatalogDefinition catalog) {
      return new State(catalog, null, null, null, null, null, null);
    }

    public static State of(Database database) {
      return new State(null, database, null, null, null, null, null);
    }

    public static State of(Table table) {
      return new State(null, null, table, null, null, null, null);
    }

    public static State of(
        Table table, List<StoredPartition> partitions, @Nullable Insertion insertion) {
      return new State(null, null, table, PartitionGroup.of(partitions), null, null, insertion);
    }

    public static State of(FunctionDefinition function) {
      return new State(null, null, null, null, function, null, null);
    }

    public static State of(List<Constraint> constraints) {
      return new State(null, null, null, null, null, constraints, null);
    }
  }

  public static Event onCatalog(
      Kind kind, String catalog, @Nullable State before, @Nullable State after) {
    return new Event(kind, catalog, "", "", 0, new Change(before, after));
  }

  public static Event onDatabase(
      Kind kind, DatabaseName name, @Nullable State before, @Nullable State after) {
    return new Event(kind, name.catalog(), name.name(), "", 0, new Change(before, after));
  }

  public static Event onTable(
      Kind kind, StoredTable table, @Nullable State before, @Nullable State after) {
    DatabaseName database = table.name().database();
    return new Event(
        kind,
        database.catalog(),
        database.name(),
        table.name().name(),
        table.id(),
        new Change(before, after));
  }
}
