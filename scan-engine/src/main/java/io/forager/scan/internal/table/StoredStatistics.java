package io.forager.scan.internal.table;

import io.forager.catalog.Catalog;
import io.forager.catalog.ColumnSummary;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.vector.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a metastore knows of some folders of a table. It counts only where it is marked as current
 * and the files still have the size that it records, since any program may write to a folder.
 */
final class StoredStatistics {
  /** A folder that has been listed, and the parameters of its table or partition. */
  record Listed(String partition, Map<String, String> parameters, long bytes) {}

  /** The share of distinct values from which a column is taken to have new ones in each folder. */
  private static final double KEY_SHARE = 0.5;

  private final Catalog catalog;
  private final Table table;
  private final List<Listed> folders;
  private final double rows;
  private @Nullable Map<String, List<ColumnSummary>> byColumn;

  private StoredStatistics(Catalog catalog, Table table, List<Listed> folders, double rows) {
    this.catalog = catalog;
    this.table = table;
    this.folders = folders;
    this.rows = rows;
  }

  /** Null if no folder with rows has current statistics. */
  static @Nullable StoredStatistics of(Catalog catalog, Table table, List<Listed> listed) {
    List<Listed> current = new ArrayList<>();
    double rows = 0;
    for (Listed folder : listed) {
      Statistics known = Statistics.in(folder.parameters()).orElse(null);
      if (known != null
          && known.bytes() == folder.bytes()
          && known.rows().orElse(0) > 0
          && folder.bytes() > 0) {
        current.add(folder);
        rows += known.rows().getAsLong();
      }
    }
    return current.isEmpty() ? null : new StoredStatistics(catalog, table, current, rows);
  }

  double rowsPerByte() {
    return rows / folders.stream().mapToLong(Listed::bytes).sum();
  }

  /** A column's distinct values among {@code tableRows} rows, if it was analysed. */
  OptionalDouble distinct(Field column, double tableRows) {
    List<ColumnSummary> summaries = summaries(column);
    double sum = summaries.stream().mapToDouble(each -> each.counts().distinct()).sum();
    double most = summaries.stream().mapToDouble(each -> each.counts().distinct()).max().orElse(0);
    if (most == 0) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(sum >= KEY_SHARE * rows ? sum * tableRows / rows : most);
  }

  /** The bounds of a number, date or timestamp, if it was analysed. */
  Optional<Bounds> bounds(Field column) {
    return summaries(column).stream()
        .reduce(ColumnSummary::merge)
        .map(
            all ->
                new Bounds(
                    bound(all.low(), column.type()), bound(all.high(), column.type()), true, true));
  }

  /** One call fetches every column's, and only if the parameters say that there are some. */
  private List<ColumnSummary> summaries(Field column) {
    if (!isAnalysed(column.name())) {
      return List.of();
    }
    if (byColumn == null) {
      List<String> columns =
          table.layout().columns().stream()
              .map(each -> each.name())
              .filter(this::isAnalysed)
              .toList();
      byColumn =
          catalog
              .columnStatistics(
                  table.name(), folders.stream().map(Listed::partition).toList(), columns)
              .values()
              .stream()
              .flatMap(List::stream)
              .collect(Collectors.groupingBy(ColumnSummary::column));
    }
    return byColumn.getOrDefault(column.name().toLowerCase(Locale.ROOT), List.of());
  }

  private boolean isAnalysed(String column) {
    return folders.stream().allMatch(folder -> Statistics.isCurrent(folder.parameters(), column));
  }

  private static @Nullable Object bound(@Nullable String text, DataType type) {
    double number = text == null ? Double.NaN : Double.parseDouble(text);
    if (!Double.isFinite(number)) {
      return null;
    }
    if (type.isFloating()) {
      return number;
    }
    if (type.isDecimal()) {
      return BigDecimal.valueOf(number);
    }
    return (long)
        (type.kind() == DataType.Kind.TIMESTAMP ? number * Values.MICROS_PER_SECOND : number);
  }
}
