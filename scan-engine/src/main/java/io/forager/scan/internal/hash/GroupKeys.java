package io.forager.scan.internal.hash;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the keys of a grouping. Columns that arrive as entries of one dictionary row, such as a
 * joined table's, are first replaced by one small code, so that their strings are hashed once for
 * each entry and not for each row. They leave as dictionaries too.
 */
public final class GroupKeys {
  /** Columns that stand as one in {@link #table}: as their id in {@code values}, if that is set. */
  private record Part(List<Integer> columns, @Nullable KeyTable values, IntVector codes) {}

  private final List<DataType> types;
  private final KeyTable.Finder adder;
  private final List<Part> parts = new ArrayList<>();
  private final int expected;
  private KeyTable table;

  /** The table starts with room for {@code expected} keys. */
  public GroupKeys(List<DataType> types, int expected) {
    this.types = types;
    this.expected = expected;
    adder = new DictionaryMemo(types, this::insert);
    table = KeyTable.create(types);
  }

  /** Writes each row's id, adding the keys that are new. */
  public void add(Vector[] keys, int count, int[] ids) {
    adder.find(keys, count, ids);
  }

  public int size() {
    return table.size();
  }

  /** Whether a lookup needs no hashing, and so stays quick however many keys there are. */
  public boolean isDirect() {
    return table instanceof IntegerKeyTable integers && integers.isDirect();
  }

  public long sizeInBytes() {
    long bytes = table.sizeInBytes();
    for (Part part : parts) {
      bytes += part.values == null ? 0 : part.values.sizeInBytes();
    }
    return bytes;
  }

  /** The keys, by id. Nothing is added afterwards. */
  public Vector[] keys() {
    Vector[] keys = Arrays.copyOf(table.keys(), types.size(), Vector[].class);
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      FlatVector stored = table.keys()[i];
      for (int j = 0; j < part.columns.size(); j++) {
        keys[part.columns.get(j)] =
            part.values == null
                ? stored
                : new DictionaryVector(
                    ((IntVector) stored).values, part.values.keys()[j], part.values.size());
      }
    }
    return keys;
  }

  private void insert(Vector[] keys, int count, int[] ids) {
    if (parts.isEmpty()) {
      divide(keys);
    }
    Vector[] coded = new Vector[parts.size()];
    for (int i = 0; i < coded.length; i++) {
      Part part = parts.get(i);
      Vector[] own = new Vector[part.columns.size()];
      Arrays.setAll(own, j -> keys[part.columns.get(j)]);
      if (part.values != null) {
        part.codes.ensureCapacity(count);
        part.values.add(own, count, part.codes.values);
      }
      coded[i] = part.values == null ? own[0] : part.codes;
    }
    table.insert(coded, count, ids);
  }

  /** The first batch decides. Later ones may come in any form, and are only slower for it. */
  private void divide(Vector[] keys) {
    Map<Integer, List<Integer>> byLeader = new LinkedHashMap<>();
    for (int column = 0; column < keys.length; column++) {
      byLeader
          .computeIfAbsent(DictionaryVector.leader(keys, column), leader -> new ArrayList<>())
          .add(column);
    }
    List<DataType> codedTypes = new ArrayList<>();
    for (List<Integer> columns : byLeader.values()) {
      List<DataType> own = columns.stream().map(types::get).toList();
      if (byLeader.size() > 1
          && keys[columns.get(0)] instanceof DictionaryVector
          && (own.size() > 1 || !KeyTable.isInteger(own.get(0)))) {
        parts.add(new Part(columns, KeyTable.create(own), new IntVector(0)));
        codedTypes.add(DataType.INT);
      } else {
        columns.forEach(column -> parts.add(new Part(List.of(column), null, new IntVector(0))));
        codedTypes.addAll(own);
      }
    }
    table = KeyTable.create(codedTypes);
    table.reserve(expected);
  }
}
