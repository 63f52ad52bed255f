package io.forager.scan.internal.aggregate;

import io.forager.catalog.DataType;
import io.forager.scan.internal.pipeline.Flow;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.DictionaryVector;
import io.forager.scan.internal.vector.FlatVector;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import io.forager.scan.internal.vector.View;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** The keys and then the states of any number of groups. */
record States(Vector[] columns, int size) {
  Flow flow(List<DataType> types) {
    return Flow.ofColumns(types, columns, size);
  }

  /** A copy of some groups. Columns that share their dictionary ids still do. */
  States pick(List<DataType> types, int[] rows) {
    Vector[] picked = new Vector[columns.length];
    for (int i = 0; i < picked.length; i++) {
      if (columns[i] instanceof DictionaryVector encoded) {
        int leader = DictionaryVector.leader(columns, i);
        int[] ids =
            leader < i ? Rows.of(picked[leader]) : Rows.pick(encoded.ids, rows, rows.length);
        picked[i] = encoded.withIds(ids);
      } else {
        FlatVector copy = FlatVector.create(types.get(i), rows.length);
        copy.append(0, columns[i].base(), rows, rows.length);
        picked[i] = copy;
      }
    }
    return new States(picked, rows.length);
  }

  FlatVector[] flatColumns(List<DataType> types) {
    FlatVector[] flat = new FlatVector[columns.length];
    Arrays.setAll(flat, i -> new View(types.get(i)).flatten(columns[i], size));
    return flat;
  }

  /** The heap that the columns take, without the dictionaries in {@code counted}, which grows. */
  long sizeInBytes(Set<FlatVector> counted) {
    return new Batch(columns, size).sizeInBytes(counted);
  }
}
