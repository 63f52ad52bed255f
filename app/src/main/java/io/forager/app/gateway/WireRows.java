package io.forager.app.gateway;

import io.forager.scan.internal.output.TextBuffer;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows, encoded for the wire. They outlive the batch that they came from.
 *
 * @param first the position of the first row in each part's {@code nulls}
 */
record WireRows(List<Part> parts, int first, int count) {
  /** One column's values, from {@code start} to {@code end}. */
  record Part(WireColumn column, byte[] values, int start, int end, BitSet nulls) {}

  /** Null if several rows take more than {@code maxBytes}. */
  static @Nullable WireRows encode(
      List<WireColumn> columns,
      Batch batch,
      int from,
      int count,
      long maxBytes,
      TextBuffer scratch) {
    List<Part> parts = new ArrayList<>();
    long room = count == 1 ? Long.MAX_VALUE : maxBytes;
    for (WireColumn column : columns) {
      Vector vector = batch.column(parts.size());
      FlatVector base = vector.base();
      BitSet nulls = new BitSet();
      scratch.clear();
      for (int row = 0; row < count; row++) {
        int index = vector.indexOf(from + row);
        if (base.nulls != null && base.nulls[index]) {
          nulls.set(row);
          column.writeNull(scratch);
        } else {
          column.value().write(base, index, scratch);
        }
        if (scratch.size() > room) {
          return null;
        }
      }
      room -= scratch.size();
      parts.add(new Part(column, scratch.toByteArray(), 0, scratch.size(), nulls));
    }
    return new WireRows(parts, 0, count);
  }

  long bytes() {
    return parts.stream().mapToLong(part -> part.end - part.start).sum();
  }

  /** The first {@code rows} rows, and the others. */
  List<WireRows> split(int rows) {
    List<Part> head = new ArrayList<>();
    List<Part> tail = new ArrayList<>();
    for (Part part : parts) {
      int middle = part.column.skip(part.values, part.start, rows);
      head.add(new Part(part.column, part.values, part.start, middle, part.nulls));
      tail.add(new Part(part.column, part.values, middle, part.end, part.nulls));
    }
    return List.of(new WireRows(head, first, rows), new WireRows(tail, first + rows, count - rows));
  }
}
