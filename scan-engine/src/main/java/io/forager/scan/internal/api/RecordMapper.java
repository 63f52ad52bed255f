package io.forager.scan.internal.api;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.pipeline.BatchStream;
import io.forager.scan.internal.vector.Batch;
import io.forager.scan.internal.vector.Rows;
import io.forager.scan.internal.vector.Vector;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes records of rows, or of structs: each component from the column or field of its name. */
public final class RecordMapper<R> {
  private final Class<R> type;
  private final List<Field> fields;
  private final int[] sources;
  private final ValueReader[] readers;
  private final MethodHandle constructor;

  private RecordMapper(Class<R> type, List<Field> fields, ZoneId zone) {
    this.type = type;
    this.fields = fields;
    RecordComponent[] components = type.getRecordComponents();
    sources =
        Arrays.stream(components)
            .mapToInt(component -> fieldOf(type, component.getName(), fields, "the scan"))
            .toArray();
    readers = new ValueReader[components.length];
    for (int i = 0; i < readers.length; i++) {
      String target = type.getSimpleName() + "." + components[i].getName();
      readers[i] =
          new ValueReaders(target, zone)
              .reader(fields.get(sources[i]).type(), components[i].getGenericType());
    }
    constructor = constructor(type, components);
  }

  public static <R> RecordMapper<R> of(Class<R> type, List<Field> fields, ZoneId zone) {
    return new RecordMapper<>(type, fields, zone);
  }

  /** The column of each component. */
  public List<String> columnNames() {
    return Arrays.stream(sources).mapToObj(source -> fields.get(source).name()).toList();
  }

  /** The records of batches that hold {@link #columnNames}. */
  public Spliterator<R> records(BatchStream batches) {
    return new Spliterators.AbstractSpliterator<>(
        Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL) {
      private @Nullable Batch batch;
      private int row;

      @Override
      public boolean tryAdvance(Consumer<? super R> action) {
        if (batch == null || row == batch.size()) {
          batch = batches.next();
          row = 0;
        }
        if (batch == null) {
          return false;
        }
        action.accept(create(batch.columns(), Rows.all(), row++));
        return true;
      }
    };
  }

  /** The record of a struct, whose fields are those that this mapper was made for. */
  R ofStruct(Vector[] structFields, int row) {
    return create(structFields, sources, row);
  }

  private R create(Vector[] vectors, int[] vectorOf, int row) {
    @Nullable Object[] values = new Object[readers.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = readers[i].read(vectors[vectorOf[i]], row);
    }
    try {
      return type.cast((Object) constructor.invokeExact(values));
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("A record's constructor threw a checked exception", e);
    }
  }

  /** The field of a component's name, in any case and with or without underscores. */
  static int fieldOf(Class<?> type, String component, List<Field> fields, String owner) {
    int exact = Field.indexOf(fields, component);
    if (exact >= 0) {
      return exact;
    }
    int[] alike =
        IntStream.range(0, fields.size())
            .filter(
                i ->
                    fields
                        .get(i)
                        .name()
                        .replace("_", "")
                        .equalsIgnoreCase(component.replace("_", "")))
            .toArray();
    if (alike.length == 0) {
      throw Names.missing(fields, "for " + type.getSimpleName() + "." + component, owner);
    }
    if (alike.length > 1) {
      throw new ForagerException(
          ErrorCode.AMBIGUOUS_NAME,
          type.getSimpleName()
              + "."
              + component
              + " could be "
              + fields.get(alike[0]).name()
              + " or "
              + fields.get(alike[1]).name());
    }
    return alike[0];
  }

  private static MethodHandle constructor(Class<?> type, RecordComponent[] components) {
    try {
      Constructor<?> canonical =
          type.getDeclaredConstructor(
              Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
      canonical.setAccessible(true);
      return MethodHandles.lookup()
          .unreflectConstructor(canonical)
          .asSpreader(Object[].class, components.length)
          .asType(MethodType.methodType(Object.class, Object[].class));
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Cannot make a " + type.getName() + "; export or open its package",
          e);
    }
  }
}
