package io.forager.scan.internal.api;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a record apart into the columns, or the fields of a struct, that its components name. */
public final class RecordFields {
  private final @Nullable Method[] accessors;

  public RecordFields(Class<?> type, List<Field> fields) {
    accessors = new Method[fields.size()];
    for (RecordComponent component : type.getRecordComponents()) {
      int field = RecordMapper.fieldOf(type, component.getName(), fields, "the table");
      if (accessors[field] != null) {
        throw new ForagerException(
            ErrorCode.AMBIGUOUS_NAME,
            type.getSimpleName() + " has two components for " + fields.get(field).name());
      }
      Method accessor = component.getAccessor();
      if (!accessor.trySetAccessible()) {
        throw new ForagerException(
            ErrorCode.INVALID_ARGUMENT,
            "Cannot read a " + type.getName() + "; export or open its package");
      }
      accessors[field] = accessor;
    }
  }

  public boolean has(int field) {
    return accessors[field] != null;
  }

  /** A value for each field: null where the record has no component. */
  public @Nullable Object[] of(Object record) {
    @Nullable Object[] values = new Object[accessors.length];
    for (int i = 0; i < values.length; i++) {
      Method accessor = accessors[i];
      try {
        values[i] = accessor == null ? null : accessor.invoke(record);
      } catch (ReflectiveOperationException e) {
        throw new ForagerException(ErrorCode.INVALID_ARGUMENT, "Cannot call " + accessor, e);
      }
    }
    return values;
  }
}
