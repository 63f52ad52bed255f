package io.forager.scan.internal.api;

import io.forager.catalog.Field;
import io.forager.scan.ColumnBatch;
import io.forager.scan.ColumnValues;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.View;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An engine's batch as users see it. A column is flattened only when it is asked for. */
public final class VectorBatch implements ColumnBatch {
  private final List<Field> columns;
  private final @Nullable View[] views;
  private final Batch batch;
  private final @Nullable ColumnValues[] shown;

  private VectorBatch(List<Field> columns, @Nullable View[] views, Batch batch) {
    this.columns = columns;
    this.views = views;
    this.batch = batch;
    shown = new ColumnValues[views.length];
  }

  /** Shows each batch of a stream in turn, and then null. */
  public static Supplier<@Nullable ColumnBatch> showing(
      List<Field> columns, Supplier<@Nullable Batch> stream) {
    @Nullable View[] views = new View[columns.size()];
    return () -> {
      Batch batch = stream.get();
      return batch == null ? null : new VectorBatch(columns, views, batch);
    };
  }

  /** The vectors behind a batch, for Forager's own readers. */
  public static @Nullable Batch unwrap(@Nullable ColumnBatch shown) {
    return shown == null ? null : ((VectorBatch) shown).batch;
  }

  @Override
  public int size() {
    return batch.size();
  }

  @Override
  public List<Field> columns() {
    return columns;
  }

  @Override
  public ColumnValues column(int index) {
    ColumnValues values = shown[index];
    if (values == null) {
      View view = views[index];
      if (view == null) {
        view = new View(columns.get(index).type());
        views[index] = view;
      }
      values =
          new VectorValues(columns.get(index), view.flatten(batch.column(index), size()), size());
      shown[index] = values;
    }
    return values;
  }

  @Override
  public ColumnValues column(String name) {
    return column(Names.indexOf(columns, name, "the batch"));
  }
}
