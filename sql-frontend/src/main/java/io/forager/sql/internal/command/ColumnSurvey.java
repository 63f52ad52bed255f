package io.forager.sql.internal.command;

import io.forager.catalog.ColumnSummary;
import io.forager.catalog.ColumnSummary.Kind;
import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.AggregateCall;
import io.forager.scan.internal.plan.Plan;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Counts the rows of each partition, and computes Hive's statistics of some columns there. */
final class ColumnSurvey {
  /** One aggregate of a column, or of its values' lengths. */
  private record Measure(String function, int column, boolean ofLength) {}

  private final Compilation compilation;
  private final FileSource source;
  private final List<Integer> columns;
  private final List<Measure> measures = new ArrayList<>();

  /** By partition values: the number of rows, and then each measure. */
  private final Map<List<@Nullable Object>, List<@Nullable Object>> results = new HashMap<>();

  ColumnSurvey(Compilation compilation, FileSource source, List<Integer> columns) {
    this.compilation = compilation;
    this.source = source;
    this.columns = columns;
    for (int column : columns) {
      Kind kind = Objects.requireNonNull(kind(type(column)));
      List<String> ofValues =
          switch (kind) {
            case BOOLEAN -> List.of("count", "count_if");
            case BINARY -> List.of("count");
            case STRING -> List.of("count", "approx_count_distinct");
            default -> List.of("count", "approx_count_distinct", "min", "max");
          };
      ofValues.forEach(function -> measures.add(new Measure(function, column, false)));
      if (kind == Kind.STRING || kind == Kind.BINARY) {
        measures.add(new Measure("sum", column, true));
        measures.add(new Measure("max", column, true));
      }
    }
  }

  static boolean supports(DataType type) {
    return kind(type) != null;
  }

  void scan(List<Expr> filters) {
    List<Integer> read = new ArrayList<>();
    IntStream.range(source.dataColumns(), source.columns().size()).forEach(read::add);
    int keys = read.size();
    List<Expr> inputs = new ArrayList<>();
    read.forEach(key -> inputs.add(new Expr.Column(inputs.size(), type(key))));
    read.addAll(columns);
    List<AggregateCall> calls = new ArrayList<>();
    calls.add(new AggregateCall("count", List.of(), false, OptionalInt.empty(), DataType.BIGINT));
    for (Measure measure : measures) {
      Expr value = new Expr.Column(read.indexOf(measure.column()), type(measure.column()));
      Expr input = measure.ofLength() ? compilation.exprs().call("octet_length", value) : value;
      if (!inputs.contains(input)) {
        inputs.add(input);
      }
      DataType type =
          Set.of("min", "max").contains(measure.function()) ? input.type() : DataType.BIGINT;
      calls.add(
          new AggregateCall(
              measure.function(),
              List.of(inputs.indexOf(input)),
              false,
              OptionalInt.empty(),
              type));
    }
    Plan plan =
        new Plan.Aggregate(
            new Plan.Project(new Plan.Scan(source, read, filters), inputs),
            IntStream.range(0, keys).boxed().toList(),
            calls);
    List<DataType> types = plan.types();
    try (BatchStream batches = compilation.query().run(plan)) {
      for (Batch batch = batches.next(); batch != null; batch = batches.next()) {
        for (int row = 0; row < batch.size(); row++) {
          List<@Nullable Object> values = new ArrayList<>();
          for (DataType type : types) {
            values.add(Values.get(type, batch.column(values.size()), row));
          }
          results.put(values.subList(0, keys), values.subList(keys, values.size()));
        }
      }
    }
  }

  long rows(List<@Nullable Object> partition) {
    return number(results.containsKey(partition) ? results.get(partition).get(0) : null);
  }

  List<ColumnSummary> summaries(List<@Nullable Object> partition) {
    Map<Measure, @Nullable Object> found = new HashMap<>();
    List<@Nullable Object> row = results.getOrDefault(partition, List.of());
    for (int i = 1; i < row.size(); i++) {
      found.put(measures.get(i - 1), row.get(i));
    }
    return columns.stream().map(column -> summary(column, rows(partition), found)).toList();
  }

  private ColumnSummary summary(int column, long rows, Map<Measure, @Nullable Object> found) {
    Function<String, @Nullable Object> of =
        function -> found.get(new Measure(function, column, false));
    Kind kind = Objects.requireNonNull(kind(type(column)));
    long values = number(of.apply("count"));
    long trues = number(of.apply("count_if"));
    return new ColumnSummary(
        Syntax.lower(source.columns().get(column).name()),
        type(column).toString(),
        kind,
        Instant.now().getEpochSecond(),
        new ColumnSummary.Counts(
            rows - values,
            Math.min(values, number(of.apply("approx_count_distinct"))),
            trues,
            kind == Kind.BOOLEAN ? values - trues : 0),
        bound(of.apply("min")),
        bound(of.apply("max")),
        number(found.get(new Measure("max", column, true))),
        (double) number(found.get(new Measure("sum", column, true))) / Math.max(1, values),
        null,
        null);
  }

  private DataType type(int column) {
    return source.columns().get(column).type();
  }

  private static long number(@Nullable Object value) {
    return value == null ? 0 : ((Number) value).longValue();
  }

  /** Hive's databases hold neither NaN nor infinity. */
  private static @Nullable String bound(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Long.toString(date.toEpochDay());
    }
    if (value instanceof LocalDateTime time) {
      return Long.toString(time.toEpochSecond(ZoneOffset.UTC));
    }
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? number.toString()
        : null;
  }

  private static @Nullable Kind kind(DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Kind.BOOLEAN;
      case TINYINT, SMALLINT, INT, BIGINT -> Kind.LONG;
      case FLOAT, DOUBLE -> Kind.DOUBLE;
      case DECIMAL -> Kind.DECIMAL;
      case CHAR, VARCHAR, STRING -> Kind.STRING;
      case BINARY -> Kind.BINARY;
      case DATE -> Kind.DATE;
      case TIMESTAMP -> Kind.TIMESTAMP;
      default -> null;
    };
  }
}
