package io.forager.scan.internal.hash;

import io.forager.scan.internal.vector.Hashing;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;

/**
 * Stored rows by the hash of their keys: partition p is {@code rows[starts[p]]} up to the next
 * start.
 */
public record HashPartitions(int[] rows, int[] starts, long[] hashes) {
  /** Hash tables use a hash's leading bits, so partitions use others. */
  private static final int SHIFT = 20;

  /** Divides {@code size} rows, from row {@code from} on, in {@code count}: a power of two. */
  public static HashPartitions of(
      Vector[] keys, int from, int size, int count, boolean keepsNullsTogether) {
    long[] hashes = KeyColumns.hashStored(keys, Rows.range(from, size), size);
    for (int key = 0; !keepsNullsTogether && key < keys.length; key++) {
      for (int i = 0; i < size; i++) {
        hashes[i] = keys[key].isNull(from + i) ? Hashing.of(from + i) : hashes[i];
      }
    }
    int[] starts = new int[count + 1];
    for (long hash : hashes) {
      starts[(int) (hash >>> SHIFT) & (count - 1)]++;
    }
    for (int partition = 1; partition <= count; partition++) {
      starts[partition] += starts[partition - 1];
    }
    int[] rows = new int[size];
    for (int i = size - 1; i >= 0; i--) {
      rows[--starts[(int) (hashes[i] >>> SHIFT) & (count - 1)]] = from + i;
    }
    return new HashPartitions(rows, starts, hashes);
  }
}
