package io.forager.metastore.internal.operations;

import io.forager.catalog.Column;
import io.forager.catalog.Constraint;
import io.forager.catalog.ForagerException;
import io.forager.catalog.History;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.SparkPath;
import io.forager.catalog.internal.commit.Written;
import io.forager.catalog.internal.files.Location;
import io.forager.catalog.internal.policy.Policies;
import io.forager.metastore.internal.access.Authorizer;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.KeptFolders;
import io.forager.metastore.internal.model.Descriptor;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.Retained;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.HistoryRows.Step;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives a table and its partitions the definitions of an earlier version. */
public final class TableRestoration {
  private record DroppedAt(long changeId, @Nullable String folder) {}

  private final Transaction transaction;
  private final StoredTable present;
  private final String object;
  private final List<Step> later;
  private final History.Definition past;
  private final PastPartitions partitions = new PastPartitions();
  private final Set<List<Column>> laterColumns = new HashSet<>();
  private @Nullable String location;

  private TableRestoration(Transaction transaction, StoredTable present, long version) {
    this.transaction = transaction;
    this.present = present;
    object = "version " + version + " of table " + present.name();
    later = Timeline.of(transaction, present).after(version, "table " + present.name());
    past = HistoryOperations.definitionBefore(transaction, present, later);
    location = past.table().location();
  }

  public static void restore(Transaction transaction, TableName name, long version) {
    StoredTable present = TableOperations.get(transaction, name);
    Authorizer.of(transaction).requireManage("RESTORE_METADATA", Target.table(present));
    TableRestoration restoration = new TableRestoration(transaction, present, version);
    restoration.later.forEach(restoration::follow);
    transaction.describe(Operations.RESTORE);

    StoredTable table = restoration.restoreDefinition();
    restoration.restoreChangedPartitions(table);
    restoration.restoreDroppedPartitions(table);
    restoration.restoreCascadedColumns(table);
    restoration.restoreConstraints(table);
  }

  private void follow(Step step) {
    if (step.operation().equals(Operations.REPLACE)) {
      throw refusal("the table has been replaced since, and that version's files are gone");
    }
    switch (step.kind()) {
      case ADD_PARTITION, ALTER_PARTITION, DROP_PARTITION ->
          partitions.follow(step, transaction.history().contents(step));
      case ALTER_TABLE, RENAME_TABLE -> {
        Event.Change change = transaction.history().contents(step);
        laterColumns.add(table(change.after()).layout().columns());
        if (step.kind() == Event.Kind.RENAME_TABLE) {
          followRename(change);
        }
      }
      case INSERT -> {
        if (present.definition().partitionKeys().isEmpty()) {
          Table written = table(transaction.history().contents(step).after());
          if (Objects.equals(written.location(), location)
              && !Written.isSameFormat(past.table().layout(), written.layout())) {
            throw refusal("files of another format have been written since");
          }
        }
      }
      default -> {}
    }
  }

  private void followRename(Event.Change change) {
    String from = table(change.before()).location();
    String to = table(change.after()).location();
    if (from != null && to != null) {
      UnaryOperator<@Nullable String> moved =
          text ->
              text == null
                  ? null
                  : Location.parse(text)
                      .rebase(Location.parse(from), Location.parse(to))
                      .toString();
      location = moved.apply(location);
      partitions.rebase(moved);
    }
  }

  private static Table table(Event.@Nullable State state) {
    return Objects.requireNonNull(Objects.requireNonNull(state).table());
  }

  private StoredTable restoreDefinition() {
    Table now = present.definition();
    Table then = past.table();
    boolean relocates = !Objects.equals(location, now.location());
    if (relocates || now.partitionKeys().isEmpty()) {
      Retention.requireFolder(transaction, location, object);
    }
    Table restored =
        new Table(
            now.name(),
            then.kind(),
            SparkPath.following(then.withLocation(location), then.location()).layout(),
            location,
            then.partitionKeys(),
            parameters(then.parameters(), relocates ? Map.of() : now.parameters()),
            now.owner(),
            now.createTime(),
            then.view(),
            then.details());
    TableAlteration.restore(transaction, present, Policies.of(now).on(restored), relocates);
    return TableOperations.get(transaction, now.name());
  }

  /** A change of columns that cascaded has no event for each partition. */
  private void restoreCascadedColumns(StoredTable table) {
    List<Column> columns = past.table().layout().columns();
    laterColumns.remove(columns);
    if (!laterColumns.isEmpty()) {
      transaction
          .partitions(table)
          .rewriteDescriptors(
              descriptor ->
                  laterColumns.contains(descriptor.layout().columns())
                      ? new Descriptor(descriptor.layout().withColumns(columns), descriptor.root())
                      : descriptor);
    }
  }

  /** Statistics tell of the files, which stay as they are. */
  private static Map<String, String> parameters(
      Map<String, String> past, Map<String, String> present) {
    Map<String, String> parameters = new HashMap<>(past);
    parameters.keySet().removeIf(name -> Written.isStatistic(name) || name.equals(Rules.DDL_TIME));
    present.forEach(
        (name, value) -> {
          if (Written.isStatistic(name)) {
            parameters.put(name, value);
          }
        });
    return parameters;
  }

  private void restoreChangedPartitions(StoredTable table) {
    Map<List<String>, Partition> changed = partitions.changed();
    changed.forEach(
        (values, then) -> {
          if (!values.equals(then.values())) {
            PartitionOperations.rename(
                transaction, table, values, find(table, values).withValues(then.values()));
          }
        });
    List<Partition> altered = new ArrayList<>();
    Map<String, Partition> byName = new HashMap<>();
    changed
        .values()
        .forEach(then -> byName.put(PartitionNames.of(table.definition(), then.values()), then));
    for (StoredPartition stored :
        PartitionOperations.get(transaction, table, List.copyOf(byName.keySet()))) {
      Partition then = Objects.requireNonNull(byName.get(stored.name()));
      Partition now = stored.definition();
      boolean relocates = !Objects.equals(then.location(), now.location());
      if (relocates) {
        Retention.requireFolder(transaction, then.location(), object);
      }
      Map<String, String> parameters =
          parameters(then.parameters(), relocates ? Map.of() : now.parameters());
      if (relocates
          || !then.layout().equals(now.layout())
          || !parameters.equals(parameters(now.parameters(), now.parameters()))) {
        altered.add(then.withParameters(parameters));
      }
    }
    PartitionOperations.alter(transaction, table, altered, true);
  }

  private Partition find(StoredTable table, List<String> values) {
    return PartitionOperations.get(
            transaction, table, List.of(PartitionNames.of(table.definition(), values)))
        .get(0)
        .definition();
  }

  private void restoreDroppedPartitions(StoredTable table) {
    if (partitions.dropped().isEmpty()) {
      return;
    }
    Map<DroppedAt, Supplier<Optional<Location>>> retained = retainedFolders();
    Function<PastPartitions.Dropped, String> name =
        dropped -> PartitionNames.of(table.definition(), dropped.partition().values());
    Set<String> existing =
        transaction
            .partitions(table)
            .find(partitions.dropped().stream().map(name).toList())
            .keySet();
    List<Partition> added = new ArrayList<>();
    for (PastPartitions.Dropped dropped : partitions.dropped()) {
      Partition then = dropped.partition();

      // One that was added again keeps its newer rows.
      if (!existing.contains(name.apply(dropped))) {
        Location kept =
            retained
                .getOrDefault(new DroppedAt(dropped.changeId(), dropped.folder()), Optional::empty)
                .get()
                .orElse(null);
        if (kept == null) {
          Retention.requireFolder(transaction, then.location(), object);
        } else {
          Retention.moveBack(
              transaction, kept, Location.parse(Objects.requireNonNull(then.location())), object);
        }
        added.add(then.withParameters(parameters(then.parameters(), Map.of())));
      }
    }
    PartitionOperations.add(transaction, table, added, false);
  }

  private Map<DroppedAt, Supplier<Optional<Location>>> retainedFolders() {
    Map<DroppedAt, Supplier<Optional<Location>>> folders = new HashMap<>();
    long before = later.get(0).changeId() - 1;
    for (Retained retained :
        transaction.retained().foldersOf(present.id(), before, Retention.start(transaction))) {
      for (KeptFolders kept : retained.folders()) {
        for (int i = 0; i < kept.folders().size(); i++) {
          int index = i;
          folders.putIfAbsent(
              new DroppedAt(retained.changeId(), kept.folders().get(i)),
              () -> kept.find(transaction.files(), index));
        }
      }
    }
    return folders;
  }

  private void restoreConstraints(StoredTable table) {
    Set<String> now = names(ConstraintOperations.of(transaction, table.name()));
    Set<String> then = names(past.constraints());
    now.stream()
        .filter(name -> !then.contains(name))
        .forEach(name -> ConstraintOperations.drop(transaction, table, name));
    ConstraintOperations.add(
        transaction,
        past.constraints().stream()
            .filter(constraint -> !now.contains(constraint.name()))
            .map(
                constraint ->
                    constraint.with(
                        constraint.name(),
                        table.name(),
                        constraint.column(),
                        constraint.reference()))
            .toList());
  }

  private static Set<String> names(List<Constraint> constraints) {
    return constraints.stream().map(Constraint::name).collect(Collectors.toSet());
  }

  private ForagerException refusal(String reason) {
    return Rules.forbidden("Cannot restore " + object + ": " + reason + ". Nothing was changed");
  }
}
