package io.forager.scan.internal.table;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.Partition;
import io.forager.catalog.access.Permissions;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.table.PathTable.Found;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that were found at a path, from which tables of all or some can be made. */
public final class PathFiles {
  private static final List<DataType> KEY_TYPES =
      List.of(DataType.INT, DataType.BIGINT, DataType.DATE);

  private final ScanContext context;
  private final PathTable.Request request;
  private final Permissions permissions;
  private final List<Found> found;
  private @Nullable FileSource all;

  PathFiles(
      ScanContext context, Permissions permissions, PathTable.Request request, List<Found> found) {
    this.permissions = permissions;
    this.context = context;
    this.request = request;
    this.found = found;
  }

  public List<FileEntry> entries() {
    return found.stream().map(Found::file).toList();
  }

  /** The first file gives the columns, or all do where these are inferred. */
  public FileSource all() {
    if (all == null) {
      all = source(request.location(), found, List.of(), false);
    }
    return all;
  }

  /**
   * Some of the files, and no other is opened. They add to the columns that are known from earlier
   * ones.
   */
  public FileSource some(String name, Predicate<FileEntry> wanted, List<Field> known) {
    return source(
        name, found.stream().filter(each -> wanted.test(each.file())).toList(), known, true);
  }

  private FileSource source(
      String name, List<Found> chosen, List<Field> known, boolean joinsColumns) {
    if (chosen.isEmpty() && known.isEmpty() && request.columns().isEmpty()) {
      throw PathTable.noFiles(request.location());
    }
    PathTable.authorizeFiles(permissions, request.location(), chosen);
    ZoneId zone = context.planning().zone();
    List<Field> keys = keys(known, zone);
    List<Field> given =
        request.columns().stream()
            .filter(column -> Field.indexOf(keys, column.name()) < 0)
            .toList();
    List<Field> columns = new ArrayList<>(given.isEmpty() ? known : given);
    List<FileSplit> splits = new ArrayList<>();
    if (!chosen.isEmpty()) {
      FileLayout layout = request.layout(chosen.get(0).file(), given);
      boolean inferred =
          layout.format() == Format.SAVED_CSV || layout.format() == Format.SAVED_JSON;
      int described = !given.isEmpty() ? 0 : inferred || joinsColumns ? chosen.size() : 1;
      List<List<Field>> stored =
          context
              .planning()
              .map(
                  described,
                  index ->
                      context.files().describe(chosen.get(index).file(), layout, zone).columns());
      if (described > 0) {
        List<List<Field>> all = Stream.concat(Stream.of(known), stored.stream()).toList();
        columns =
            new ArrayList<>(inferred ? InferredColumns.of(all) : InferredColumns.firstOfEach(all));
      }
      FileLayout declared =
          new FileLayout(layout.format(), List.copyOf(columns), layout.properties());
      for (Found file : chosen) {
        boolean differs = inferred && described > 0 && !stored.get(splits.size()).equals(columns);
        splits.add(
            new FileSplit(
                new Folder(
                    request.location(), differs ? declared : layout, values(file, keys, zone)),
                file.file(),
                Part.WHOLE));
      }
    }
    columns.removeIf(column -> Field.indexOf(keys, column.name()) >= 0);
    int dataColumns = columns.size();
    columns.addAll(keys);
    return FileSource.of(context, name, columns, dataColumns, splits);
  }

  private static List<@Nullable Object> values(Found file, List<Field> keys, ZoneId zone) {
    List<@Nullable Object> values = new ArrayList<>();
    keys.forEach(key -> values.add(PartitionValues.parse(file.text(key.name()), key.type(), zone)));
    return values;
  }

  /** A key keeps the type that it is given, or is known to have, while its values fit that. */
  private List<Field> keys(List<Field> known, ZoneId zone) {
    List<Field> keys = new ArrayList<>();
    for (String key :
        found.stream().flatMap(file -> file.partition().keySet().stream()).distinct().toList()) {
      int given = Field.indexOf(request.columns(), key);
      int earlier = Field.indexOf(known, key);
      List<String> texts =
          found.stream()
              .map(file -> file.text(key))
              .distinct()
              .filter(text -> !text.equals(Partition.NULL_VALUE))
              .toList();
      DataType type =
          given >= 0
              ? request.columns().get(given).type()
              : Stream.concat(
                      earlier < 0 ? Stream.empty() : Stream.of(known.get(earlier).type()),
                      KEY_TYPES.stream())
                  .filter(
                      each ->
                          !texts.isEmpty()
                              && texts.stream().allMatch(text -> spellsBack(text, each, zone)))
                  .findFirst()
                  .orElse(DataType.STRING);
      keys.add(new Field(key, type));
    }
    return keys;
  }

  /** Whether a type spells a value back as it is, bar a month's or day's leading zero. */
  private static boolean spellsBack(String text, DataType type, ZoneId zone) {
    String spelled = String.valueOf(PartitionValues.parse(text, type, zone));
    return !spelled.equals("null")
        && (text.equals(spelled) || (spelled.length() == 1 && text.equals("0" + spelled)));
  }
}
