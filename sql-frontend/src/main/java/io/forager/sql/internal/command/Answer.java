package io.forager.sql.internal.command;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.plan.Plan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a statement gives: columns, and the plan for its rows if there can be any.
 *
 * @param started in place of a plan, the rows that another engine is making
 */
public record Answer(
    List<Field> columns, @Nullable Plan plan, @Nullable BatchStream started, long rowsWritten) {
  static final Answer NONE = written(0);

  public Answer(List<Field> columns, @Nullable Plan plan, @Nullable BatchStream started) {
    this(columns, plan, started, 0);
  }

  public Answer(List<Field> columns, @Nullable Plan plan) {
    this(columns, plan, null);
  }

  static Answer written(long rows) {
    return new Answer(List.of(), null, null, rows);
  }

  static Answer of(List<Field> columns, List<List<@Nullable Object>> rows) {
    return new Answer(
        columns, new Plan.Constants(columns.stream().map(Field::type).toList(), rows));
  }

  /** Rows whose columns are all strings. */
  static Answer texts(List<String> names, List<List<@Nullable Object>> rows) {
    return of(names.stream().map(name -> new Field(name, DataType.STRING)).toList(), rows);
  }

  /** One column of strings. */
  static Answer lines(String name, Stream<String> lines) {
    return texts(List.of(name), lines.map(line -> row(line)).toList());
  }

  static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }
}
