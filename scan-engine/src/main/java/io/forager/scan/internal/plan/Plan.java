package io.forager.scan.internal.plan;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.vector.Batch;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step of a query. Its expressions and column numbers refer to its input's columns. */
public sealed interface Plan {
  /** The types of the columns that this step gives. */
  List<DataType> types();

  /**
   * The rows of a table that pass all {@code filters}, in file order. Both {@code columns} and the
   * filters refer to the source's columns. The engine prunes by the filters.
   */
  record Scan(TableSource source, List<Integer> columns, List<Expr> filters) implements Plan {
    @Override
    public List<DataType> types() {
      return columns.stream().map(column -> source.columns().get(column).type()).toList();
    }
  }

  /** Rows of constants. */
  record Constants(List<DataType> types, List<List<@Nullable Object>> rows) implements Plan {}

  /** Rows that another engine is making. No batch is empty, and null follows the last. */
  record Supplied(List<DataType> types, Supplier<@Nullable Batch> batches) implements Plan {}

  /** The rows for which {@code condition} is true. */
  record Filter(Plan input, Expr condition) implements Plan {
    @Override
    public List<DataType> types() {
      return input.types();
    }
  }

  /** One row of {@code expressions} for each row. */
  record Project(Plan input, List<Expr> expressions) implements Plan {
    @Override
    public List<DataType> types() {
      return expressions.stream().map(Expr::type).toList();
    }
  }

  /** One row of each projection for each row, as grouping sets need. All have the same types. */
  record Expand(Plan input, List<List<Expr>> projections) implements Plan {
    @Override
    public List<DataType> types() {
      return projections.get(0).stream().map(Expr::type).toList();
    }
  }

  /** A BIGINT column of {@code count} values, the first {@code start}, {@code step} apart. */
  record Range(long start, long step, long count) implements Plan {
    @Override
    public List<DataType> types() {
      return List.of(DataType.BIGINT);
    }
  }

  /**
   * For each element of the array or map in {@code column}: the {@code columns} of its row, its
   * position from 0, and the element. A map's elements are structs of a key and a value.
   *
   * @param outer whether a row with no elements is kept, with NULL for the last two
   */
  record Unnest(Plan input, int column, boolean outer, List<Integer> columns) implements Plan {
    public static DataType elementType(DataType type) {
      return type.kind() == DataType.Kind.MAP ? DataType.struct(type.fields()) : type.child(0);
    }

    @Override
    public List<DataType> types() {
      List<DataType> inputTypes = input.types();
      return Stream.concat(
              columns.stream().map(inputTypes::get),
              Stream.of(DataType.INT, elementType(inputTypes.get(column))))
          .toList();
    }
  }

  /** The input's columns, then the calls over one window. The rows come in no set order. */
  record Window(Plan input, List<Integer> partition, List<SortKey> order, List<WindowCall> calls)
      implements Plan {
    @Override
    public List<DataType> types() {
      return Stream.concat(input.types().stream(), calls.stream().map(WindowCall::type)).toList();
    }
  }

  /** The input's rows, counted and timed into {@code meter}. */
  record Metered(Plan input, Meter meter) implements Plan {
    @Override
    public List<DataType> types() {
      return input.types();
    }
  }

  /**
   * The input's rows, in no set order, computed once for all steps of an equal {@code shape}.
   *
   * @param lasts whether they are also kept for the statement's later plans
   */
  record Shared(Plan input, Plan shape, boolean lasts) implements Plan {
    @Override
    public List<DataType> types() {
      return input.types();
    }
  }

  /** The keys, then the calls, for each group. With no keys, always one row. */
  record Aggregate(Plan input, List<Integer> keys, List<AggregateCall> calls) implements Plan {
    @Override
    public List<DataType> types() {
      List<DataType> inputTypes = input.types();
      return Stream.concat(
              keys.stream().map(inputTypes::get), calls.stream().map(AggregateCall::type))
          .toList();
    }
  }

  /**
   * A hash join that holds {@code right} in memory, so that should be the smaller side. With no
   * keys, each pair of rows is a candidate. Both {@code condition} and {@code columns} refer to the
   * left columns followed by the right ones.
   *
   * @param condition what a pair must satisfy besides equal keys
   * @param columns the columns to give; only those of the kept side in a semi or anti join
   */
  record Join(
      JoinKind kind,
      Plan left,
      Plan right,
      List<Key> keys,
      @Nullable Expr condition,
      List<Integer> columns)
      implements Plan {
    /** A column of each side, of the same type. */
    public record Key(int left, int right, boolean nullsEqual) {}

    @Override
    public List<DataType> types() {
      List<DataType> both = Stream.concat(left.types().stream(), right.types().stream()).toList();
      return columns.stream().map(both::get).toList();
    }
  }

  /** The rows in order. Under a {@link Limit}, only the leading rows are kept in memory. */
  record Sort(Plan input, List<SortKey> keys) implements Plan {
    @Override
    public List<DataType> types() {
      return input.types();
    }
  }

  /** At most {@code count} rows, after the first {@code offset}. */
  record Limit(Plan input, long offset, long count) implements Plan {
    @Override
    public List<DataType> types() {
      return input.types();
    }
  }

  /** The rows of each input, which all have the same types. */
  record UnionAll(List<Plan> inputs) implements Plan {
    @Override
    public List<DataType> types() {
      return inputs.get(0).types();
    }
  }
}
