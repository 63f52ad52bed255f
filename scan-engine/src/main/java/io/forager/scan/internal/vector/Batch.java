package io.forager.scan.internal.vector;

import io.forager.catalog.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Up to {@link Vector#MAX_ROWS} rows, valid until their producer is called again. */
public record Batch(Vector[] columns, int size) {
  public Vector column(int index) {
    return columns[index];
  }

  /** A batch that outlives this one. Dictionaries never change, so it shares them. */
  public Batch copy(List<DataType> types) {
    Vector[] copies = new Vector[columns.length];
    for (int i = 0; i < copies.length; i++) {
      if (columns[i] instanceof DictionaryVector encoded) {
        int leader = DictionaryVector.leader(columns, i);
        copies[i] =
            encoded.withIds(
                leader < i ? Rows.of(copies[leader]) : Arrays.copyOf(encoded.ids, size));
      } else {
        FlatVector copy = FlatVector.create(types.get(i), size);
        copy.append(0, columns[i], size);
        copies[i] = copy;
      }
    }
    return new Batch(copies, size);
  }

  /** The heap that a copy takes, without its dictionaries. */
  public long sizeInBytes() {
    long bytes = size;
    for (Vector column : columns) {
      bytes += column instanceof FlatVector flat ? flat.sizeInBytes() : (long) Integer.BYTES * size;
    }
    return bytes;
  }

  /** The same, with those of its dictionaries that are new to {@code counted}, which grows. */
  public long sizeInBytes(Set<FlatVector> counted) {
    long bytes = sizeInBytes();
    for (Vector column : columns) {
      if (column instanceof DictionaryVector && counted.add(column.base())) {
        bytes += column.base().sizeInBytes();
      }
    }
    return bytes;
  }

  /** An empty set for {@link #sizeInBytes(Set)}. */
  public static Set<FlatVector> noDictionaries() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
