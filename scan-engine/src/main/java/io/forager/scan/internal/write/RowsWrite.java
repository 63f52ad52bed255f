package io.forager.scan.internal.write;

import io.forager.catalog.Constraint;
import io.forager.catalog.Table;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.internal.commit.Written;
import io.forager.scan.internal.commit.TableWrite;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.table.WriteLayout;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** Rows on their way into a table. Closing it without a commit leaves the table as it was. */
public final class RowsWrite implements AutoCloseable {
  private final Query query;
  private final TableWrite write;
  private final WriteLayout layout;
  private final PartitionSpelling partitions;
  private final List<RowCheck> checks = new ArrayList<>();
  private final FileTarget target;
  private final List<RowsWrite> companions = new ArrayList<>();

  private RowsWrite(
      Query query,
      TableWrite write,
      WriteLayout layout,
      boolean isNew,
      Map<Integer, String> named,
      String fileId) {
    this.query = query;
    this.write = write;
    this.layout = layout;
    Supplier<List<List<String>>> existing =
        isNew ? List::of : () -> PartitionSpelling.existing(query.catalog(), write.table(), named);
    partitions = new PartitionSpelling(layout.partitionColumns(), named, existing, zone(query));
    target = new TableFiles(write.table().name(), layout, partitions, fileId, write::create);
  }

  /** Refuses a table that the caller may not write, or that Forager cannot. */
  public static WriteLayout layout(Query query, Table table) {
    Written.requireWritable(table);
    Permissions permissions = query.catalog().permissions();
    permissions.write(table.name());
    return WriteLayout.of(
        table,
        query.files(),
        url -> permissions.useTableFiles(table.name(), List.of(url), false),
        zone(query));
  }

  /**
   * Begins a write to a table that exists.
   *
   * @param named the values that the statement gives partition keys, by their position
   */
  public static RowsWrite into(
      Query query, Table table, WriteLayout layout, Map<Integer, String> named) {
    TableWrite write = query.writes().begin(table);
    return new RowsWrite(query, write, layout, false, named, write.id());
  }

  /** Begins a write whose commit makes the table. */
  public static RowsWrite creating(
      Query query, Table table, List<Constraint> constraints, boolean replace) {
    TableWrite write = query.writes().create(table, constraints, replace);
    try {
      Permissions permissions = query.catalog().permissions();
      WriteLayout layout =
          WriteLayout.of(
              write.table(),
              query.files(),
              url -> permissions.usePaths(List.of(url), false),
              zone(query));
      return new RowsWrite(query, write, layout, true, Map.of(), write.id());
    } catch (RuntimeException e) {
      write.close();
      throw e;
    }
  }

  /** More rows for the same table, which this write commits or discards with its own. */
  public RowsWrite alongside(Map<Integer, String> named) {
    String fileId = write.id() + "-" + (companions.size() + 1);
    RowsWrite companion = new RowsWrite(query, write, layout, false, named, fileId);
    companions.add(companion);
    return companion;
  }

  public WriteLayout layout() {
    return layout;
  }

  /** For what else is to be committed with the rows. */
  public TableWrite files() {
    return write;
  }

  public static boolean restrictsRows(Constraint constraint) {
    return constraint.traits().enabled()
        && (constraint.kind() == Constraint.Kind.NOT_NULL
            || constraint.kind() == Constraint.Kind.CHECK);
  }

  /**
   * Has the rows keep the table's constraints. The caller turns a CHECK's text into a condition.
   */
  public void enforce(List<Constraint> constraints, Function<Constraint, Expr> checkBinder) {
    checks.addAll(RowCheck.of(write.table().name(), layout.columns(), constraints, checkBinder));
  }

  /** Stages a plan's rows, which have a column for each of the table's. Returns how many. */
  public long write(Plan plan) {
    return query.consume(
        plan,
        (execution, rows) -> {
          try (WriteOperator operator = new WriteOperator(execution, layout, target)) {
            return operator.writeAll(plan, rows, checks);
          }
        });
  }

  /** Stages the batches that a program hands over, one at a time. */
  public Feed feed() {
    return new Feed(new WriteOperator(query.context().planning(), layout, target), checks);
  }

  /** The partition that the statement names in full; otherwise none. */
  public List<List<String>> namedPartition() {
    return partitions.namedInFull();
  }

  /** An overwrite replaces the partitions that got rows, and the one that is named in full. */
  public void commit(boolean overwrite) {
    List<List<String>> named = new ArrayList<>(namedPartition());
    companions.forEach(companion -> named.addAll(companion.namedPartition()));
    if (overwrite) {
      write.overwrite(named);
    } else {
      write.append(named);
    }
  }

  @Override
  public void close() {
    write.close();
  }

  private static ZoneId zone(Query query) {
    return query.context().planning().zone();
  }
}
