package io.forager.scan.internal.table;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A source with one more column, the path of each row's file. It prunes as a partition key does.
 */
public final class FileNames extends FileSource {
  public static final String COLUMN = "input__file__name";

  private final FileSource source;

  public FileNames(FileSource source) {
    super(
        source.context,
        source.name(),
        Stream.concat(source.columns().stream(), Stream.of(new Field(COLUMN, DataType.STRING)))
            .toList(),
        source.dataColumns());
    this.source = source;
  }

  @Override
  public List<FileSplit> files(List<Expr> filters) {
    int last = source.columns().size();
    List<Expr> others =
        filters.stream()
            .filter(filter -> filter.columns().stream().allMatch(column -> column.index() < last))
            .toList();
    return partitionFilter(filters)
        .keep(
            source.files(others).stream().map(FileNames::named).toList(),
            split -> split.folder().partitionValues());
  }

  @Override
  public Object identity() {
    return source.identity();
  }

  private static FileSplit named(FileSplit split) {
    Folder folder = split.folder();
    List<@Nullable Object> values = new ArrayList<>(folder.partitionValues());
    values.add(split.file().path());
    return new FileSplit(
        new Folder(folder.location(), folder.layout(), values), split.file(), split.part());
  }
}
