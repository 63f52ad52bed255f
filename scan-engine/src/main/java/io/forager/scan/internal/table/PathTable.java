package io.forager.scan.internal.table;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.access.Permissions;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.storage.FileEntry;
import io.forager.scan.internal.storage.FileStores;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the files of a file, a folder or a glob. Its {@code key=value} folders become columns. */
public final class PathTable {

  /**
   * How to read a path.
   *
   * @param format null to go by the files' names
   * @param columns empty to take them from the files
   * @param options Spark's, for CSV and JSON
   */
  public record Request(
      String location, @Nullable String format, List<Field> columns, Map<String, String> options) {
    public static Request of(String format, String location) {
      return new Request(location, format, List.of(), Map.of());
    }

    /** How to read files like this one, which hold the {@code given} columns if there are any. */
    FileLayout layout(FileEntry sample, List<Field> given) {
      return new PathOptions(options)
          .layout(format == null ? Formats.ofName(sample) : Formats.ofPath(format), given);
    }
  }

  record Found(FileEntry file, Map<String, String> partition) {
    String text(String key) {
      return partition.getOrDefault(key, Partition.NULL_VALUE);
    }
  }

  private PathTable() {}

  public static PathFiles list(ScanContext context, Permissions permissions, Request request) {
    Predicate<FileEntry> wanted = new PathOptions(request.options()).filter();
    List<Found> found = locate(context, permissions, request.location());
    found.removeIf(each -> !wanted.test(each.file));
    return new PathFiles(context, permissions, request, found);
  }

  static ForagerException noFiles(String location) {
    return new ForagerException(
        ErrorCode.FILE_UNREADABLE, "Cannot read " + location + ": it holds no data files");
  }

  /** The files at a location, if the caller may read all of them. */
  static List<Found> find(ScanContext context, Permissions permissions, String location) {
    List<Found> found = locate(context, permissions, location);
    authorizeFiles(permissions, location, found);
    return found;
  }

  /** On a local disk, each file may be a link. */
  static void authorizeFiles(Permissions permissions, String location, List<Found> files) {
    if (FileStores.isLocal(location) && !files.isEmpty()) {
      authorize(permissions, files.stream().map(each -> each.file.path()).toList());
    }
  }

  private static void authorize(Permissions permissions, List<String> paths) {
    permissions.usePaths(paths.stream().map(FileStores::absolute).toList(), false);
  }

  /** Each step is authorized before the next, since a glob or a link may lead anywhere. */
  private static List<Found> locate(ScanContext context, Permissions permissions, String location) {
    authorize(permissions, List.of(location));
    List<Found> found = new ArrayList<>();
    try {
      List<String> roots = context.files().store().expand(location);
      if (!roots.equals(List.of(location))) {
        authorize(permissions, roots);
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
}
