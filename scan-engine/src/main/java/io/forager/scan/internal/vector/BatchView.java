package io.forager.scan.internal.vector;

import io.forager.catalog.DataType;
import java.util.List;

/** Picks rows of batches, in buffers that it reuses. */
public final class BatchView {
  private final View[] views;

  public BatchView(List<DataType> types) {
    views = types.stream().map(View::new).toArray(View[]::new);
  }

  public Batch select(Vector[] columns, int[] rows, int count) {
    Vector[] selected = new Vector[views.length];
    for (int i = 0; i < views.length; i++) {
      int leader = DictionaryVector.leader(columns, i);
      selected[i] =
          leader < i
              ? ((DictionaryVector) columns[i]).withIds(Rows.of(selected[leader]))
              : views[i].select(columns[i], rows, count);
    }
    return new Batch(selected, count);
  }
}
