package io.forager.catalog.internal.service;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reply to a call of a service: its result, or a failure with its code. */
public record Outcome(@Nullable Object result, @Nullable ForagerException failure) {
  /** What the Thrift names of all services' methods start with. */
  public static final String PREFIX = "forager.";

  /** The method's name in Thrift, such as {@code forager.History.versions}. */
  public static String methodName(Class<?> service, Method method) {
    return PREFIX + service.getSimpleName() + "." + method.getName();
  }

  public static Outcome read(TProtocol in, Method method) throws TException {
    @Nullable Object[] fields = Wire.readStruct(in, types(method));
    if (fields[1] == null) {
      return new Outcome(fields[0], null);
    }
    ErrorCode code =
        Stream.of(ErrorCode.values())
            .filter(known -> known.name().equals(fields[1]))
            .findFirst()
            .orElse(ErrorCode.METASTORE_ERROR);
    return new Outcome(null, new ForagerException(code, String.valueOf(fields[2])));
  }

  public void write(TProtocol out, Method method) throws TException {
    Wire.writeStruct(
        out,
        types(method),
        failure == null
            ? new @Nullable Object[] {result, null, null}
            : new @Nullable Object[] {null, failure.code().name(), failure.getMessage()});
  }

  public @Nullable Object resultOrThrow() {
    if (failure != null) {
      throw failure;
    }
    return result;
  }

  private static Type[] types(Method method) {
    return new Type[] {method.getGenericReturnType(), String.class, String.class};
  }
}
