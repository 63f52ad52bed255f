package io.forager.app.pipeline;

import io.forager.app.Context;
import io.forager.app.query.QueryOptions;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.pipeline.UpdateQueue;
import io.forager.catalog.pipeline.Pipeline;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.jdbc.internal.ListResult;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.internal.syntax.Suggestions;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A subcommand that opens the warehouse and acts on its pipelines. */
abstract class Action implements Callable<Integer> {
  final Context context;

  @Mixin private QueryOptions options = new QueryOptions();

  Action(Context context) {
    this.context = context;
  }

  abstract void run(Warehouse warehouse, Pipelines pipelines)
      throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    try (Warehouse warehouse = options.open(context)) {
      if (warehouse.catalog() instanceof UpdateQueue.Source source) {
        source.updateQueue().tidy();
      }
      run(warehouse, Pipelines.of(warehouse.catalog()));
    }
    return 0;
  }

  /** Prints a row for each item. */
  final <T> void print(List<T> items, List<Shown<T>> columns) throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (T item : items) {
      Map<String, Object> row = new HashMap<>();
      columns.forEach(
          column -> row.compute(column.field.name(), (name, none) -> column.value.apply(item)));
      rows.add(row);
    }
    try (Result result = new ListResult(columns.stream().map(Shown::field).toList(), rows)) {
      options.format().print(result, context.output());
    }
  }

  /** A column of a report. */
  record Shown<T>(Field field, Function<T, @Nullable Object> value) {
    static <T> Shown<T> text(String name, Function<T, @Nullable Object> value) {
      return new Shown<>(
          new Field(name, DataType.STRING), item -> Objects.toString(value.apply(item), null));
    }

    /** A count below 0 is unknown. */
    static <T> Shown<T> count(String name, ToLongFunction<T> value) {
      return new Shown<>(
          new Field(name, DataType.BIGINT),
          item -> value.applyAsLong(item) < 0 ? null : value.applyAsLong(item));
    }

    /** A time of 0 is none. */
    static <T> Shown<T> time(String name, ToLongFunction<T> millis) {
      return new Shown<>(
          new Field(name, DataType.TIMESTAMP),
          item -> millis.applyAsLong(item) == 0 ? null : local(millis.applyAsLong(item)));
    }
  }

  static LocalDateTime local(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault())
        .truncatedTo(ChronoUnit.SECONDS);
  }

  /** A subcommand on one pipeline. */
  abstract static class OnOne extends Action {
    @Parameters(index = "0", paramLabel = "PIPELINE", description = "Its name or id.")
    private String given = "";

    OnOne(Context context) {
      super(context);
    }

    abstract void run(Warehouse warehouse, Pipelines pipelines, String id)
        throws IOException, InterruptedException;

    @Override
    final void run(Warehouse warehouse, Pipelines pipelines)
        throws IOException, InterruptedException {
      run(
          warehouse,
          pipelines,
          given.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
              ? given
              : idOfName(pipelines.list()));
    }

    private String idOfName(List<Pipeline> all) {
      List<String> ids =
          all.stream()
              .filter(pipeline -> pipeline.spec().name().equals(given))
              .map(Pipeline::id)
              .toList();
      if (ids.size() > 1) {
        throw new ForagerException(
            ErrorCode.AMBIGUOUS_NAME,
            "Several pipelines are named " + given + ". Give one's id: " + String.join(", ", ids));
      }
      return ids.stream()
          .findFirst()
          .orElseThrow(
              () ->
                  new ForagerException(
                      ErrorCode.OBJECT_NOT_FOUND,
                      "You may view no pipeline named "
                          + given
                          + Suggestions.nearest(
                              given,
                              all.stream().map(pipeline -> pipeline.spec().name()).toList())));
    }
  }
}
