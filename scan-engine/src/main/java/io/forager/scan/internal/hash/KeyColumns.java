package io.forager.scan.internal.hash;

import io.forager.scan.internal.vector.BytesVector;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.IntVector;
import io.forager.scan.internal.vector.LongVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hashes and compares keys a column at a time. */
public final class KeyColumns {
  private KeyColumns() {}

  public static void hash(Vector[] keys, int count, long[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (Vector key : keys) {
      mix(key.base(), Rows.of(key), count, hashes);
    }
  }

  /** What {@link #hash} gives for the stored {@code rows}, however many. */
  static long[] hashStored(Vector[] keys, int[] rows, int count) {
    long[] hashes = new long[count];
    for (Vector key : keys) {
      if (!(key instanceof DictionaryVector encoded)) {
        mix(key.base(), rows, count, hashes);
      } else if (encoded.dictionarySize < count) {
        long[] entries = new long[encoded.dictionarySize];
        mix(encoded.dictionary, Rows.range(0, entries.length), entries.length, entries);
        for (int i = 0; i < count; i++) {
          hashes[i] = Hashing.combine(hashes[i], entries[encoded.ids[rows[i]]]);
        }
      } else {
        mix(encoded.dictionary, Rows.pick(encoded.ids, rows, count), count, hashes);
      }
    }
    return hashes;
  }

  private static void mix(FlatVector column, int[] indexes, int count, long[] hashes) {
    boolean[] nulls = column.nulls;
    if (column instanceof IntVector ints) {
      for (int i = 0; i < count; i++) {
        int at = indexes[i];
        hashes[i] =
            Hashing.combine(
                hashes[i], isNull(nulls, at) ? Hashing.NULL : Hashing.of(ints.values[at]));
      }
    } else if (column instanceof LongVector longs) {
      for (int i = 0; i < count; i++) {
        int at = indexes[i];
        hashes[i] =
            Hashing.combine(
                hashes[i], isNull(nulls, at) ? Hashing.NULL : Hashing.of(longs.values[at]));
      }
    } else if (column instanceof BytesVector strings) {
      for (int i = 0; i < count; i++) {
        int at = indexes[i];
        long hash = Hashing.of(strings.data, strings.starts[at], strings.lengths[at]);
        hashes[i] = Hashing.combine(hashes[i], isNull(nulls, at) ? Hashing.NULL : hash);
      }
    } else {
      for (int i = 0; i < count; i++) {
        hashes[i] = Hashing.combine(hashes[i], column.hash(indexes[i]));
      }
    }
  }

  /**
   * Whether, at {@code rows[from]} up to {@code rows[to]}, the key equals the stored one that
   * {@code ids} names.
   */
  static boolean allEqual(Vector key, FlatVector stored, int[] ids, int[] rows, int from, int to) {
    FlatVector column = key.base();
    int[] indexes = Rows.of(key);
    boolean[] nulls = column.nulls;
    long differences = 0;
    if (nulls != null || stored.nulls != null) {
      for (int i = from; i < to; i++) {
        differences |= isNull(nulls, indexes[rows[i]]) ^ isNull(stored.nulls, ids[rows[i]]) ? 1 : 0;
      }
    }
    if (column instanceof IntVector ints) {
      int[] known = ((IntVector) stored).values;
      for (int i = from; i < to; i++) {
        int at = indexes[rows[i]];
        differences |= isNull(nulls, at) ? 0 : ints.values[at] ^ known[ids[rows[i]]];
      }
    } else if (column instanceof LongVector longs) {
      long[] known = ((LongVector) stored).values;
      for (int i = from; i < to; i++) {
        int at = indexes[rows[i]];
        differences |= isNull(nulls, at) ? 0 : longs.values[at] ^ known[ids[rows[i]]];
      }
    } else if (column instanceof BytesVector strings) {
      for (int i = from; i < to; i++) {
        differences |=
            strings.equalValue(indexes[rows[i]], (BytesVector) stored, ids[rows[i]]) ? 0 : 1;
      }
    } else {
      for (int i = from; i < to; i++) {
        differences |= column.compare(indexes[rows[i]], stored, ids[rows[i]]);
      }
    }
    return differences == 0;
  }

  private static boolean isNull(boolean @Nullable [] nulls, int row) {
    return nulls != null && nulls[row];
  }
}
