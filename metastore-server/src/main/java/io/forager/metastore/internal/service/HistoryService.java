package io.forager.metastore.internal.service;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.History;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.operations.HistoryOperations;
import io.forager.metastore.internal.operations.Retention;
import io.forager.metastore.internal.operations.TableRestoration;
import java.util.List;

/** Answers for the catalog's past. */
record HistoryService(Requester requester) implements History {
  @Override
  public List<Version> tableVersions(TableName table) {
    return requester.read(transaction -> HistoryOperations.versions(transaction, table));
  }

  @Override
  public List<Version> databaseVersions(DatabaseName database) {
    return requester.read(transaction -> HistoryOperations.versions(transaction, database));
  }

  @Override
  public Definition definition(TableName table, long version) {
    return requester.read(transaction -> HistoryOperations.definition(transaction, table, version));
  }

  @Override
  public void restoreTable(TableName table, long version) {
    requester.change(transaction -> TableRestoration.restore(transaction, table, version));
  }

  @Override
  public void restoreDatabase(DatabaseName database, long version) {
    requester.change(transaction -> HistoryOperations.restore(transaction, database, version));
  }

  @Override
  public List<DroppedTable> droppedTables(DatabaseName database) {
    return requester.read(transaction -> Retention.droppedTables(transaction, database));
  }

  @Override
  public void undrop(TableName table) {
    requester.change(transaction -> Retention.undrop(transaction, table));
  }
}
