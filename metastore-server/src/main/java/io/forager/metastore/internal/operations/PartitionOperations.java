package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.TableAccess;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.PartitionRows;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Changes to a table's partitions. Each batch is atomic. */
public final class PartitionOperations {
  private static final int PARTITIONS_PER_EVENT = 1000;

  private static final String ALTER = "ALTER_PARTITION";

  private PartitionOperations() {}

  /** The partitions that the caller may read. Fails if it may read none. */
  public static PartitionRows readable(Transaction transaction, StoredTable table) {
    return new TableAccess(transaction, table).partitions();
  }

  /** The named partitions, in name order; all must exist, and be readable. */
  public static List<StoredPartition> get(
      Transaction transaction, StoredTable table, List<String> names) {
    Map<String, StoredPartition> found = readable(transaction, table).find(names);
    for (String name : names) {
      if (!found.containsKey(name)) {
        throw Failures.missingPartition(table.name(), name);
      }
    }
    return List.copyOf(found.values());
  }

  /** Returns the partitions that were added. */
  public static List<StoredPartition> add(
      Transaction transaction, StoredTable table, List<Partition> requested, boolean ifNotExists) {
    PartitionBuilder builder = new PartitionBuilder(transaction, table);
    List<String> names =
        requested.stream().map(partition -> builder.name(partition.values())).toList();
    PolicyOperations.requireManager(transaction, table, "ADD_PARTITION");
    new TableAccess(transaction, table)
        .requireWrite("ADD_PARTITION", requested.stream().map(Partition::values).toList());
    Set<String> existing = transaction.partitions(table).find(names).keySet();
    Map<String, Partition> byName = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (!existing.contains(name)) {
        if (byName.put(name, requested.get(i)) != null) {
          throw new ForagerException(
              ErrorCode.INVALID_ARGUMENT,
              "Partition " + name + " of " + table.name() + " is given twice");
        }
      } else if (!ifNotExists) {
        throw Failures.duplicate("Partition " + name + " of " + table.name());
      }
    }
    Map<String, @Nullable Location> folders = new LinkedHashMap<>();
    byName.forEach(
        (name, partition) -> folders.put(name, builder.folder(name, partition.location())));
    builder.authorizeFolders("ADD_PARTITION", folders);
    boolean importing = transaction.caller().importing();
    Set<Location> made =
        importing
            ? Set.of()
            : transaction
                .folders()
                .make(
                    folders.values().stream().filter(Objects::nonNull).toList(),
                    builder.tableFolder());
    List<StoredPartition> added = new ArrayList<>(byName.size());
    byName.forEach(
        (name, partition) -> {
          Location folder = folders.get(name);
          added.add(
              builder.build(
                  transaction.nextId(),
                  name,
                  partition,
                  folder,
                  importing || made.contains(folder),
                  Rules.createTime(transaction, partition.createTime())));
        });
    List<StoredPartition> measured =
        BasicStatistics.gather(
            transaction,
            table.definition(),
            added,
            partition ->
                !partition.ownsFolder() && !BasicStatistics.arePresent(partition.parameters()));
    store(transaction, table, List.of(), measured);
    return measured;
  }

  /**
   * Replaces the partitions that have the same values. No folder is moved or made; with {@code
   * measure}, files are counted again unless the counts given are those stored.
   */
  public static void alter(
      Transaction transaction, StoredTable table, List<Partition> requested, boolean measure) {
    PartitionBuilder builder = new PartitionBuilder(transaction, table);
    Map<String, Partition> byName = new HashMap<>();
    requested.forEach(partition -> byName.put(builder.name(partition.values()), partition));
    PolicyOperations.requireManager(transaction, table, ALTER);
    new TableAccess(transaction, table)
        .requireWrite(ALTER, requested.stream().map(Partition::values).toList());
    List<StoredPartition> before = get(transaction, table, List.copyOf(byName.keySet()));
    Map<String, @Nullable Location> relocated = new HashMap<>();
    List<StoredPartition> after = new ArrayList<>();
    Set<Long> recount = new HashSet<>();
    for (StoredPartition old : before) {
      Partition partition = requireNonNull(byName.get(old.name()));
      Location folder =
          builder.folder(
              old.name(), partition.location() == null ? old.location() : partition.location());
      if (!String.valueOf(folder).equals(old.location())) {
        relocated.put(old.name(), folder);
      }
      boolean ownsFolder =
          transaction.caller().importing()
              || (old.ownsFolder() && String.valueOf(folder).equals(old.location()));
      after.add(
          builder.build(old.id(), old.name(), partition, folder, ownsFolder, old.createTime()));
      if (measure && !BasicStatistics.areSame(partition.parameters(), old.parameters())) {
        recount.add(old.id());
      }
    }
    builder.authorizeFolders(ALTER, relocated);
    store(
        transaction,
        table,
        before,
        BasicStatistics.gather(
            transaction, table.definition(), after, partition -> recount.contains(partition.id())));
  }

  /** Gives a partition other values. In a managed table its folder moves with it. */
  public static void rename(
      Transaction transaction, StoredTable table, List<String> values, Partition renamed) {
    PartitionBuilder builder = new PartitionBuilder(transaction, table);
    String oldName = builder.name(values);
    String name = builder.name(renamed.values());
    PolicyOperations.requireManager(transaction, table, "RENAME_PARTITION");
    new TableAccess(transaction, table)
        .requireWrite("RENAME_PARTITION", List.of(values, renamed.values()));
    StoredPartition old = get(transaction, table, List.of(oldName)).get(0);
    transaction.describe(Operations.RENAME_PARTITION);
    if (!transaction.partitions(table).find(List.of(name)).isEmpty()) {
      throw Failures.duplicate("Partition " + name + " of " + table.name());
    }
    StoredPartition measured =
        BasicStatistics.gather(
                transaction,
                table.definition(),
                List.of(old.withParameters(renamed.parameters())),
                partition -> !BasicStatistics.areSame(renamed.parameters(), old.parameters()))
            .get(0);
    Location folder = builder.folder(name, old.location());
    boolean moves =
        table.definition().kind() != Table.Kind.EXTERNAL_TABLE
            && FolderGuard.ownsData(transaction, table.definition())
            && new FolderGuard(transaction, table).objection(old).isEmpty();
    if (moves) {
      folder =
          move(transaction, requireNonNull(folder), name, requireNonNull(builder.tableFolder()));
    }
    store(
        transaction,
        table,
        List.of(old),
        List.of(
            builder.build(
                old.id(),
                name,
                renamed.withParameters(measured.parameters()),
                folder,
                moves || old.ownsFolder(),
                old.createTime())));
  }

  /** Moves a partition's folder to its usual place in a table's folder, and returns that. */
  static Location move(Transaction transaction, Location from, String name, Location tableFolder) {
    Location to = tableFolder.child(name);
    if (!from.equals(to)) {
      transaction.folders().make(List.of(to.parent()), tableFolder);
      transaction.folders().move(from, to);
      transaction.folders().deleteWhileEmpty(from.parent(), tableFolder);
    }
    return to;
  }

  public static void drop(
      Transaction transaction,
      StoredTable table,
      List<StoredPartition> partitions,
      Disposal disposal) {
    new TableAccess(transaction, table).requireWrite("DROP_PARTITION", valuesOf(partitions));
    Rules.refuseAcidDefinition(transaction, table.definition());
    store(transaction, table, partitions, List.of());
    transaction
        .statistics(table)
        .deletePartitions(partitions.stream().map(StoredPartition::id).toList());
    if (disposal != Disposal.KEEP && FolderGuard.ownsData(transaction, table.definition())) {
      boolean purge =
          Retention.isSkipped(transaction, table.definition(), disposal == Disposal.PURGE);
      Retention.retainFolders(
          transaction, table, new FolderGuard(transaction, table).remove(partitions, purge), purge);
    }
  }

  /**
   * Stores and logs an addition (nothing before), a drop (nothing after), or a change of each in
   * turn.
   */
  static void store(
      Transaction transaction,
      StoredTable table,
      List<StoredPartition> before,
      List<StoredPartition> after) {
    int count = Math.max(before.size(), after.size());
    if (count == 0) {
      return;
    }
    transaction.partitions(table).replace(before, after);
    Event.Kind kind =
        before.isEmpty()
            ? Event.Kind.ADD_PARTITION
            : after.isEmpty() ? Event.Kind.DROP_PARTITION : Event.Kind.ALTER_PARTITION;
    // Hive's notification of a changed partition has room for only one.
    int step = kind == Event.Kind.ALTER_PARTITION ? 1 : PARTITIONS_PER_EVENT;
    for (int start = 0; start < count; start += step) {
      int end = Math.min(count, start + step);
      transaction.log(
          Event.onTable(
              kind, table, state(table, before, start, end), state(table, after, start, end)));
    }
  }

  private static Event.@Nullable State state(
      StoredTable table, List<StoredPartition> partitions, int start, int end) {
    return partitions.isEmpty()
        ? null
        : Event.State.of(table.definition(), partitions.subList(start, end), null);
  }

  static List<List<String>> valuesOf(Collection<StoredPartition> partitions) {
    return partitions.stream().map(StoredPartition::values).toList();
  }
}
