package io.forager.scan.internal.write;

import io.forager.catalog.Catalog;
import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.scan.internal.table.PartitionValues;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells partition values. A partition that exists keeps its spelling: month 1 may be month=01. */
final class PartitionSpelling {
  private final Supplier<List<List<String>>> candidates;
  private final List<Field> keys;
  private final Map<Integer, String> named;
  private final ZoneId zone;
  private @Nullable Map<List<String>, List<String>> existing;

  /**
   * Spells the values of these keys.
   *
   * @param named the values that the statement gives some keys, by their position
   * @param candidates the values of the partitions that exist; asked for only if they matter
   */
  PartitionSpelling(
      List<Field> keys,
      Map<Integer, String> named,
      Supplier<List<List<String>>> candidates,
      ZoneId zone) {
    this.candidates = candidates;
    this.keys = keys;
    this.named = named;
    this.zone = zone;
    boolean hasOneSpelling =
        keys.stream()
            .map(key -> key.type().kind())
            .allMatch(kind -> kind == DataType.Kind.STRING || kind == DataType.Kind.VARCHAR);
    existing = hasOneSpelling ? Map.of() : null;
  }

  /** The one partition that the statement names in full, if it does. */
  List<List<String>> namedInFull() {
    return keys.isEmpty() || named.size() < keys.size()
        ? List.of()
        : List.of(of(parse(IntStream.range(0, keys.size()).mapToObj(named::get).toList())));
  }

  synchronized List<String> of(List<@Nullable Object> key) {
    if (existing == null) {
      existing = new HashMap<>();
      for (List<String> values : candidates.get()) {
        List<@Nullable Object> parsed = parse(values);
        // A value that is not of its key's type reads as NULL, but is no place for NULL's rows.
        if (parsed.stream().filter(Objects::isNull).count()
            == Collections.frequency(values, Partition.NULL_VALUE)) {
          existing.putIfAbsent(plain(parsed), values);
        }
      }
    }
    List<String> plain = plain(key);
    List<String> known = existing.get(plain);
    return known != null
        ? known
        : IntStream.range(0, keys.size())
            .mapToObj(i -> named.getOrDefault(i, plain.get(i)))
            .toList();
  }

  /** At least the partitions that have the named values. */
  static List<List<String>> existing(Catalog catalog, Table table, Map<Integer, String> named) {
    Map<String, List<KeyRange>> ranges = new HashMap<>();
    named.forEach(
        (key, value) -> {
          if (!value.equals(Partition.NULL_VALUE)
              && table.partitionKeys().get(key).type().kind() != DataType.Kind.CHAR) {
            ranges.put(
                table.partitionKeys().get(key).name(),
                List.of(new KeyRange(value, true, value, true)));
          }
        });
    return ranges.isEmpty()
        ? catalog.partitionNames(table.name()).stream().map(PartitionNames::values).toList()
        : catalog.partitions(table, ranges).stream().map(Partition::values).toList();
  }

  private List<@Nullable Object> parse(List<String> values) {
    List<@Nullable Object> parsed = new ArrayList<>();
    values.forEach(
        value -> parsed.add(PartitionValues.parse(value, keys.get(parsed.size()).type(), zone)));
    return parsed;
  }

  private List<String> plain(List<@Nullable Object> key) {
    return PartitionValues.spell(keys, key);
  }
}
