package io.forager.sql.internal.command;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.storage.FileStore;
import io.forager.scan.internal.storage.FileStores;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a table's partitions agree with its folders, as MSCK REPAIR TABLE asks. */
final class Repair {
  /** Keeps each call well within a metastore's time-out and message size. */
  private static final int PARTITIONS_PER_CALL = 3000;

  private final FileStore files;
  private final Catalog catalog;
  private final Table table;
  private final Partitions partitions;

  Repair(Compilation compilation, Table table) {
    PolicyClauses.requireManager(compilation.session(), table);
    this.files = compilation.query().files();
    this.catalog = compilation.session().catalog();
    this.table = table;
    this.partitions = new Partitions(compilation, table);
  }

  /** The keys that the folders above a location's first file name. */
  static List<String> keysInFolders(Compilation compilation, String location) {
    compilation
        .session()
        .catalog()
        .permissions()
        .usePaths(List.of(FileStores.absolute(location)), false);
    try {
      return compilation.query().files().list(location).stream()
          .limit(1)
          .flatMap(file -> folderNames(location, file.path()).stream())
          .filter(name -> name.indexOf('=') > 0)
          .map(Repair::key)
          .toList();
    } catch (IOException e) {
      throw unreadable(location, e);
    }
  }

  void run(boolean add, boolean drop) {
    Views.checkKind(table, false, "REPAIR");

    if (table.partitionKeys().isEmpty()) {
      return;
    }
    String location = requireNonNull(table.location());
    if (SparkTables.isDataSource(table)) {
      location = table.layout().format().serdeParameters().getOrDefault("path", location);
    }
    catalog.permissions().write(table.name());
    try {
      List<Partition> registered = new ArrayList<>(catalog.partitions(table, Map.of()));
      String root = location + "/";
      Stream<String> elsewhere =
          registered.stream()
              .map(partition -> requireNonNull(partition.location()))
              .filter(folder -> !folder.startsWith(root));
      catalog
          .permissions()
          .useTableFiles(
              table.name(),
              Stream.concat(Stream.of(location), elsewhere).map(FileStores::absolute).toList(),
              false);
      if (drop) {
        dropMissing(registered);
      }
      if (add) {
        addFound(location, registered);
      }
    } catch (IOException e) {
      throw unreadable(location, e);
    }
  }

  private void addFound(String location, List<Partition> registered) throws IOException {
    Set<List<Object>> known = new HashSet<>();
    registered.forEach(partition -> known.add(partitions.identity(partition.values())));
    Map<List<String>, String> folders = new HashMap<>();
    List<Partition> found = new ArrayList<>();
    for (String folder : files.folders(location, table.partitionKeys().size())) {
      List<String> values = values(folder, folderNames(location, folder));
      if (values != null && !known.contains(partitions.identity(values))) {
        String other = folders.put(values, folder);
        if (other != null) {
          throw new ForagerException(
              ErrorCode.INVALID_OBJECT,
              "The folders " + other + " and " + folder + " name the same partition");
        }
        found.add(Partition.of(table, values).withLocation(folder));
      }
    }
    inCalls(found, some -> catalog.addPartitions(table.name(), some, true));
  }

  private void dropMissing(List<Partition> registered) throws IOException {
    Set<List<String>> missing = new LinkedHashSet<>();
    for (Partition partition : registered) {
      try {
        files.folders(requireNonNull(partition.location()), 0);
      } catch (FileNotFoundException e) {
        missing.add(partition.values());
      }
    }
    registered.removeIf(partition -> missing.contains(partition.values()));
    inCalls(List.copyOf(missing), some -> catalog.dropPartitions(table.name(), some, false));
  }

  /** The values that a folder's names give; null if it is no partition's folder. */
  private @Nullable List<String> values(String folder, List<String> names) {
    List<String> values = new ArrayList<>();
    for (Column key : table.partitionKeys()) {
      String name = names.get(values.size());
      int equals = name.indexOf('=');
      if (equals < 0) {
        return null;
      }
      String value = PartitionNames.unescape(name.substring(equals + 1));
      if (!key(name).equalsIgnoreCase(key.name())
          || value.isEmpty()
          || !partitions.isValid(values.size(), value)) {
        throw new ForagerException(
            ErrorCode.INVALID_OBJECT,
            "In the folder %s, %s is no value of the partition key %s, of type %s"
                .formatted(folder, name, key.name(), key.typeName()));
      }
      values.add(value);
    }
    return values;
  }

  private static <T> void inCalls(List<T> items, Consumer<List<T>> call) {
    for (int i = 0; i < items.size(); i += PARTITIONS_PER_CALL) {
      call.accept(items.subList(i, Math.min(items.size(), i + PARTITIONS_PER_CALL)));
    }
  }

  private static List<String> folderNames(String location, String path) {
    return Stream.of(path.substring(location.length()).split("/", -1))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  private static String key(String folderName) {
    return Syntax.lower(PartitionNames.unescape(folderName.substring(0, folderName.indexOf('='))));
  }

  private static ForagerException unreadable(String location, IOException cause) {
    return new ForagerException(
        ErrorCode.FILE_UNREADABLE, "Cannot list " + location + ": " + cause.getMessage(), cause);
  }
}
