package io.forager.sql.internal.algebra;

import io.forager.scan.internal.vector.RowStore;
import io.forager.scan.internal.vector.Values;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Rows that a statement has computed while it is planned, as {@link Node.Constants} takes them. */
public final class StoredRows extends AbstractList<List<@Nullable Object>> implements RandomAccess {
  private final RowStore store;

  public StoredRows(RowStore store) {
    this.store = store;
  }

  @Override
  public int size() {
    return store.size();
  }

  @Override
  public List<@Nullable Object> get(int row) {
    return new AbstractList<@Nullable Object>() {
      @Override
      public int size() {
        return store.types().size();
      }

      @Override
      public @Nullable Object get(int column) {
        return Values.get(store.types().get(column), store.columns()[column], row);
      }
    };
  }
}
