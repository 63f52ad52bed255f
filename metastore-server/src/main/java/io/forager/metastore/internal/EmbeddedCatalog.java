package io.forager.metastore.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.ColumnSummary;
import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.KeyRanges;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.filter.FilterKey;
import io.forager.metastore.internal.filter.FilterParser;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.operations.CatalogOperations;
import io.forager.metastore.internal.operations.ConstraintOperations;
import io.forager.metastore.internal.operations.DataOperations;
import io.forager.metastore.internal.operations.DatabaseOperations;
import io.forager.metastore.internal.operations.Disposal;
import io.forager.metastore.internal.operations.FunctionOperations;
import io.forager.metastore.internal.operations.PartitionOperations;
import io.forager.metastore.internal.operations.StatisticsOperations;
import io.forager.metastore.internal.operations.TableAlteration;
import io.forager.metastore.internal.operations.TableOperations;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.service.Services;
import io.forager.metastore.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** The metastore's operations, called directly. */
final class EmbeddedCatalog implements Catalog, ServiceSource, UpdateQueue.Source {
  private final Requester requester;
  private final AtomicBoolean closed;
  private final Runnable release;

  /** The first {@link #close} runs {@code release}. */
  EmbeddedCatalog(Requester requester, Runnable release) {
    this(requester, new AtomicBoolean(), release);
  }

  private EmbeddedCatalog(Requester requester, AtomicBoolean closed, Runnable release) {
    this.requester = requester;
    this.closed = closed;
    this.release = release;
  }

  @Override
  public Catalog withRightsOf(String definer) {
    return new EmbeddedCatalog(
        new Requester(requester.metastore(), requester.caller().withRightsOf(definer)),
        closed,
        release);
  }

  @Override
  public List<String> catalogNames() {
    return requester().read(CatalogOperations::names);
  }

  @Override
  public List<String> databaseNames(String catalog) {
    return requester()
        .read(
            transaction -> {
              List<String> names = DatabaseOperations.names(transaction, catalog, name -> true);
              if (names.isEmpty()) {
                CatalogOperations.get(transaction, catalog);
              }
              return names;
            });
  }

  @Override
  public Database database(DatabaseName name) {
    return requester().read(transaction -> DatabaseOperations.get(transaction, name));
  }

  @Override
  public void createDatabase(Database database) {
    requester().change(transaction -> DatabaseOperations.create(transaction, database));
  }

  @Override
  public void alterDatabase(Database database) {
    requester()
        .change(transaction -> DatabaseOperations.alter(transaction, database.name(), database));
  }

  @Override
  public void dropDatabase(DatabaseName name, boolean cascade) {
    requester().change(transaction -> DatabaseOperations.drop(transaction, name, true, cascade));
  }

  @Override
  public List<String> tableNames(DatabaseName database) {
    return requester()
        .read(
            transaction ->
                TableOperations.names(
                    transaction,
                    DatabaseOperations.get(transaction, database).name(),
                    name -> true,
                    List.of()));
  }

  @Override
  public Table table(TableName name) {
    return requester()
        .read(transaction -> TableOperations.describe(transaction, name).definition());
  }

  @Override
  public void createTable(Table table, List<Constraint> constraints) {
    requester()
        .change(
            transaction -> {
              TableOperations.create(transaction, table);
              ConstraintOperations.add(transaction, constraints);
            });
  }

  @Override
  public List<Constraint> constraints(TableName table) {
    return requester().read(transaction -> ConstraintOperations.of(transaction, table));
  }

  @Override
  public List<Constraint> references(TableName table) {
    return requester()
        .read(transaction -> ConstraintOperations.concerning(transaction, table))
        .stream()
        .filter(key -> key.reference() != null && key.reference().table().equals(table))
        .toList();
  }

  @Override
  public void addConstraint(List<Constraint> columns) {
    requester().change(transaction -> ConstraintOperations.add(transaction, columns));
  }

  @Override
  public void dropConstraint(TableName table, String name) {
    requester()
        .change(
            transaction ->
                ConstraintOperations.drop(
                    transaction, TableOperations.get(transaction, table), name));
  }

  @Override
  public void alterTable(TableName name, Table table, boolean cascadeToPartitions) {
    requester()
        .change(
            transaction ->
                TableAlteration.alter(
                    transaction,
                    name,
                    table,
                    new TableAlteration.Options(cascadeToPartitions, true, null)));
  }

  @Override
  public void dropTable(TableName name, boolean purge) {
    requester()
        .change(transaction -> TableOperations.drop(transaction, name, Disposal.of(true, purge)));
  }

  @Override
  public List<String> partitionNames(TableName table) {
    return requester()
        .read(
            transaction ->
                PartitionOperations.readable(transaction, TableOperations.get(transaction, table))
                    .select(Filter.all(), -1, StoredPartition::name));
  }

  @Override
  public List<Partition> partitions(Table table, Map<String, List<KeyRange>> ranges) {
    KeyRanges wanted = new KeyRanges(table, ranges);
    return wanted.isEmpty()
        ? List.of()
        : requester()
            .read(
                transaction -> {
                  StoredTable stored = TableOperations.get(transaction, table.name());
                  return PartitionOperations.readable(transaction, stored)
                      .select(
                          FilterParser.parse(wanted.filter(), FilterKey.of(stored.definition())),
                          -1,
                          StoredPartition::definition);
                });
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions, boolean ifNotExists) {
    change(
        table,
        (transaction, stored) ->
            PartitionOperations.add(transaction, stored, partitions, ifNotExists));
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    change(
        table,
        (transaction, stored) -> PartitionOperations.alter(transaction, stored, partitions, true));
  }

  @Override
  public void exchangePartitions(TableName source, TableName target, Map<String, String> values) {
    change(
        source,
        (transaction, stored) ->
            DataOperations.exchange(
                transaction, stored, TableOperations.get(transaction, target), values));
  }

  @Override
  public void renamePartition(TableName table, List<String> values, Partition renamed) {
    change(
        table,
        (transaction, stored) -> PartitionOperations.rename(transaction, stored, values, renamed));
  }

  @Override
  public void dropPartitions(TableName table, List<List<String>> values, boolean purge) {
    change(
        table,
        (transaction, stored) -> {
          List<String> names =
              values.stream().map(each -> PartitionNames.of(stored.definition(), each)).toList();
          PartitionOperations.drop(
              transaction,
              stored,
              PartitionOperations.get(transaction, stored, names),
              Disposal.of(true, purge));
        });
  }

  @Override
  public void setStatistics(TableName table, Map<String, Statistics> statistics) {
    change(
        table, (transaction, stored) -> StatisticsOperations.set(transaction, stored, statistics));
  }

  @Override
  public Map<String, List<ColumnSummary>> columnStatistics(
      TableName table, List<String> partitions, List<String> columns) {
    return requester()
        .read(
            transaction ->
                new StatisticsOperations(transaction, TableOperations.get(transaction, table), null)
                    .get(partitions, columns));
  }

  @Override
  public List<String> functionNames(DatabaseName database) {
    return requester().read(transaction -> FunctionOperations.list(transaction, database)).stream()
        .map(FunctionDefinition::name)
        .toList();
  }

  @Override
  public FunctionDefinition function(DatabaseName database, String name) {
    return requester().read(transaction -> FunctionOperations.get(transaction, database, name));
  }

  @Override
  public void createFunction(FunctionDefinition function) {
    requester().change(transaction -> FunctionOperations.create(transaction, function));
  }

  @Override
  public void alterFunction(FunctionDefinition function) {
    requester()
        .change(
            transaction ->
                FunctionOperations.alter(
                    transaction, function.database(), function.name(), function));
  }

  @Override
  public void dropFunction(DatabaseName database, String name) {
    requester().change(transaction -> FunctionOperations.drop(transaction, database, name));
  }

  private void change(TableName table, BiConsumer<Transaction, StoredTable> work) {
    requester()
        .change(transaction -> work.accept(transaction, TableOperations.get(transaction, table)));
  }

  @Override
  public boolean isForager() {
    return true;
  }

  @Override
  public <T> T service(Class<T> type) {
    return Services.of(type, requester());
  }

  private Requester requester() {
    if (closed.get()) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The catalog is closed");
    }
    return requester;
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      release.run();
    }
  }

  @Override
  public UpdateQueue updateQueue() {
    return requester.metastore().updates();
  }
}
