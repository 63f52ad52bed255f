package io.forager.catalog.internal.service;

import io.forager.shaded.thrift.TBaseHelper;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TField;
import io.forager.shaded.thrift.protocol.TList;
import io.forager.shaded.thrift.protocol.TMap;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TProtocolException;
import io.forager.shaded.thrift.protocol.TProtocolUtil;
import io.forager.shaded.thrift.protocol.TStruct;
import io.forager.shaded.thrift.protocol.TType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Java values as Thrift values: booleans, ints, longs, doubles, strings, byte arrays, enums, and
 * lists, sets, maps and records of them. A record is a struct whose fields are numbered from 1, so
 * new components go at its end. A component, argument or result may be null; an element may not.
 */
public final class Wire {
  private static final TStruct STRUCT = new TStruct();
  private static final int MAX_DEPTH = 64;

  private record Shape(Type[] types, List<Method> accessors, Constructor<?> constructor) {}

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          List<RecordComponent> components = List.of(type.getRecordComponents());
          try {
            return new Shape(
                components.stream().map(RecordComponent::getGenericType).toArray(Type[]::new),
                components.stream().map(RecordComponent::getAccessor).toList(),
                type.getConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)));
          } catch (NoSuchMethodException e) {
            throw new LinkageError("Record " + type.getName() + " must be public", e);
          }
        }
      };

  private Wire() {}

  /** Writes a struct with a field for each value that is not null. */
  public static void writeStruct(TProtocol out, Type[] types, @Nullable Object[] values)
      throws TException {
    out.writeStructBegin(STRUCT);
    for (int i = 0; i < types.length; i++) {
      Object value = values[i];
      if (value != null) {
        out.writeFieldBegin(new TField("", tag(types[i]), (short) (i + 1)));
        write(out, types[i], value);
        out.writeFieldEnd();
      }
    }
    out.writeFieldStop();
    out.writeStructEnd();
  }

  /** Unknown fields are skipped, and missing ones are null, zero or false. */
  public static @Nullable Object[] readStruct(TProtocol in, Type[] types) throws TException {
    return readStruct(in, types, 0);
  }

  private static @Nullable Object[] readStruct(TProtocol in, Type[] types, int depth)
      throws TException {
    if (depth > MAX_DEPTH) {
      throw new TProtocolException(TProtocolException.DEPTH_LIMIT, "A value is nested too deeply");
    }
    @Nullable Object[] values = new Object[types.length];
    in.readStructBegin();
    for (TField field = in.readFieldBegin();
        field.type != TType.STOP;
        field = in.readFieldBegin()) {
      int index = field.id - 1;
      if (index >= 0 && index < types.length && field.type == tag(types[index])) {
        values[index] = read(in, types[index], depth + 1);
      } else {
        TProtocolUtil.skip(in, field.type, MAX_DEPTH);
      }
      in.readFieldEnd();
    }
    in.readStructEnd();
    for (int i = 0; i < types.length; i++) {
      if (values[i] == null && raw(types[i]).isPrimitive() && types[i] != void.class) {
        values[i] = Array.get(Array.newInstance(raw(types[i]), 1), 0);
      }
    }
    return values;
  }

  private static void write(TProtocol out, Type type, Object value) throws TException {
    switch (tag(type)) {
      case TType.BOOL -> out.writeBool((Boolean) value);
      case TType.I32 -> out.writeI32((Integer) value);
      case TType.I64 -> out.writeI64((Long) value);
      case TType.DOUBLE -> out.writeDouble((Double) value);
      case TType.STRING -> {
        if (value instanceof byte[] bytes) {
          out.writeBinary(ByteBuffer.wrap(bytes));
        } else {
          out.writeString(value instanceof Enum<?> constant ? constant.name() : (String) value);
        }
      }
      case TType.LIST -> {
        Collection<?> elements = (Collection<?>) value;
        Type elementType = argument(type, 0);
        out.writeListBegin(new TList(tag(elementType), elements.size()));
        for (Object element : elements) {
          write(out, elementType, element);
        }
        out.writeListEnd();
      }
      case TType.MAP -> {
        Map<?, ?> map = (Map<?, ?>) value;
        out.writeMapBegin(new TMap(tag(argument(type, 0)), tag(argument(type, 1)), map.size()));
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          write(out, argument(type, 0), entry.getKey());
          write(out, argument(type, 1), entry.getValue());
        }
        out.writeMapEnd();
      }
      default -> {
        Shape shape = SHAPES.get(raw(type));
        @Nullable Object[] components = new Object[shape.types.length];
        for (int i = 0; i < components.length; i++) {
          components[i] = Proxies.invoke(value, shape.accessors.get(i), new Object[0]);
        }
        writeStruct(out, shape.types, components);
      }
    }
  }

  private static Object read(TProtocol in, Type type, int depth) throws TException {
    return switch (tag(type)) {
      case TType.BOOL -> in.readBool();
      case TType.I32 -> in.readI32();
      case TType.I64 -> in.readI64();
      case TType.DOUBLE -> in.readDouble();
      case TType.STRING -> {
        if (type == byte[].class) {
          yield TBaseHelper.byteBufferToByteArray(in.readBinary());
        }
        yield type == String.class ? in.readString() : constant(raw(type), in.readString());
      }
      case TType.LIST -> {
        Collection<Object> elements =
            raw(type) == Set.class ? new LinkedHashSet<>() : new ArrayList<>();
        for (int left = in.readListBegin().size; left > 0; left--) {
          elements.add(read(in, argument(type, 0), depth));
        }
        in.readListEnd();
        yield elements;
      }
      case TType.MAP -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int left = in.readMapBegin().size; left > 0; left--) {
          map.put(read(in, argument(type, 0), depth), read(in, argument(type, 1), depth));
        }
        in.readMapEnd();
        yield map;
      }
      default -> {
        Shape shape = SHAPES.get(raw(type));
        try {
          yield shape.constructor.newInstance(readStruct(in, shape.types, depth));
        } catch (ReflectiveOperationException e) {
          throw new TProtocolException("Not a valid " + raw(type).getSimpleName(), e);
        }
      }
    };
  }

  private static Object constant(Class<?> type, String name) throws TProtocolException {
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(name)) {
        return constant;
      }
    }
    throw new TProtocolException("This release knows no " + type.getSimpleName() + " " + name);
  }

  private static byte tag(Type type) {
    Class<?> raw = raw(type);
    if (raw == String.class || raw == byte[].class || raw.isEnum()) {
      return TType.STRING;
    } else if (raw == boolean.class || raw == Boolean.class) {
      return TType.BOOL;
    } else if (raw == int.class || raw == Integer.class) {
      return TType.I32;
    } else if (raw == long.class || raw == Long.class) {
      return TType.I64;
    } else if (raw == double.class || raw == Double.class) {
      return TType.DOUBLE;
    } else if (raw == List.class || raw == Set.class) {
      return TType.LIST;
    } else if (raw == Map.class) {
      return TType.MAP;
    } else if (raw == void.class) {
      return TType.VOID;
    } else if (raw.isRecord()) {
      return TType.STRUCT;
    }
    throw new IllegalArgumentException("A service cannot take or return " + type);
  }

  private static Class<?> raw(Type type) {
    return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
  }

  private static Type argument(Type type, int index) {
    return ((ParameterizedType) type).getActualTypeArguments()[index];
  }
}
