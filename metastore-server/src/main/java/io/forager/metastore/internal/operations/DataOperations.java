package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Table;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.StatisticsRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Operations that are about a table's rows more than about its definition. */
public final class DataOperations {
  private static final String EXCHANGE = "EXCHANGE_PARTITION";

  private DataOperations() {}

  /** Empties the named partitions or, given null, the whole table. */
  public static void truncate(
      Transaction transaction,
      StoredTable table,
      @Nullable List<String> partitionNames,
      boolean skipsRetention) {
    boolean purge = Retention.isSkipped(transaction, table.definition(), skipsRetention);
    Table definition = table.definition();
    boolean whole = partitionNames == null || definition.partitionKeys().isEmpty();
    new TableAccess(transaction, table)
        .requireWrite(
            "TRUNCATE_TABLE",
            whole
                ? List.of(List.of())
                : requireNonNull(partitionNames).stream().map(PartitionNames::values).toList());
    Rules.refuseAcid(transaction, definition);
    if (!FolderGuard.ownsData(transaction, definition)) {
      throw Rules.forbidden(
          "Cannot truncate "
              + table.name()
              + ": it is a view, or external without external.table.purge");
    }
    transaction.describe(Operations.TRUNCATE_CALL);
    FolderGuard guard = new FolderGuard(transaction, table);
    if (definition.partitionKeys().isEmpty()) {
      Retention.retainFolders(
          transaction,
          table,
          List.of(guard.empty(guard.folder(), guard.objection(), purge)),
          purge);
      transaction.statistics(table).deletePartitions(List.of(StatisticsRows.TABLE));
      TableAlteration.setParameters(
          transaction,
          table,
          Rules.stamped(transaction, BasicStatistics.ofEmptyFolder(definition.parameters())));
      return;
    }
    List<StoredPartition> partitions =
        partitionNames == null
            ? transaction.partitions(table).select(Filter.all(), -1)
            : List.copyOf(transaction.partitions(table).find(partitionNames).values());
    List<KeptFolders> kept =
        partitions.stream()
            .map(
                partition ->
                    guard.empty(
                        Location.parse(requireNonNull(partition.location())),
                        guard.objection(partition),
                        purge))
            .toList();
    Retention.retainFolders(transaction, table, kept, purge);
    transaction
        .statistics(table)
        .deletePartitions(partitions.stream().map(StoredPartition::id).toList());
    PartitionOperations.store(
        transaction,
        table,
        partitions,
        partitions.stream()
            .map(
                partition ->
                    partition.withParameters(
                        Rules.stamped(
                            transaction, BasicStatistics.ofEmptyFolder(partition.parameters()))))
            .toList());
  }

  /**
   * Moves the partitions that have these first values, with their folders, to a table like theirs.
   */
  public static List<StoredPartition> exchange(
      Transaction transaction,
      StoredTable source,
      StoredTable target,
      Map<String, String> firstValues) {
    TableAccess from = new TableAccess(transaction, source);
    from.requireSomeWrite(EXCHANGE);
    from.requireUnfiltered(EXCHANGE);
    Rules.refuseAcid(transaction, source.definition());
    PartitionBuilder builder = new PartitionBuilder(transaction, target);
    Location targetFolder = builder.tableFolder();
    if (targetFolder == null
        || source.definition().location() == null
        || !shape(source).equals(shape(target))) {
      throw Rules.forbidden(
          "Cannot exchange partitions: "
              + source.name()
              + " and "
              + target.name()
              + " are not tables with the same columns and keys");
    }
    List<String> values =
        source.definition().partitionKeys().stream()
            .limit(firstValues.size())
            .map(key -> firstValues.getOrDefault(key.name(), ""))
            .toList();
    List<StoredPartition> partitions =
        values.isEmpty() || values.size() < firstValues.size() || values.contains("")
            ? List.of()
            : from.partitions().select(Filter.partialValues(values), -1);
    if (partitions.isEmpty()) {
      throw Rules.forbidden(
          "Table " + source.name() + " has no partition that starts with " + firstValues);
    }
    from.requireWrite(EXCHANGE, PartitionOperations.valuesOf(partitions));
    new TableAccess(transaction, target)
        .requireWrite(EXCHANGE, PartitionOperations.valuesOf(partitions));
    for (String taken :
        transaction
            .partitions(target)
            .find(partitions.stream().map(StoredPartition::name).toList())
            .keySet()) {
      throw Failures.duplicate("Partition " + taken + " of " + target.name());
    }
    FolderGuard guard = new FolderGuard(transaction, source);
    List<StoredPartition> moved = new ArrayList<>();
    for (StoredPartition partition : partitions) {
      // Moved into a table that may delete it, a folder would be as good as deleted.
      guard
          .objection(partition)
          .ifPresent(
              reason -> {
                throw Rules.forbidden("Cannot move " + partition.location() + ": " + reason);
              });
      Location old = Location.parse(requireNonNull(partition.location()));
      Location folder = PartitionOperations.move(transaction, old, partition.name(), targetFolder);
      transaction.folders().deleteWhileEmpty(old.parent(), guard.folder());
      moved.add(
          builder.build(
              partition.id(),
              partition.name(),
              partition.definition(),
              folder,
              true,
              partition.createTime()));
    }
    transaction
        .statistics(source)
        .transfer(partitions.stream().map(StoredPartition::id).toList(), target);
    PartitionOperations.store(transaction, target, List.of(), moved);
    PartitionOperations.store(transaction, source, partitions, List.of());
    return moved;
  }

  /** Logs that a client has written files, for those who follow the notifications. */
  public static void logInsertion(
      Transaction transaction,
      StoredTable table,
      List<String> partitionValues,
      Event.Insertion insertion) {
    new TableAccess(transaction, table).requireWrite("INSERT", List.of(partitionValues));
    List<StoredPartition> partition =
        partitionValues.isEmpty()
            ? List.of()
            : PartitionOperations.get(
                transaction,
                table,
                List.of(PartitionNames.of(table.definition(), partitionValues)));
    transaction.log(
        Event.onTable(
            Event.Kind.INSERT,
            table,
            null,
            Event.State.of(table.definition(), partition, insertion)));
  }

  private static List<List<String>> shape(StoredTable table) {
    return Stream.of(table.definition().layout().columns(), table.definition().partitionKeys())
        .map(
            columns ->
                columns.stream().map(column -> column.name() + " " + column.typeName()).toList())
        .toList();
  }
}
