package io.forager.scan.internal.table;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.format.Bounds;
import io.forager.scan.internal.format.DataFile;
import io.forager.scan.internal.prune.Selectivity;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Guesses at a table's size and values, from its metastore or else the footers of a few files. */
final class Estimates {
  private static final int SAMPLED_FILES = 4;
  private static final double BYTES_PER_UNCOUNTED_ROW = 100;
  private static final double ROWS_PER_UNKNOWN_VALUE = 10;
  private static final double FEWEST_UNKNOWN_VALUES = 25;

  private final FileSource source;
  private final Sample table;
  private final @Nullable StoredStatistics stored;
  private final double rowsPerByte;
  private @Nullable List<DataFile> footers;

  Estimates(FileSource source, Sample table) {
    this.source = source;
    this.table = table;
    stored = source.statistics(table);
    rowsPerByte = stored != null ? stored.rowsPerByte() : sampledRowsPerByte();
  }

  private double sampledRowsPerByte() {
    double rows = 0;
    double bytes = 0;
    Iterator<DataFile> files = footers().iterator();
    for (FileSplit split : Sample.spread(table.files(), SAMPLED_FILES)) {
      OptionalLong count = files.next().rowCount();
      bytes += split.file().length();
      rows +=
          count.isPresent() ? count.getAsLong() : split.file().length() / BYTES_PER_UNCOUNTED_ROW;
    }
    return bytes == 0 ? 1 / BYTES_PER_UNCOUNTED_ROW : rows / bytes;
  }

  private List<DataFile> footers() {
    if (footers == null) {
      ScanContext context = source.context;
      footers =
          Sample.spread(table.files(), SAMPLED_FILES).stream()
              .map(
                  split ->
                      context
                          .files()
                          .describe(
                              split.file(), split.folder().layout(), context.planning().zone()))
              .toList();
    }
    return footers;
  }

  double rows(Sample partitions, List<Expr> onRows) {
    return Math.max(
        1,
        rowsPerByte
            * partitions.bytes()
            * new Selectivity(this::bounds, this::distinct).of(onRows));
  }

  double distinct(int column) {
    if (column >= source.dataColumns()) {
      return Math.max(
          1,
          (double)
              table.folders().stream()
                  .map(folder -> folder.partitionValues().get(column - source.dataColumns()))
                  .distinct()
                  .count());
    }
    double rows = Math.max(1, rowsPerByte * table.bytes());
    OptionalDouble counted =
        stored == null
            ? OptionalDouble.empty()
            : stored.distinct(source.columns().get(column), rows);
    if (counted.isPresent()) {
      return Math.min(rows, counted.getAsDouble());
    }
    Bounds bounds = bounds(column);
    if (bounds.min() instanceof Long min && bounds.max() instanceof Long max) {
      return Math.min(rows, max.doubleValue() - min.doubleValue() + 1);
    }
    if (bounds.min() instanceof BigDecimal min && bounds.max() instanceof BigDecimal max) {
      return Math.min(
          rows,
          max.subtract(min)
                  .movePointRight(source.columns().get(column).type().scale())
                  .doubleValue()
              + 1);
    }
    // Compressed, a value takes about the bits that tell it from the others, unless they are
    // sorted.
    double bits = storedBitsPerRow(column);
    return Math.min(
        rows,
        bits >= 1
            ? Math.pow(2, bits)
            : Math.max(FEWEST_UNKNOWN_VALUES, Math.sqrt(rows) / ROWS_PER_UNKNOWN_VALUE));
  }

  private double storedBitsPerRow(int column) {
    double bytes = 0;
    double rows = 0;
    for (DataFile file : footers()) {
      int index = new FileColumns(file.columns()).indexOf(source.columns().get(column), column);
      bytes += index < 0 ? 0 : file.storedBytes(index);
      rows += file.rowCount().orElse(0);
    }
    return Byte.SIZE * bytes / Math.max(1, rows);
  }

  /** The widest numeric bounds in the sample. */
  private Bounds bounds(int column) {
    Field field = source.columns().get(column);
    Optional<Bounds> known = stored == null ? Optional.empty() : stored.bounds(field);
    if (known.isPresent()) {
      return known.get();
    }
    Number min = null;
    Number max = null;
    for (DataFile file : footers()) {
      int index =
          column < source.dataColumns()
              ? new FileColumns(file.columns()).indexOf(field, column)
              : -1;
      Bounds bounds =
          index >= 0 && FileColumns.sharesBounds(file.columns().get(index).type(), field.type())
              ? file.bounds(index)
              : Bounds.UNKNOWN;
      if (bounds.min() instanceof Number low && bounds.max() instanceof Number high) {
        min = min == null || low.doubleValue() < min.doubleValue() ? low : min;
        max = max == null || high.doubleValue() > max.doubleValue() ? high : max;
      }
    }
    return new Bounds(min, max, true, true);
  }
}
