package io.forager.scan.internal.table;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.format.Part;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStores;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Files as a table. The first file gives the columns, or all do where these are inferred, and
 * {@code key=value} folders add more.
 */
public final class PathTable {
  private static final List<DataType> KEY_TYPES =
      List.of(DataType.INT, DataType.BIGINT, DataType.DATE);

  record Found(FileEntry file, Map<String, String> partition) {}

  private PathTable() {}

  /** The table of a file, a folder or a glob. */
  public static FileSource of(
      ScanContext context, Permissions permissions, String format, String location) {
    FileLayout layout = new FileLayout(Formats.ofPath(format), List.of(), Map.of());
    ZoneId zone = context.planning().zone();
    List<Found> found = find(context, permissions, location);
    boolean inferred = layout.format() == Format.SAVED_CSV || layout.format() == Format.SAVED_JSON;
    List<List<Field>> stored =
        context
            .planning()
            .map(
                inferred ? found.size() : 1,
                index -> context.files().describe(found.get(index).file, layout, zone).columns());
    List<Field> shared = inferred ? InferredColumns.of(stored) : stored.get(0);
    FileLayout declared = new FileLayout(layout.format(), shared, Map.of());
    List<Field> columns = new ArrayList<>(shared);
    List<Field> keys =
        found.stream()
            .flatMap(file -> file.partition.keySet().stream())
            .distinct()
            .map(
                key ->
                    new Field(
                        key,
                        keyType(
                            found.stream()
                                .map(
                                    file -> file.partition.getOrDefault(key, Partition.NULL_VALUE)),
                            zone)))
            .toList();
    columns.removeIf(column -> Field.indexOf(keys, column.name()) >= 0);
    int dataColumns = columns.size();
    columns.addAll(keys);
    List<FileSplit> splits = new ArrayList<>();
    for (Found file : found) {
      List<@Nullable Object> values = new ArrayList<>();
      keys.forEach(
          key ->
              values.add(
                  PartitionValues.parse(
                      file.partition.getOrDefault(key.name(), Partition.NULL_VALUE),
                      key.type(),
                      zone)));
      boolean differs = inferred && !stored.get(splits.size()).equals(shared);
      splits.add(
          new FileSplit(
              new Folder(location, differs ? declared : layout, values), file.file, Part.WHOLE));
    }
    return FileSource.of(context, location, columns, dataColumns, splits);
  }

  /** Each step is authorized before the next, since a glob or a link may lead anywhere. */
  static List<Found> find(ScanContext context, Permissions permissions, String location) {
    Consumer<List<String>> authorize =
        paths -> permissions.usePaths(paths.stream().map(FileStores::absolute).toList(), false);
    authorize.accept(List.of(location));
    List<Found> found = new ArrayList<>();
    try {
      List<String> roots = context.files().store().expand(location);
      if (!roots.equals(List.of(location))) {
        authorize.accept(roots);
      }
      for (String root : roots) {
        Formats.requirePlainFolder(context.files().store(), root);
        for (FileEntry file : context.files().store().list(root)) {
          found.add(new Found(file, partitionOf(file.path().substring(root.length()))));
        }
      }
    } catch (IOException e) {
      throw DataFiles.unreadable(location, e);
    }
    if (found.isEmpty()) {
      throw new ForagerException(
          ErrorCode.FILE_UNREADABLE, "Cannot read " + location + ": it holds no data files");
    }
    if (FileStores.isLocal(location)) {
      authorize.accept(found.stream().map(each -> each.file.path()).toList());
    }
    return found;
  }

  static Map<String, String> partitionOf(String relativePath) {
    Map<String, String> partition = new LinkedHashMap<>();
    for (String folder :
        relativePath.substring(0, Math.max(0, relativePath.lastIndexOf('/'))).split("/", -1)) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        partition.put(
            PartitionNames.unescape(folder.substring(0, equals)).toLowerCase(Locale.ROOT),
            PartitionNames.unescape(folder.substring(equals + 1)));
      }
    }
    return partition;
  }

  /** The first type that spells each value back as it is, bar a month's or day's leading zero. */
  private static DataType keyType(Stream<String> texts, ZoneId zone) {
    List<String> values =
        texts.distinct().filter(text -> !text.equals(Partition.NULL_VALUE)).toList();
    return KEY_TYPES.stream()
        .filter(
            type ->
                !values.isEmpty()
                    && values.stream()
                        .allMatch(
                            text -> {
                              String spelled =
                                  String.valueOf(PartitionValues.parse(text, type, zone));
                              return !spelled.equals("null")
                                  && (text.equals(spelled)
                                      || (spelled.length() == 1 && text.equals("0" + spelled)));
                            }))
        .findFirst()
        .orElse(DataType.STRING);
  }
}
