package io.forager.app.output;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.jdbc.internal.ListResult;
import io.forager.sql.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A column of a report that has a row for each of some items. */
public record Shown<T>(Field field, Function<T, @Nullable Object> value) {
  public static <T> Shown<T> text(String name, Function<T, @Nullable Object> value) {
    return new Shown<>(
        new Field(name, DataType.STRING), item -> Objects.toString(value.apply(item), null));
  }

  /** A count below 0 is unknown. */
  public static <T> Shown<T> count(String name, ToLongFunction<T> value) {
    return new Shown<>(
        new Field(name, DataType.BIGINT),
        item -> value.applyAsLong(item) < 0 ? null : value.applyAsLong(item));
  }

  /** A time of 0 is none. */
  public static <T> Shown<T> time(String name, ToLongFunction<T> millis) {
    return new Shown<>(
        new Field(name, DataType.TIMESTAMP),
        item -> millis.applyAsLong(item) == 0 ? null : local(millis.applyAsLong(item)));
  }

  public static LocalDateTime local(long millis) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneId.systemDefault())
        .truncatedTo(ChronoUnit.SECONDS);
  }

  public static <T> void print(
      List<T> items, List<Shown<T>> columns, OutputFormat format, OutputStream output)
      throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (T item : items) {
      Map<String, Object> row = new HashMap<>();
      columns.forEach(
          column -> row.compute(column.field.name(), (name, none) -> column.value.apply(item)));
      rows.add(row);
    }
    try (Result result = new ListResult(columns.stream().map(Shown::field).toList(), rows)) {
      format.print(result, output);
    }
  }
}
