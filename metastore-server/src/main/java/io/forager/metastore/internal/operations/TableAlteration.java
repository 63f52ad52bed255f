package io.forager.metastore.internal.operations;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.SparkPath;
import io.forager.catalog.internal.files.Location;
import io.forager.metastore.internal.access.FileAccess;
import io.forager.metastore.internal.access.Ownership;
import io.forager.metastore.internal.access.Target;
import io.forager.metastore.internal.files.WarehouseFiles;
import io.forager.metastore.internal.filter.Filter;
import io.forager.metastore.internal.model.Descriptor;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.StoredPartition;
import io.forager.metastore.internal.model.StoredTable;
import io.forager.metastore.internal.store.FolderClaims;
import io.forager.metastore.internal.store.Transaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces a table's definition, with what follows for its folder and partitions. */
public final class TableAlteration {
  /** The value that a parameter must still have: Iceberg's compare-and-swap. */
  public record Expectation(String parameter, String value) {}

  /**
   * How to alter.
   *
   * @param cascade whether changed columns reach the partitions
   * @param measure whether to count the files of an unpartitioned table again
   */
  public record Options(boolean cascade, boolean measure, @Nullable Expectation expected) {}

  private final Transaction transaction;
  private final StoredTable old;

  private final boolean checksTypes;

  private TableAlteration(Transaction transaction, StoredTable old, boolean checksTypes) {
    this.checksTypes = checksTypes;
    this.transaction = transaction;
    this.old = old;
  }

  public static void alter(
      Transaction transaction, TableName name, Table requested, Options options) {
    Expectation expected = options.expected;
    Table table = Rules.normalize(requested);
    StoredTable old = TableOperations.get(transaction, name);
    AlterationRights.require(transaction, old, table);
    String present =
        expected == null ? null : old.definition().parameters().get(expected.parameter);
    if (expected != null && !expected.value.equals(present)) {
      // Iceberg looks for this wording to know that it may retry.
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The table has been modified. The parameter value for key '%s' is '%s'. The expected was value was '%s'"
              .formatted(expected.parameter, present, expected.value));
    }
    new TableAlteration(transaction, old, true).apply(table, options);
  }

  /** A column may go back to a type that it has had, even a narrower one. */
  static void restore(Transaction transaction, StoredTable old, Table past, boolean measure) {
    AlterationRights.require(transaction, old, past);
    new TableAlteration(transaction, old, false).apply(past, new Options(false, measure, null));
  }

  /** Changes nothing but parameters that the metastore keeps itself. */
  static void setParameters(
      Transaction transaction, StoredTable table, Map<String, String> parameters) {
    replace(transaction, table, table.definition().withParameters(parameters));
  }

  /** Stores a definition whose name, folder and columns are as they were. */
  public static void replace(Transaction transaction, StoredTable table, Table definition) {
    StoredTable changed = table.with(definition);
    transaction.tables().update(table.name(), changed);
    transaction.log(
        Event.onTable(
            Event.Kind.ALTER_TABLE,
            changed,
            Event.State.of(table.definition()),
            Event.State.of(changed.definition())));
  }

  private void apply(Table requested, Options options) {
    Table before = old.definition();
    Rules.refuseAcidDefinition(transaction, before);
    Rules.refuseAcidDefinition(transaction, requested);
    checkColumns(requested);
    boolean renamed = !requested.name().equals(old.name());
    if (renamed) {
      checkNewName(requested.name());
    }
    String location = location(requested);
    boolean relocated = !Objects.equals(location, before.location());
    Location movedTo = renamed && !relocated ? moveFolder(requested) : null;
    if (location != null
        && (relocated
            || movedTo != null
            || (FolderGuard.ownsData(transaction, requested)
                && !FolderGuard.ownsData(transaction, before)))) {
      new FileAccess(transaction, "ALTER_TABLE")
          .requireForTable(
              old.id(),
              List.of(movedTo == null ? Location.parse(location) : movedTo),
              FolderGuard.ownsData(transaction, requested.withLocation(location)));
    }
    boolean ownsFolder =
        !relocated
            ? old.ownsFolder()
            : location != null
                && (transaction.caller().importing()
                    || transaction
                        .files()
                        .isInWarehouse(WarehouseFiles.canonical(Location.parse(location))));
    Table measured =
        BasicStatistics.gather(
            transaction, requested.withLocation(location), options.measure && !renamed);
    List<String> staleColumns = staleColumns(requested);
    Table after =
        new Table(
            requested.name(),
            requested.kind(),
            movedTo == null
                ? requested.layout()
                : SparkPath.following(requested.withLocation(movedTo.toString()), location)
                    .layout(),
            movedTo == null ? location : movedTo.toString(),
            requested.partitionKeys(),
            Rules.stamped(
                transaction,
                BasicStatistics.markColumns(measured.parameters(), staleColumns, false)),
            Ownership.altered(
                transaction,
                Target.table(old),
                before.owner(),
                requested.owner(),
                principal -> AlterationRights.transfer(transaction, old, principal)),
            before.createTime(),
            requested.view(),
            requested.details());
    StoredTable stored = new StoredTable(old.id(), after, ownsFolder);
    transaction.tables().update(old.name(), stored);
    if (movedTo != null) {
      rebasePartitions(stored, Location.parse(requireNonNull(before.location())), movedTo);
    }
    if (relocated || movedTo != null) {
      claimFolders(transaction, stored);
    }
    transaction.statistics(stored).deleteColumns(staleColumns);
    if (renamed || !staleColumns.isEmpty()) {
      ConstraintOperations.follow(transaction, before, stored);
    }
    if (options.cascade && !after.layout().columns().equals(before.layout().columns())) {
      transaction
          .partitions(stored)
          .rewriteDescriptors(
              descriptor ->
                  new Descriptor(
                      descriptor.layout().withColumns(after.layout().columns()),
                      descriptor.root()));
    }
    transaction.log(
        Event.onTable(
            renamed ? Event.Kind.RENAME_TABLE : Event.Kind.ALTER_TABLE,
            stored,
            Event.State.of(before),
            Event.State.of(after)));
  }

  /** The columns that are dropped, renamed or given another type. */
  private List<String> staleColumns(Table requested) {
    Map<String, String> types = new HashMap<>();
    requested.layout().columns().forEach(column -> types.put(column.name(), column.typeName()));
    return old.definition().layout().columns().stream()
        .filter(column -> !column.typeName().equalsIgnoreCase(types.get(column.name())))
        .map(Column::name)
        .toList();
  }

  private @Nullable String location(Table requested) {
    String present = old.definition().location();
    if (requested.kind() == Table.Kind.VIRTUAL_VIEW) {
      return null;
    }
    if (requested.location() != null) {
      return requested.location().equals(present)
          ? present
          : transaction.files().admit(requested.location()).toString();
    }
    return present != null ? present : defaultFolder(requested).toString();
  }

  private void checkColumns(Table requested) {
    Table before = old.definition();
    boolean hasPartitions =
        before.kind() != Table.Kind.VIRTUAL_VIEW
            || !transaction.partitions(old).select(Filter.all(), 1).isEmpty();
    if (hasPartitions && !names(before.partitionKeys()).equals(names(requested.partitionKeys()))) {
      throw Rules.forbidden("The partition keys of " + old.name() + " cannot be changed");
    }
    // Iceberg finds columns by id, so their positions mean nothing.
    if (!checksTypes
        || before.kind() == Table.Kind.VIRTUAL_VIEW
        || transaction.caller().importing()
        || "ICEBERG".equalsIgnoreCase(before.parameters().get("table_type"))
        || !transaction.settings().metastoreFlag("disallow.incompatible.col.type.changes", true)) {
      return;
    }
    List<Column> from = before.layout().columns();
    List<Column> to = requested.layout().columns();
    List<String> incompatible =
        IntStream.range(0, Math.min(from.size(), to.size()))
            .filter(i -> !Rules.canChangeType(from.get(i).typeName(), to.get(i).typeName()))
            .mapToObj(i -> to.get(i).name())
            .toList();
    if (!incompatible.isEmpty()) {
      throw Rules.forbidden(
          "These columns of "
              + old.name()
              + " have types incompatible with the existing columns in their respective positions: "
              + String.join(", ", incompatible));
    }
  }

  private void checkNewName(TableName name) {
    if (!name.database().catalog().equals(old.name().database().catalog())) {
      throw Rules.forbidden("Table " + old.name() + " cannot move to another catalog");
    }
    DatabaseOperations.get(transaction, name.database());
    if (transaction.tables().find(name).isPresent()) {
      throw Failures.duplicate("Table " + name);
    }
  }

  /**
   * A managed table in its default folder takes the folder along; returns where, or null if it
   * stays.
   */
  private @Nullable Location moveFolder(Table renamed) {
    Table before = old.definition();
    boolean managed =
        before.kind() != Table.Kind.EXTERNAL_TABLE
            || Rules.isTrue(before, "TRANSLATED_TO_EXTERNAL");
    if (!managed
        || !FolderGuard.ownsData(transaction, before)
        || !defaultFolder(before).toString().equals(before.location())) {
      return null;
    }
    FolderGuard guard = new FolderGuard(transaction, old);
    Location target = defaultFolder(renamed);
    if (guard.objection().isPresent() || target.equals(guard.folder())) {
      return null;
    }
    transaction.folders().move(guard.folder(), target);
    return target;
  }

  private Location defaultFolder(Table table) {
    return DatabaseOperations.tableFolder(
        transaction, DatabaseOperations.get(transaction, table.name().database()), table);
  }

  private void rebasePartitions(StoredTable table, Location from, Location to) {
    UnaryOperator<String> rebase = text -> Location.parse(text).rebase(from, to).toString();
    transaction
        .partitions(table)
        .rewriteDescriptors(
            descriptor ->
                new Descriptor(
                    descriptor.layout(),
                    descriptor.root() == null ? null : rebase.apply(descriptor.root())));
    if (transaction.claims().of(table.id()).stream()
        .anyMatch(claim -> claim.partitionId() != FolderClaims.TABLE)) {
      List<StoredPartition> located = new ArrayList<>();
      transaction
          .partitions(table)
          .visit(
              Filter.all(), partition -> partition.ownLocation() == null || located.add(partition));
      transaction
          .partitions(table)
          .replace(
              located,
              located.stream()
                  .map(
                      partition ->
                          partition.withOwnLocation(
                              rebase.apply(requireNonNull(partition.ownLocation()))))
                  .toList());
    }
  }

  /**
   * Partitions stay where they are when a table is given another location, so their roots stay
   * claimed.
   */
  static void claimFolders(Transaction transaction, StoredTable table) {
    transaction.claims().release(table.id(), List.of(FolderClaims.TABLE));
    transaction
        .claims()
        .add(
            Stream.concat(
                    Stream.ofNullable(table.definition().location()),
                    transaction.partitions(table).roots().stream())
                .map(location -> FolderClaims.claim(table.id(), FolderClaims.TABLE, location))
                .distinct()
                .toList());
  }

  private static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
