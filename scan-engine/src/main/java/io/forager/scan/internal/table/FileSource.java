package io.forager.scan.internal.table;

import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.plan.TableSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table source that is made of files. */
public abstract class FileSource implements TableSource {
  final ScanContext context;

  private final String name;
  private final List<Field> columns;
  private final int dataColumns;
  private final Map<List<Expr>, Sample> samples = new HashMap<>();
  private @Nullable Estimates estimates;

  FileSource(ScanContext context, String name, List<Field> columns, int dataColumns) {
    this.context = context;
    this.name = name;
    this.columns = columns;
    this.dataColumns = dataColumns;
  }

  /** A source of just the given splits. */
  public static FileSource of(
      ScanContext context,
      String name,
      List<Field> columns,
      int dataColumns,
      List<FileSplit> splits) {
    return new FileSource(context, name, columns, dataColumns) {
      @Override
      public List<FileSplit> files(List<Expr> filters) {
        return partitionFilter(filters).keep(splits, split -> split.folder().partitionValues());
      }
    };
  }

  /** The same columns, from just some of the files. */
  public final FileSource narrowed(String newName, List<FileSplit> splits) {
    return of(context, newName, columns, dataColumns, splits);
  }

  /** The files of the partitions that pass those filters that read only partition columns. */
  public abstract List<FileSplit> files(List<Expr> filters);

  /** How many partitions there are before any filter; 0 if the source has no partition columns. */
  public int partitionCount() {
    return dataColumns == columns.size()
        ? 0
        : (int)
            sample(List.of()).folders().stream().map(Folder::partitionValues).distinct().count();
  }

  /** Null if the source does not claim to be bucketed. */
  public @Nullable Buckets buckets() {
    return null;
  }

  /** Enough of {@link #files} to tell their size. */
  Sample sample(List<Expr> filters) {
    List<FileSplit> files = files(filters);
    return new Sample(files.stream().map(FileSplit::folder).toList(), files, 1);
  }

  /** What a metastore currently knows of a sample's folders, if anything. */
  @Nullable StoredStatistics statistics(Sample sample) {
    return null;
  }

  @Override
  public final boolean decidesByPartition(Expr filter) {
    return filter.isDeterministic()
        && filter.columns().stream().allMatch(column -> column.index() >= dataColumns);
  }

  /** How many of the columns come from the files, and not from the partition. */
  public final int dataColumns() {
    return dataColumns;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final List<Field> columns() {
    return columns;
  }

  @Override
  public final double estimateRows(List<Expr> filters) {
    List<Expr> onPartitions = filters.stream().filter(this::decidesByPartition).toList();
    List<Expr> onRows = filters.stream().filter(filter -> !decidesByPartition(filter)).toList();
    Sample sample = samples.computeIfAbsent(onPartitions, this::sample);
    if (estimates == null) {
      estimates = new Estimates(this, sample);
    }
    return estimates.rows(sample, onRows);
  }

  @Override
  public final double estimateDistinct(int column) {
    if (estimates == null) {
      estimates = new Estimates(this, sample(List.of()));
    }
    return estimates.distinct(column);
  }

  final PartitionFilter partitionFilter(List<Expr> filters) {
    List<Expr> onPartitions =
        filters.stream()
            .filter(this::decidesByPartition)
            .map(filter -> filter.mapColumns(index -> index - dataColumns))
            .toList();
    return new PartitionFilter(
        columns.subList(dataColumns, columns.size()), onPartitions, context.planning().zone());
  }
}
