package io.forager.scan;

import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.scan.internal.api.JavaValues;
import io.forager.scan.internal.api.Names;
import io.forager.scan.internal.api.RecordFields;
import io.forager.scan.internal.api.RowBuffer;
import io.forager.scan.internal.api.VectorBatch;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.WriteLayout;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.write.Feed;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.scan.internal.write.StoreAssignment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a table: all of them at {@link #commit}, or none if it is closed first. Rows go to
 * their partitions and buckets by themselves. It is for one thread at a time, and for a bounded
 * part of the warehouse's memory, however many rows it takes.
 *
 * <pre>{@code
 * try (TableWriter writer = warehouse.table("sales", "orders").append()) {
 *   orders.forEach(writer::add);
 *   writer.commit();
 * }
 * }</pre>
 */
public final class TableWriter implements AutoCloseable {
  private final Query query;
  private final boolean overwrites;
  private final RowsWrite write;
  private final Feed feed;
  private final List<Field> columns;
  private final List<String> defaulted;
  private final JavaValues values;
  private final RowBuffer buffer;
  private final Map<Class<?>, Function<Object, @Nullable Object[]>> records = new HashMap<>();
  private boolean ended;

  TableWriter(Query query, Table table, boolean overwrites) {
    this.query = query;
    this.overwrites = overwrites;
    WriteLayout layout = RowsWrite.layout(query, table);
    List<Constraint> constraints = query.catalog().constraints(table.name());
    columns = layout.columns();
    defaulted =
        constraints.stream()
            .filter(each -> each.kind() == Constraint.Kind.DEFAULT && each.traits().enabled())
            .map(each -> String.valueOf(each.column()))
            .toList();
    values = new JavaValues(query.context().planning().zone());
    buffer = new RowBuffer(columns.stream().map(Field::type).toList());
    write = RowsWrite.into(query, table, layout, Map.of());
    try {
      write.enforce(constraints, TableWriter::refuseCheck);
    } catch (RuntimeException e) {
      write.close();
      throw e;
    }
    feed = write.feed();
  }

  /** The data columns, then the partition columns. */
  public List<Field> columns() {
    return columns;
  }

  /** Adds a row whose columns are the record's components, by name. Other columns are NULL. */
  public void add(Record row) {
    addRow(
        records
            .computeIfAbsent(
                row.getClass(),
                type -> {
                  RecordFields fields = new RecordFields(type, columns);
                  requireNoDefault(fields::has);
                  return fields::of;
                })
            .apply(row));
  }

  /** Adds a row with a value for each column. One that cannot be converted adds nothing. */
  public void addRow(@Nullable Object... row) {
    requireOpen();
    if (row.length != columns.size()) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "The row has %d values, and the table %d columns".formatted(row.length, columns.size()));
    }
    @Nullable Object[] converted = new Object[row.length];
    for (int i = 0; i < row.length; i++) {
      converted[i] = values.forColumn(columns.get(i), row[i]);
    }
    if (buffer.add(converted)) {
      orEnd(this::flush);
    }
  }

  /**
   * Adds a batch of a scan or a query. Its columns go to those of their names, and are converted.
   */
  public void add(ColumnBatch batch) {
    requireOpen();
    Batch source = Objects.requireNonNull(VectorBatch.unwrap(batch));
    List<DataType> types = new ArrayList<>(Collections.nCopies(columns.size(), DataType.VOID));
    Vector[] vectors = new Vector[columns.size()];
    for (int i = 0; i < batch.columns().size(); i++) {
      Field given = batch.columns().get(i);
      int target = Names.indexOf(columns, given.name(), "the table");
      if (vectors[target] != null) {
        throw new ForagerException(
            ErrorCode.AMBIGUOUS_NAME, "The batch has two columns called " + given.name());
      }
      StoreAssignment.requireAssignable(given.type(), columns.get(target));
      types.set(target, given.type());
      vectors[target] = source.column(i);
    }
    requireNoDefault(column -> vectors[column] != null);
    Arrays.setAll(
        vectors, i -> vectors[i] != null ? vectors[i] : Values.constant(DataType.VOID, null));
    orEnd(
        () -> {
          flush();
          feed.add(types, new Batch(vectors, batch.size()));
        });
  }

  /** Makes the rows visible, all at once, and returns how many they are. It closes the writer. */
  public long commit() {
    requireOpen();
    try {
      flush();
      long rows = feed.finish();
      write.commit(overwrites);
      return rows;
    } finally {
      close();
    }
  }

  /** Discards the rows, unless they are committed. */
  @Override
  public void close() {
    ended = true;
    try (query;
        write) {
      feed.close();
    }
  }

  private void flush() {
    buffer.drainTo(feed::add);
  }

  /** After a failure here, some of the rows that were accepted may be lost, so none may commit. */
  private void orEnd(Runnable step) {
    try {
      query.context().planning().check();
      step.run();
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  private void requireOpen() {
    if (ended) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, "The writer has committed, failed or been closed");
    }
  }

  private void requireNoDefault(IntPredicate isGiven) {
    for (String name : defaulted) {
      if (!isGiven.test(Names.indexOf(columns, name, "the table"))) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "Column " + name + " has a DEFAULT, which only SQL computes; give its value");
      }
    }
  }

  private static Expr refuseCheck(Constraint check) {
    throw new ForagerException(
        ErrorCode.UNSUPPORTED,
        "Table %s has the CHECK constraint %s, which only SQL can try; write it with INSERT"
            .formatted(check.table(), check.name()));
  }
}
