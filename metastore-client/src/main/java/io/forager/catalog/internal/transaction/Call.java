package io.forager.catalog.internal.transaction;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.Proxies;
import io.forager.catalog.internal.service.Wire;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TCompactProtocol;
import io.forager.shaded.thrift.transport.TMemoryBuffer;
import io.forager.shaded.thrift.transport.TMemoryInputTransport;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A call of a method of {@link Catalog} or of a service, named as it is in Thrift. */
@SuppressWarnings("ArrayRecordComponent") // It is only carried, never compared.
public record Call(String method, byte[] arguments) {
  private static final int FIRST_BUFFER_BYTES = 256;

  public static Call of(Class<?> service, Method method, @Nullable Object[] arguments) {
    return new Call(
        Outcome.methodName(service, method), encode(method.getGenericParameterTypes(), arguments));
  }

  /** Makes the call, and returns its encoded result. */
  public byte[] invoke(Object target, Method named) {
    Object result =
        Proxies.invoke(target, named, decode(named.getGenericParameterTypes(), arguments));
    return encode(new Type[] {named.getGenericReturnType()}, new @Nullable Object[] {result});
  }

  static @Nullable Object result(Method method, byte[] encoded) {
    return decode(new Type[] {method.getGenericReturnType()}, encoded)[0];
  }

  private static byte[] encode(Type[] types, @Nullable Object[] values) {
    try {
      TMemoryBuffer buffer = new TMemoryBuffer(FIRST_BUFFER_BYTES);
      Wire.writeStruct(new TCompactProtocol(buffer), types, values);
      return Arrays.copyOf(buffer.getArray(), buffer.length());
    } catch (TException e) {
      throw new IllegalStateException("Writing to memory cannot fail", e);
    }
  }

  private static @Nullable Object[] decode(Type[] types, byte[] bytes) {
    try {
      return Wire.readStruct(new TCompactProtocol(new TMemoryInputTransport(bytes)), types);
    } catch (TException e) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "A transaction's call is malformed: " + e.getMessage(), e);
    }
  }
}
