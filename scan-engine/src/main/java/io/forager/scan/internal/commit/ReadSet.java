package io.forager.scan.internal.commit;

import io.forager.catalog.Catalog;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.scan.internal.pipeline.Execution;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The tables that one statement reads, each as it was at one moment. */
public final class ReadSet {

  private final Execution execution;
  private final Map<TableName, TableView> views = new ConcurrentHashMap<>();

  private volatile boolean hasCommitted;

  public ReadSet(Execution execution) {
    this.execution = execution;
  }

  public TableView of(Catalog catalog, Table table) {
    return views.computeIfAbsent(table.name(), name -> new TableView(catalog, table));
  }

  /** Fails if the statement has read the table, and another has since written to these folders. */
  void requireUnchanged(TableName table, Set<String> folders) {
    TableView view = views.get(table);
    if (view != null && !folders.isEmpty()) {
      view.requireUnchanged(folders);
    }
  }

  void noteCommit() {
    hasCommitted = true;
  }

  /** Whether the statement was overtaken in reading a table, and has committed no write. */
  public boolean isWorthRepeating() {
    return !hasCommitted && views.values().stream().anyMatch(TableView::isOvertaken);
  }

  void checkCancelled() {
    execution.check();
  }
}
