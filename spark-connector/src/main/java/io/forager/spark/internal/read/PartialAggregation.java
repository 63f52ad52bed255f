package io.forager.spark.internal.read;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.aggregate.Aggregates;
import io.forager.scan.internal.exec.Query;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Plan;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.jspecify.annotations.Nullable;

/**
 * Counts, sums and extremes of plain columns, which each task finds for its own splits and Spark
 * then combines.
 *
 * @param inputs the columns to read, to which the keys and the calls refer
 */
record PartialAggregation(List<Field> inputs, List<Integer> keys, List<Call> calls)
    implements Serializable {
  /** A count of rows has no argument. */
  record Call(String function, List<Integer> arguments) implements Serializable {}

  /** Holds every BIGINT. Only Spark knows whether a sum that overflows is to fail or to wrap. */
  private static final DataType WIDENED = DataType.decimal(19, 0);

  /** The sum of a wider decimal could overflow within a task. */
  private static final int MOST_DIGITS = 28;

  static Optional<PartialAggregation> of(Aggregation wanted, List<Field> columns, ZoneId zone) {
    PartialAggregation found =
        new PartialAggregation(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (Expression key : wanted.groupByExpressions()) {
      Optional<Field> column = plainColumn(key, columns, zone);
      if (column.isEmpty()) {
        return Optional.empty();
      }
      found.keys.add(found.input(column.get()));
    }
    for (AggregateFunc call : wanted.aggregateExpressions()) {
      if (call instanceof CountStar) {
        found.calls.add(new Call("count", List.of()));
        continue;
      }
      Optional<Field> column =
          call.children().length == 1
              ? plainColumn(call.children()[0], columns, zone)
              : Optional.empty();
      String function = column.map(field -> function(call, field.type())).orElse(null);
      if (function == null) {
        return Optional.empty();
      }
      found.calls.add(new Call(function, List.of(found.input(column.orElseThrow()))));
    }
    return found.keys.isEmpty() || !isInSubquery() ? Optional.of(found) : Optional.empty();
  }

  /**
   * Spark may optimize a correlated subquery, grouped by the correlation, before it works out the
   * value for a missing group. It would then take a sum of counts to be NULL there, and not 0.
   */
  private static boolean isInSubquery() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(frame -> frame.getClassName().contains("OptimizeSubqueries")));
  }

  /** Spark would offer such a mean as a sum and a count, and the sum may overflow. */
  static boolean averagesBigints(Aggregation wanted, List<Field> columns, ZoneId zone) {
    return Stream.of(wanted.aggregateExpressions())
        .filter(Avg.class::isInstance)
        .flatMap(mean -> plainColumn(mean.children()[0], columns, zone).stream())
        .anyMatch(column -> column.type().equals(DataType.BIGINT));
  }

  private static Optional<Field> plainColumn(Expression value, List<Field> columns, ZoneId zone) {
    if (!(value instanceof NamedReference reference) || reference.fieldNames().length > 1) {
      return Optional.empty();
    }
    return Optional.of(columns.get(Field.indexOf(columns, reference.fieldNames()[0])))
        .filter(
            column ->
                switch (column.type().kind()) {
                  case TIMESTAMP -> WallClock.in(zone) == WallClock.UNCHANGED;
                  case CHAR, VOID -> false;
                  default -> !column.type().isNested();
                });
  }

  private static @Nullable String function(AggregateFunc call, DataType type) {
    if (call instanceof Count count && !count.isDistinct()) {
      return "count";
    } else if (call instanceof Sum sum && !sum.isDistinct()) {
      return type.isNumeric() && (!type.isDecimal() || type.precision() <= MOST_DIGITS)
          ? "sum"
          : null;
    } else if (call instanceof Min) {
      return "min";
    }
    return call instanceof Max ? "max" : null;
  }

  private int input(Field column) {
    if (!inputs.contains(column)) {
      inputs.add(column);
    }
    return inputs.indexOf(column);
  }

  /** The keys and then the calls, as Spark is given them. */
  List<Field> outputs() {
    List<Field> outputs = new ArrayList<>(keys.stream().map(inputs::get).toList());
    for (Call call : calls) {
      List<Field> arguments = call.arguments.stream().map(inputs::get).toList();
      List<DataType> types = arguments.stream().map(Field::type).toList();
      outputs.add(
          new Field(
              call.function + "(" + (arguments.isEmpty() ? "*" : arguments.get(0).name()) + ")",
              call.function.equals("sum") && types.get(0).isDecimal()
                  ? types.get(0)
                  : Aggregates.signature(call.function, types).resultType()));
    }
    outputs.replaceAll(
        output -> output.type().isText() ? new Field(output.name(), DataType.STRING) : output);
    return outputs;
  }

  /** {@code rows} has a column for each of the inputs. */
  BatchStream run(Query query, Plan rows) {
    Exprs exprs = new Exprs(query.context().planning().zone());
    List<Expr> values = new ArrayList<>();
    inputs.forEach(input -> values.add(new Expr.Column(values.size(), input.type())));
    List<AggregateCall> planned = new ArrayList<>();
    List<Integer> added = new ArrayList<>();
    for (Call call : calls) {
      List<Integer> arguments = call.arguments;
      if (call.function.equals("sum")
          && values.get(arguments.get(0)).type().equals(DataType.BIGINT)) {
        values.add(exprs.cast(values.get(arguments.get(0)), WIDENED, false));
        arguments = List.of(values.size() - 1);
      }
      if (call.function.equals("sum") || call.function.equals("count")) {
        added.add(keys.size() + planned.size());
      }
      List<DataType> types = arguments.stream().map(i -> values.get(i).type()).toList();
      planned.add(
          new AggregateCall(
              call.function,
              arguments,
              false,
              OptionalInt.empty(),
              Aggregates.signature(call.function, types).resultType()));
    }
    Plan groups =
        new Plan.Aggregate(
            values.size() > inputs.size() ? new Plan.Project(rows, values) : rows, keys, planned);
    return new SumPieces(
        query.run(groups), groups.types(), outputs().stream().map(Field::type).toList(), added);
  }
}
