package io.forager.sql.internal.command;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.ColumnSummary;
import io.forager.catalog.DataType;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.sql.internal.syntax.Syntax;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words stored statistics for DESCRIBE, as Spark does. */
final class StatisticsText {
  private StatisticsText() {}

  /** The size in the parameters of some partitions, or of a table; null unless all have one. */
  static @Nullable String size(List<Map<String, String>> parameters) {
    List<Statistics> all =
        parameters.stream().flatMap(each -> Statistics.in(each).stream()).toList();
    if (all.isEmpty() || all.size() < parameters.size()) {
      return null;
    }
    String bytes = all.stream().mapToLong(Statistics::bytes).sum() + " bytes";
    return all.stream().allMatch(each -> each.rows().isPresent())
        ? bytes + ", " + all.stream().mapToLong(each -> each.rows().getAsLong()).sum() + " rows"
        : bytes;
  }

  /**
   * The facts of a column over all of these partitions, or none unless each has current ones.
   *
   * @param parameters by partition name, or the table's own
   */
  static Map<String, String> column(
      Catalog catalog, Table table, Column column, Map<String, Map<String, String>> parameters) {
    if (parameters.isEmpty()
        || !parameters.values().stream()
            .allMatch(each -> Statistics.isCurrent(each, column.name()))) {
      return Map.of();
    }
    Map<String, String> facts = new LinkedHashMap<>();
    catalog
        .columnStatistics(
            table.name(), List.copyOf(parameters.keySet()), List.of(Syntax.lower(column.name())))
        .values()
        .stream()
        .flatMap(List::stream)
        .reduce(ColumnSummary::merge)
        .ifPresent(summary -> describe(summary, column.type(), facts));
    return facts;
  }

  private static void describe(ColumnSummary summary, DataType type, Map<String, String> facts) {
    ColumnSummary.Counts counts = summary.counts();
    if (summary.low() != null) {
      facts.put("min", bound(summary.low(), type));
    }
    if (summary.high() != null) {
      facts.put("max", bound(summary.high(), type));
    }
    facts.put("num_nulls", Long.toString(counts.nulls()));
    if (summary.kind() == ColumnSummary.Kind.BOOLEAN) {
      facts.put("num_trues", Long.toString(counts.trues()));
      facts.put("num_falses", Long.toString(counts.falses()));
    } else if (summary.kind() != ColumnSummary.Kind.BINARY) {
      facts.put("distinct_count", Long.toString(counts.distinct()));
    }
    if (summary.kind() == ColumnSummary.Kind.STRING
        || summary.kind() == ColumnSummary.Kind.BINARY) {
      facts.put("avg_col_len", Long.toString((long) Math.ceil(summary.averageLength())));
      facts.put("max_col_len", Long.toString(summary.maxLength()));
    }
  }

  private static String bound(String number, DataType type) {
    return switch (type.kind()) {
      case DATE -> LocalDate.ofEpochDay(Long.parseLong(number)).toString();
      case TIMESTAMP ->
          DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
              .format(LocalDateTime.ofEpochSecond(Long.parseLong(number), 0, ZoneOffset.UTC));
      default -> number;
    };
  }
}
