package io.forager.scan;

import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.exec.Engine;
import io.forager.scan.internal.exec.Query;
import java.util.List;

/**
 * A table, with its definition as of the look-up. Each read finds its partitions and files anew.
 */
public final class WarehouseTable {
  private final Warehouse warehouse;
  private final Table definition;

  WarehouseTable(Warehouse warehouse, Table definition) {
    this.warehouse = warehouse;
    this.definition = definition;
  }

  public Table definition() {
    return definition;
  }

  /** The data columns, then the partition columns. */
  public List<Field> columns() {
    return scan().columns();
  }

  /** A scan of all rows and columns. */
  public TableScan scan() {
    return new TableScan(warehouse, query -> query.table(definition), null, List.of());
  }

  /** Begins adding rows. */
  public TableWriter append() {
    return write(false);
  }

  /**
   * Begins replacing the table's rows or, if it has partitions, those of the ones that get rows.
   */
  public TableWriter overwrite() {
    return write(true);
  }

  private TableWriter write(boolean overwrites) {
    Query query = Engine.of(warehouse).newQuery(warehouse.catalog(), warehouse.zone());
    try {
      return new TableWriter(query, query.catalog().table(definition.name()), overwrites);
    } catch (RuntimeException e) {
      query.close();
      throw e;
    }
  }
}
