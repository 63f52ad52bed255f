package io.forager.scan.internal.table;

import io.forager.catalog.DataType;
import io.forager.catalog.DataType.Kind;
import io.forager.catalog.Field;
import java.util.ArrayList;
import java.util.List;

/** Joins the columns that were inferred for several files. VOID stands where no value was seen. */
final class InferredColumns {
  private InferredColumns() {}

  static List<Field> of(List<List<Field>> files) {
    return settle(files.stream().reduce(List.of(), InferredColumns::merge));
  }

  /** For files that declare their types: each column as the first file that has it declares it. */
  static List<Field> firstOfEach(List<List<Field>> files) {
    List<Field> all = new ArrayList<>();
    for (List<Field> columns : files) {
      List<Field> earlier = List.copyOf(all);
      columns.stream()
          .filter(column -> Field.indexOf(earlier, column.name()) < 0)
          .forEach(all::add);
    }
    return all;
  }

  private static List<Field> merge(List<Field> earlier, List<Field> later) {
    if (earlier.isEmpty() || earlier.equals(later)) {
      return later;
    }
    List<Field> merged = new ArrayList<>(earlier);
    for (Field field : later) {
      int at = Field.indexOf(earlier, field.name());
      if (at < 0) {
        merged.add(field);
      } else {
        merged.set(
            at, new Field(merged.get(at).name(), merge(merged.get(at).type(), field.type())));
      }
    }
    return merged;
  }

  private static DataType merge(DataType left, DataType right) {
    boolean bothOrdered =
        (left.isNumeric() && right.isNumeric()) || (left.isTemporal() && right.isTemporal());
    if (bothOrdered || left.kind() == Kind.VOID || right.kind() == Kind.VOID) {
      return left.kind().compareTo(right.kind()) > 0 ? left : right;
    }
    return left.kind() == right.kind()
        ? withFields(left, merge(left.fields(), right.fields()))
        : DataType.STRING;
  }

  private static List<Field> settle(List<Field> fields) {
    return fields.stream().map(field -> new Field(field.name(), settle(field.type()))).toList();
  }

  private static DataType settle(DataType type) {
    boolean unknown = type.kind() == Kind.VOID || (type.isNested() && type.fields().isEmpty());
    return unknown ? DataType.STRING : withFields(type, settle(type.fields()));
  }

  private static DataType withFields(DataType type, List<Field> fields) {
    return new DataType(type.kind(), type.precision(), type.scale(), fields);
  }
}
