package io.forager.spark.internal.read;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.format.time.WallClock;
import io.forager.scan.internal.vector.Values;
import io.forager.spark.internal.SparkTypes;
import io.forager.spark.internal.vector.SparkValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Extract;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Spark's predicates as the engine's conditions. A condition passes at least the rows that its
 * predicate does, and exactly those if {@link #isExact}.
 */
public final class Predicates {
  private static final Map<String, Comparison> COMPARISONS =
      Map.of(
          "=", Comparison.EQUAL,
          "<>", Comparison.NOT_EQUAL,
          "<", Comparison.LESS,
          "<=", Comparison.LESS_OR_EQUAL,
          ">", Comparison.GREATER,
          ">=", Comparison.GREATER_OR_EQUAL,
          "<=>", Comparison.NOT_DISTINCT);

  /** Those that mean the same in both engines, and cannot fail. */
  private static final Map<String, String> FUNCTIONS =
      Map.of(
          "STARTS_WITH", "startswith",
          "ENDS_WITH", "endswith",
          "CONTAINS", "contains",
          "SUBSTRING", "substring");

  private static final Set<String> DATE_FIELDS = Set.of("YEAR", "QUARTER", "MONTH", "DAY");

  private final List<Field> columns;
  private final Exprs exprs;

  private final boolean onPartitions;

  Predicates(List<Field> columns, ZoneId zone) {
    this(columns, zone, false);
  }

  private Predicates(List<Field> columns, ZoneId zone, boolean onPartitions) {
    this.columns = columns;
    this.onPartitions = onPartitions;
    exprs = new Exprs(zone);
  }

  /** For picking partitions by name, in which times are wall-clock ones and text has no padding. */
  public static Predicates onPartitions(List<Field> keys, ZoneId zone) {
    return new Predicates(keys, zone, true);
  }

  /** The conditions of those predicates that have one, with each AND taken apart. */
  public List<Expr> conditions(List<Predicate> predicates) {
    return predicates.stream()
        .flatMap(predicate -> condition(predicate).stream())
        .flatMap(all -> all instanceof Expr.And ? all.children().stream() : Stream.of(all))
        .toList();
  }

  Optional<Expr> condition(Predicate predicate) {
    List<Expression> operands = List.of(predicate.children());
    Optional<Expr> exact = exact(predicate);
    if (exact.isPresent()) {
      return exact;
    }
    return switch (predicate.name()) {
      case "AND" -> all(operands, this::looseOperand).map(exprs::and);
      case "OR" -> all(operands, this::looseOperand).map(exprs::or);
      default -> aroundInstants(predicate.name(), operands);
    };
  }

  /** Whether Spark need not test the predicate again. It must, to raise the error of a cast. */
  public boolean isExact(Predicate predicate) {
    return exact(predicate).isPresent() && !casts(predicate);
  }

  private static boolean casts(Expression expression) {
    return expression instanceof Cast
        || Stream.of(expression.children()).anyMatch(Predicates::casts);
  }

  private Optional<Expr> looseOperand(Expression operand) {
    return operand instanceof Predicate predicate ? condition(predicate) : Optional.empty();
  }

  private Optional<Expr> exact(Expression expression) {
    if (expression instanceof NamedReference reference) {
      return column(reference).filter(column -> comparesAsInSpark(column.type()));
    } else if (expression instanceof Literal<?> literal) {
      return constant(literal);
    } else if (expression instanceof Cast cast) {
      return exact(cast.expression()).flatMap(input -> cast(input, cast));
    } else if (expression instanceof Extract extract && DATE_FIELDS.contains(extract.field())) {
      return exact(extract.source())
          .filter(input -> input.type().equals(DataType.DATE))
          .map(input -> exprs.call(extract.field().toLowerCase(Locale.ROOT), input));
    } else if (expression instanceof GeneralScalarExpression call) {
      List<Expression> operands = List.of(call.children());
      boolean testsNull = call.name().endsWith("_NULL");
      return all(
              operands,
              operand ->
                  testsNull && operand instanceof NamedReference any ? column(any) : exact(operand))
          .flatMap(arguments -> Optional.ofNullable(call(call.name(), arguments)));
    }
    return Optional.empty();
  }

  private @Nullable Expr call(String name, List<Expr> arguments) {
    Comparison comparison = COMPARISONS.get(name);
    if (comparison != null) {
      return exprs.compare(comparison, arguments.get(0), arguments.get(1));
    }
    String function = FUNCTIONS.get(name);
    if (function != null) {
      return arguments.get(0).type().isText() ? exprs.call(function, arguments) : null;
    }
    return switch (name) {
      case "AND" -> exprs.and(arguments);
      case "OR" -> exprs.or(arguments);
      case "NOT" -> exprs.not(arguments.get(0));
      case "IS_NULL" -> exprs.isNull(arguments.get(0));
      case "IS_NOT_NULL" -> exprs.not(exprs.isNull(arguments.get(0)));
      case "IN" ->
          arguments.size() == 1
              ? Exprs.FALSE
              : exprs.in(arguments.get(0), arguments.subList(1, arguments.size()));
      default -> null;
    };
  }

  /** Between integers, and from text to a date or integer, as filters on partition keys have it. */
  private Optional<Expr> cast(Expr input, Cast cast) {
    return Stream.of(DataType.INT, DataType.BIGINT, DataType.DATE)
        .filter(type -> SparkTypes.toSpark(type).equals(cast.dataType()))
        .filter(type -> input.type().isText() || (input.type().isIntegral() && type.isIntegral()))
        .findFirst()
        .filter(type -> SQLConf.get().ansiEnabled())
        .map(type -> exprs.cast(input, type, true));
  }

  /** Where clocks change, instants and wall-clock times are in different orders within a day. */
  private Optional<Expr> aroundInstants(String name, List<Expression> operands) {
    if (operands.size() < 2
        || !(operands.get(0) instanceof NamedReference reference)
        || !Set.of("=", "<", "<=", ">", ">=", "IN").contains(name)) {
      return Optional.empty();
    }
    LongSummaryStatistics instants = new LongSummaryStatistics();
    for (Expression operand : operands.subList(1, operands.size())) {
      if (!(operand instanceof Literal<?> literal)
          || !literal.dataType().equals(DataTypes.TimestampType)
          || !(literal.value() instanceof Long micros)) {
        return Optional.empty();
      }
      instants.accept(micros);
    }
    WallClock clock = WallClock.in(exprs.zone());
    // A wall-clock time that the clocks skipped stands for an instant after the gap.
    long low = clock.lowerBound(instants.getMin());
    long lowest = low == Long.MIN_VALUE ? low : low - Values.MICROS_PER_DAY;
    return column(reference)
        .map(
            column -> {
              List<Expr> bounds = new ArrayList<>();
              if (!name.startsWith("<")) {
                bounds.add(compare(Comparison.GREATER_OR_EQUAL, column, lowest));
              }
              if (!name.startsWith(">")) {
                bounds.add(
                    compare(Comparison.LESS_OR_EQUAL, column, clock.upperBound(instants.getMax())));
              }
              return exprs.and(bounds);
            });
  }

  private Expr compare(Comparison comparison, Expr column, long micros) {
    return exprs.compare(
        comparison, column, new Expr.Literal(Values.dateTime(micros), DataType.TIMESTAMP));
  }

  private boolean comparesAsInSpark(DataType type) {
    return switch (type.kind()) {
      case TIMESTAMP -> onPartitions || exprs.zone().getRules().isFixedOffset();
      case CHAR -> onPartitions;
      case VOID -> false;
      default -> !type.isNested();
    };
  }

  private Optional<Expr> column(NamedReference reference) {
    String[] path = reference.fieldNames();
    int index = Field.indexOf(columns, path[0]);
    if (index < 0) {
      return Optional.empty();
    }
    Expr column = new Expr.Column(index, columns.get(index).type());
    for (int i = 1; i < path.length; i++) {
      column = exprs.field(column, path[i]);
    }
    return Optional.of(column);
  }

  /** Nothing for a type that only Spark has, such as text with a collation. */
  private Optional<Expr> constant(Literal<?> literal) {
    DataType type;
    try {
      type = SparkTypes.fromSpark(literal.dataType());
    } catch (ForagerException unknown) {
      return Optional.empty();
    }
    if (type.isInterval()
        || !comparesAsInSpark(type)
        || !SparkTypes.toSpark(type).equals(literal.dataType())
        || (literal.value() instanceof UTF8String text
            && !UTF8String.fromString(text.toString()).equals(text))) {
      return Optional.empty();
    }
    return Optional.of(
        new Expr.Literal(SparkValues.fromSpark(literal.value(), type, exprs.zone()), type));
  }

  private static Optional<List<Expr>> all(
      List<Expression> operands, Function<Expression, Optional<Expr>> translation) {
    List<Expr> known = operands.stream().map(translation).flatMap(Optional::stream).toList();
    return known.size() == operands.size() ? Optional.of(known) : Optional.empty();
  }
}
