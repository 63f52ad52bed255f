package io.forager.scan.internal.format.parquet.write;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.format.WriteOptions;
import io.forager.scan.internal.vector.ArrayVector;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.StructVector;
import io.forager.scan.internal.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Takes the columns of a batch apart into leaves, in the order of the file's schema. */
final class Shredder {
  /** By depth in the schema. */
  private final List<Slots> buffers = new ArrayList<>();

  private final Iterable<ChunkWriter> chunks;
  private Iterator<ChunkWriter> leaves = Collections.emptyIterator();
  private int rows;

  Shredder(Iterable<ChunkWriter> chunks) {
    this.chunks = chunks;
  }

  void write(List<Field> columns, Batch batch) throws IOException {
    leaves = chunks.iterator();
    rows = batch.size();
    for (int i = 0; i < columns.size(); i++) {
      DataType type = columns.get(i).type();
      Vector column = batch.column(i);
      try {
        if (!type.isNested() && !hasNull(column)) {
          leaves.next().addAll(column, rows);
        } else {
          slots(0).start(column, rows);
          slots(0).enter(column.base().nulls);
          shred(type, column, 0, 0);
        }
      } catch (ForagerException e) {
        throw WriteOptions.inColumn(columns.get(i), e);
      }
    }
  }

  /** A dictionary may have a NULL that no row uses. */
  private boolean hasNull(Vector column) {
    boolean[] nulls = column.base().nulls;
    int[] indexes = Rows.of(column);
    boolean any = false;
    for (int row = 0; nulls != null && row < rows; row++) {
      any |= nulls[indexes[row]];
    }
    return any;
  }

  /** The slots at {@code depth} are live where {@code vector} has a value. */
  private void shred(DataType type, Vector vector, int depth, int repetition) throws IOException {
    if (vector.base() instanceof ArrayVector arrays) {
      slots(depth + 1).expand(slots(depth), arrays, repetition + 1);
      FlatVector[] fields =
          type.kind() == DataType.Kind.MAP
              ? ((StructVector) arrays.elements).fields
              : new FlatVector[] {arrays.elements};
      shredFields(type, fields, depth + 1, repetition + 1);
    } else if (vector.base() instanceof StructVector structs) {
      shredFields(type, structs.fields, depth, repetition);
    } else {
      leaves.next().add(vector, slots(depth), rows);
    }
  }

  private void shredFields(DataType type, FlatVector[] fields, int depth, int repetition)
      throws IOException {
    Slots inner = slots(depth + 1);
    for (int i = 0; i < fields.length; i++) {
      inner.copy(slots(depth));
      if (type.kind() != DataType.Kind.MAP || i > 0) {
        inner.enter(fields[i].nulls);
      } else if (inner.anyNull(fields[i].nulls)) {
        throw WriteOptions.unfit("a map's key cannot be NULL");
      }
      shred(type.child(i), fields[i], depth + 1, repetition);
    }
  }

  private Slots slots(int depth) {
    while (buffers.size() <= depth) {
      buffers.add(new Slots());
    }
    return buffers.get(depth);
  }
}
