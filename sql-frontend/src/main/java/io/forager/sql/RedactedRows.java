package io.forager.sql;

import io.forager.catalog.DataType;
import io.forager.catalog.Field;
import io.forager.catalog.secret.Redaction;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Values;
import io.forager.scan.internal.vector.Vector;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes secrets' values out of a result. Rows that are written to a table never pass here. */
final class RedactedRows {
  private final Redaction redaction;
  private final List<Field> columns;

  RedactedRows(Redaction redaction, List<Field> columns) {
    this.redaction = redaction;
    this.columns = columns;
  }

  @Nullable Batch next(BatchStream batches) {
    Batch batch;
    try {
      batch = batches.next();
    } catch (RuntimeException e) {
      throw redaction.apply(e);
    }
    if (batch == null || redaction.isEmpty()) {
      return batch;
    }
    Vector[] vectors = batch.columns().clone();
    for (int column = 0; column < vectors.length; column++) {
      DataType type = columns.get(column).type();
      if (type.isText() || type.isNested() || type.equals(DataType.BINARY)) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++) {
          values.add(shown(type, Values.get(type, vectors[column], row)));
        }
        vectors[column] = Values.vector(type, values);
      }
    }
    return new Batch(vectors, batch.size());
  }

  private @Nullable Object shown(DataType type, @Nullable Object value) {
    if (value instanceof String text) {
      return redaction.apply(text);
    }
    if (value instanceof byte[] bytes) {
      return redaction.apply(bytes);
    }
    if (value instanceof List<?> list) {
      List<@Nullable Object> elements = new ArrayList<>();
      list.forEach(element -> elements.add(shown(type.child(0), element)));
      return elements;
    }
    if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      if (type.kind() == DataType.Kind.STRUCT) {
        type.fields()
            .forEach(
                field -> entries.put(field.name(), shown(field.type(), map.get(field.name()))));
      } else {
        map.forEach(
            (key, entry) -> entries.put(shown(type.child(0), key), shown(type.child(1), entry)));
      }
      return entries;
    }
    return value;
  }
}
