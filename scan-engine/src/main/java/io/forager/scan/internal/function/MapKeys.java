package io.forager.scan.internal.function;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.RowKernel.Mode;
import io.forager.scan.internal.vector.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Equal maps may differ in their order, so a key of a grouping holds each as its sorted entries.
 */
public final class MapKeys {
  private MapKeys() {}

  /** The value itself, unless it holds a map. */
  public static Expr toKey(Expr value) {
    DataType type = withoutMaps(value.type());
    return type.equals(value.type())
        ? value
        : Builtin.of("map_key", Mode.STRICT, row -> row.set(sorted(row.type(0), row.element(0))))
            .call(type, List.of(value));
  }

  /** Undoes {@link #toKey}. A vector of maps is one of arrays of entries, so nothing is copied. */
  public static Expr fromKey(Expr key, DataType type) {
    return key.type().equals(type)
        ? key
        : new Builtin(
                "map_of_key", true, (types, result, zone) -> (arguments, count) -> arguments[0])
            .call(type, List.of(key));
  }

  private static DataType withoutMaps(DataType type) {
    if (!type.isNested()) {
      return type;
    }
    List<Field> fields =
        type.fields().stream()
            .map(field -> new Field(field.name(), withoutMaps(field.type())))
            .toList();
    return type.kind() == Kind.MAP
        ? DataType.array(DataType.struct(fields))
        : new DataType(type.kind(), 0, 0, fields);
  }

  private static @Nullable Object sorted(DataType type, Element value) {
    if (value.isNull() || !type.isNested()) {
      return Values.get(type, value.vector(), value.index());
    }
    if (type.kind() == Kind.STRUCT) {
      Map<String, @Nullable Object> struct = new HashMap<>();
      for (int i = 0; i < type.fields().size(); i++) {
        struct.put(type.fields().get(i).name(), sorted(type.child(i), value.field(i)));
      }
      return struct;
    }
    Stream<Element> members = value.array().stream();
    return (type.kind() == Kind.MAP ? members.sorted() : members)
        .map(member -> sorted(type.elementType(), member))
        .toList();
  }
}
