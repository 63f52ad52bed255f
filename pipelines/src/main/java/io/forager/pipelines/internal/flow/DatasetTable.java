package io.forager.pipelines.internal.flow;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.policy.Protections;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.scan.internal.write.StoreAssignment;
import io.forager.sql.internal.command.DatasetClauses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table that holds a dataset's rows. */
final class DatasetTable {
  /** A schema that is yet to be made is refused too. Declaring the graph says what is lacking. */
  private static final Set<ErrorCode> ABSENT =
      Set.of(ErrorCode.TABLE_NOT_FOUND, ErrorCode.DATABASE_NOT_FOUND, ErrorCode.PERMISSION_DENIED);

  private final Catalog catalog;
  private final Query query;
  private final TableName name;
  private boolean lookedUp;
  private @Nullable Table present;
  private @Nullable Checkpoint checkpoint;

  /** The table that the next write makes, perhaps in place of the present one. */
  private @Nullable Table planned;

  DatasetTable(Catalog catalog, Query query, TableName name) {
    this.catalog = catalog;
    this.query = query;
    this.name = name;
  }

  TableName name() {
    return name;
  }

  @Nullable Table present() {
    if (!lookedUp) {
      lookedUp = true;
      try {
        present = catalog.table(name);
      } catch (ForagerException e) {
        if (!ABSENT.contains(e.code())) {
          throw e;
        }
      }
    }
    return present;
  }

  boolean isOfKind(Dataset.Kind kind) {
    return present != null && Dataset.Kind.of(present) == kind;
  }

  /** Whether the next write makes the table. */
  boolean isNew() {
    return planned != null;
  }

  Checkpoint checkpoint() {
    if (checkpoint == null) {
      checkpoint =
          present() == null
              ? Checkpoint.NONE
              : query
                  .writes()
                  .checkpoint(name, Checkpoint.NAME)
                  .map(Checkpoint::decode)
                  .orElse(Checkpoint.NONE);
    }
    return checkpoint;
  }

  /**
   * Brings the table in line with its declaration, before any row is written. One whose rows must
   * stay can only gain columns.
   */
  void conform(Table declared, boolean isReplaceable) {
    Table old = present();
    if (old == null
        || (isReplaceable
            && (misfit(old, declared) != null
                || !types(old.layout().columns()).equals(types(declared.layout().columns()))))) {
      planned = declared;
      return;
    }
    String misfit = misfit(old, declared);
    if (misfit != null) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, misfit + ", which takes a full refresh (REFRESH ... FULL)");
    }
    Map<String, Column> columns = new LinkedHashMap<>();
    Stream.concat(old.layout().columns().stream(), declared.layout().columns().stream())
        .forEach(
            column ->
                columns.merge(
                    column.name(),
                    column,
                    (first, second) -> second.comment() == null ? first : second));
    Map<String, String> parameters = new HashMap<>(old.parameters());
    parameters.putAll(Policies.NONE.on(declared).parameters());
    Table altered =
        old.withLayout(old.layout().withColumns(List.copyOf(columns.values())))
            .withParameters(parameters);
    if (!altered.equals(old)) {
      catalog.alterTable(name, altered, true);
    }
    if (attach(Policies.of(declared), Policies.of(old)) || !altered.equals(old)) {
      present = catalog.table(name);
    }
  }

  /** Why the rows that are there cannot stay under a declaration; null if they can. */
  private static @Nullable String misfit(Table old, Table declared) {
    if (Dataset.Kind.of(old) != Dataset.Kind.of(declared)) {
      return "It is now a " + Objects.requireNonNull(Dataset.Kind.of(declared)).words();
    }
    if (!types(old.partitionKeys()).equals(types(declared.partitionKeys()))
        || !Objects.equals(old.layout().format().serde(), declared.layout().format().serde())) {
      return "Its partition keys or file format have changed";
    }
    List<Field> now = types(declared.layout().columns());
    for (Field column : types(old.layout().columns())) {
      int index = Field.indexOf(now, column.name());
      if (index < 0) {
        return "Its query no longer gives column " + column.name();
      }
      if (!now.get(index).type().equals(column.type())) {
        return "Column %s has changed from %s to %s"
            .formatted(column.name(), column.type(), now.get(index).type());
      }
    }
    return null;
  }

  /**
   * Returns whether any was missing. One that is no longer declared stays until it is dropped by
   * hand.
   */
  private boolean attach(Policies declared, Policies attached) {
    Protections protections = ServiceSource.of(catalog, Protections.class);
    if (declared.filter() != null && !declared.filter().equals(attached.filter())) {
      protections.setFilter(name, declared.filter());
    }
    declared
        .masks()
        .forEach(
            (column, mask) -> {
              if (!mask.equals(attached.masks().get(column))) {
                protections.setMask(name, column, mask);
              }
            });
    return !declared.over(attached).equals(attached);
  }

  /** The columns that the next write fills, partition keys last. */
  List<Field> columns(DatasetClauses declared) {
    Table table = planned != null ? planned : Objects.requireNonNull(present);
    List<Field> columns =
        types(
            Stream.concat(table.layout().columns().stream(), table.partitionKeys().stream())
                .toList());
    if (!Set.copyOf(columns).equals(Set.copyOf(declared.fields()))) {
      throw new ForagerException(
          ErrorCode.CONFLICT, "The columns of its sources changed during the update. Try again");
    }
    return columns;
  }

  /** A query's rows as values of the table's columns. */
  static Plan fill(List<Field> columns, DatasetClauses declared, Plan rows) {
    List<Field> fields = declared.fields();
    List<Expr> values = new ArrayList<>();
    for (Field column : columns) {
      int position = declared.positions().get(fields.indexOf(column));
      Expr value = new Expr.Column(position, rows.types().get(position));
      values.add(value.type().equals(column.type()) ? value : StoreAssignment.of(value, column));
    }
    return new Plan.Project(rows, values);
  }

  /** Commits a plan's rows together with the checkpoint, and returns how many there were. */
  long write(Plan plan, Flow.Work work) {
    try (RowsWrite write = begin()) {
      long rows = write.write(plan);
      write.files().checkpoint(Checkpoint.NAME, work.checkpoint().encode());
      work.commit().accept(write.files());
      return rows;
    }
  }

  private RowsWrite begin() {
    if (planned != null) {
      return RowsWrite.creating(query, planned, List.of(), present != null);
    }
    Table table = Objects.requireNonNull(present);
    return RowsWrite.into(query, table, RowsWrite.layout(query, table), Map.of());
  }

  /**
   * Drops the partitions that a write has emptied, and returns the count of all rows; -1 if
   * unknown.
   */
  long settle() {
    Table table = catalog.table(name);
    if (table.partitionKeys().isEmpty()) {
      return rows(table.parameters());
    }
    List<Partition> partitions = catalog.partitions(table, Map.of());
    List<List<String>> empty =
        partitions.stream()
            .filter(partition -> "0".equals(partition.parameters().get("numFiles")))
            .map(Partition::values)
            .toList();
    if (!empty.isEmpty()) {
      catalog.dropPartitions(name, empty, false);
    }
    LongSummaryStatistics counts =
        partitions.stream()
            .mapToLong(partition -> rows(partition.parameters()))
            .summaryStatistics();
    return counts.getMin() < 0 ? -1 : counts.getSum();
  }

  private static long rows(Map<String, String> parameters) {
    String rows = parameters.getOrDefault(Statistics.ROWS, "");
    return rows.matches("\\d{1,18}") ? Long.parseLong(rows) : -1;
  }

  private static List<Field> types(List<Column> columns) {
    return columns.stream().map(column -> new Field(column.name(), column.type())).toList();
  }
}
