package io.forager.scan.internal.hash;

import io.forager.catalog.DataType;
import io.forager.scan.internal.vector.BatchView;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * Remembers the id for each combination of dictionary entries, so that only its first use hashes.
 */
final class DictionaryMemo implements KeyTable.Finder {
  private static final int MOST_COMBINATIONS = 1 << 20;

  /** A memo is worth keeping once it has at most this many entries for each row seen. */
  private static final int COMBINATIONS_PER_ROW = 2;

  private static final int UNKNOWN = Integer.MIN_VALUE;

  private final KeyTable.Finder table;
  private final FlatVector[] dictionaries;

  /** A column that has an earlier one's ids adds nothing to a combination. */
  private final int[] leaders;

  private final BatchView view;
  private int[] memo = new int[0];
  private boolean ready;
  private long rowsSeen;
  private int[] combinations = new int[0];
  private int[] missed = new int[0];

  DictionaryMemo(List<DataType> types, KeyTable.Finder table) {
    this.table = table;
    dictionaries = new FlatVector[types.size()];
    leaders = new int[types.size()];
    view = new BatchView(types);
  }

  @Override
  public void find(Vector[] keys, int count, int[] ids) {
    if (keys.length == 0 || !prepare(keys, count)) {
      table.find(keys, count, ids);
      return;
    }
    int[] codes = combine(keys, count);
    if (recall(codes, count, ids)) {
      return;
    }
    int misses = 0;
    for (int i = 0; i < count; i++) {
      if (memo[codes[i]] == UNKNOWN) {
        memo[codes[i]] = KeyTable.ABSENT;
        missed[misses++] = i;
      }
    }
    table.find(view.select(keys, missed, misses).columns(), misses, ids);
    for (int i = 0; i < misses; i++) {
      memo[codes[missed[i]]] = ids[i];
    }
    recall(codes, count, ids);
  }

  /** Writes the remembered ids, and tells whether all were known. */
  private boolean recall(int[] codes, int count, int[] ids) {
    int[] known = memo;
    int least = 0;
    for (int i = 0; i < count; i++) {
      int id = known[codes[i]];
      ids[i] = id;
      least |= id + 1;
    }
    return least >= 0;
  }

  private int[] combine(Vector[] keys, int count) {
    int[] codes = ((DictionaryVector) keys[0]).ids;
    for (int column = 1; column < keys.length; column++) {
      if (leaders[column] < column) {
        continue;
      }
      DictionaryVector key = (DictionaryVector) keys[column];
      int[] entries = key.ids;
      int[] combined = combinations;
      int size = key.dictionarySize;
      for (int i = 0; i < count; i++) {
        combined[i] = codes[i] * size + entries[i];
      }
      codes = combined;
    }
    return codes;
  }

  private boolean prepare(Vector[] keys, int count) {
    long size = 1;
    for (int column = 0; column < keys.length; column++) {
      if (!(keys[column] instanceof DictionaryVector key)) {
        return false;
      }
      int leader = DictionaryVector.leader(keys, column);
      size *= leader < column ? 1 : key.dictionarySize;
      if (size > MOST_COMBINATIONS) {
        return false;
      }
      if (key.dictionary != dictionaries[column] || leader != leaders[column]) {
        dictionaries[column] = key.dictionary;
        leaders[column] = leader;
        ready = false;
        rowsSeen = 0;
      }
    }
    rowsSeen += count;
    if (!ready && size <= rowsSeen * COMBINATIONS_PER_ROW) {
      if (memo.length < size) {
        memo = new int[(int) size];
      }
      if (missed.length == 0) {
        missed = new int[Vector.MAX_ROWS];
        combinations = new int[Vector.MAX_ROWS];
      }
      Arrays.fill(memo, 0, (int) size, UNKNOWN);
      ready = true;
    }
    return ready;
  }
}
