package io.forager.catalog.internal.transaction;

import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.KeyRanges;
import io.forager.catalog.internal.PartitionNames;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that a call concerns, each as its path: catalog, database, table, partition. A call
 * depends only on the changes that its footprint meets, which keeps a long transaction's calls
 * quick.
 */
final class Footprint {
  private static final int DATABASE_DEPTH = 2;
  private static final int TABLE_DEPTH = 3;
  private static final String BETWEEN_VALUES = "\0";

  /** These concern an object, but nothing within it. */
  private static final Set<String> SHALLOW =
      Set.of(
          "database",
          "createDatabase",
          "alterDatabase",
          "table",
          "partitions",
          "createTable",
          "constraints",
          "addConstraint",
          "dropConstraint",
          "addPartitions",
          "alterPartitions",
          "dropPartitions",
          "renamePartition");

  /** A function stands in the place of a table, under a name that no table can have. */
  private static final String FUNCTIONS = "\0functions";

  private final Set<List<String>> objects = new HashSet<>();
  private final Set<List<String>> containers = new HashSet<>();
  private final Set<List<String>> withContents = new HashSet<>();

  /** Tells by their values which of a table's partitions a call selects. */
  private final Map<List<String>, Predicate<List<String>>> selections = new HashMap<>();

  static Footprint of(Method method, @Nullable Object[] arguments) {
    Set<List<String>> paths = new HashSet<>();
    Stream.of(arguments).forEach(argument -> collect(argument, paths));
    String name = method.getName();
    boolean onFunctions = name.toLowerCase(Locale.ROOT).contains("function");
    boolean shallow = SHALLOW.contains(name) || (name.equals("alterTable") && paths.size() == 1);
    List<String> partitions = shallow ? partitions(arguments) : List.of();
    Footprint footprint = new Footprint();
    if (name.equals("databaseNames")) {
      footprint.withContents.add(List.of());
    }
    for (List<String> path : paths) {
      if (onFunctions) {
        footprint.add(child(path, FUNCTIONS), false);
      } else if (partitions.isEmpty()) {
        footprint.add(path, !shallow);
      } else {
        partitions.forEach(partition -> footprint.add(child(path, partition), false));
      }
    }
    if (name.equals("partitions")) {
      paths.forEach(path -> footprint.selections.put(path, selection(arguments)));
    }
    return footprint;
  }

  @SuppressWarnings("unchecked") // These are the arguments of Catalog.partitions.
  private static Predicate<List<String>> selection(@Nullable Object[] arguments) {
    Table table = (Table) Objects.requireNonNull(arguments[0]);
    KeyRanges ranges =
        new KeyRanges(table, (Map<String, List<KeyRange>>) Objects.requireNonNull(arguments[1]));
    return values ->
        values.size() == table.partitionKeys().size()
            && !ranges.select(List.of(PartitionNames.of(table, values))).isEmpty();
  }

  private static void collect(@Nullable Object argument, Set<List<String>> paths) {
    if (argument instanceof DatabaseName name) {
      paths.add(List.of(name.catalog(), name.name()));
    } else if (argument instanceof TableName name) {
      paths.add(List.of(name.database().catalog(), name.database().name(), name.name()));
    } else if (argument instanceof Database database) {
      collect(database.name(), paths);
    } else if (argument instanceof Table table) {
      collect(table.name(), paths);
    } else if (argument instanceof FunctionDefinition function) {
      collect(function.database(), paths);
    } else if (argument instanceof Constraint constraint) {
      collect(constraint.table(), paths);
      collect(constraint.reference() == null ? null : constraint.reference().table(), paths);
    } else if (argument instanceof List<?> list) {
      list.forEach(element -> collect(element, paths));
    }
  }

  /** The values of the partitions among the arguments, given as such or as lists of values. */
  private static List<String> partitions(@Nullable Object[] arguments) {
    return Stream.of(arguments).flatMap(Footprint::partitions).toList();
  }

  private static Stream<String> partitions(@Nullable Object argument) {
    if (argument instanceof Partition partition) {
      return partitions(partition.values());
    }
    if (argument instanceof List<?> list && !list.isEmpty()) {
      return list.get(0) instanceof String
          ? Stream.of(
              list.stream().map(String::valueOf).collect(Collectors.joining(BETWEEN_VALUES)))
          : list.stream().flatMap(Footprint::partitions);
    }
    return Stream.empty();
  }

  private static List<String> child(List<String> path, String name) {
    return Stream.concat(path.stream(), Stream.of(name)).toList();
  }

  private void add(List<String> path, boolean contents) {
    objects.add(path);
    for (int depth = DATABASE_DEPTH; depth < path.size(); depth++) {
      containers.add(path.subList(0, depth));
    }
    if (contents) {
      withContents.add(path);
    }
  }

  void addAll(Footprint other) {
    objects.addAll(other.objects);
    containers.addAll(other.containers);
    withContents.addAll(other.withContents);
    selections.putAll(other.selections);
  }

  boolean dependsOn(Footprint change) {
    for (List<String> path : change.objects) {
      if (objects.contains(path) || containers.contains(path) || selects(path)) {
        return true;
      }
      for (int depth = 0; depth < path.size(); depth++) {
        if (withContents.contains(path.subList(0, depth))) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean selects(List<String> path) {
    return path.size() > TABLE_DEPTH
        && selections
            .getOrDefault(path.subList(0, TABLE_DEPTH), values -> false)
            .test(List.of(path.get(TABLE_DEPTH).split(BETWEEN_VALUES, -1)));
  }

  /** The databases and tables concerned, by which conflicts are told. */
  Set<List<String>> subjects() {
    return objects.stream()
        .map(path -> path.subList(0, Math.min(path.size(), TABLE_DEPTH)))
        .collect(Collectors.toSet());
  }

  boolean hasContentsOf(List<String> path) {
    return withContents.contains(path);
  }
}
