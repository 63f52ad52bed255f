package io.forager.metastore.internal.thrift;

import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.PositionalArguments;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The methods that the server answers, by name. */
final class MethodTable {
  private static final String ARGUMENTS = "_args";

  interface Handler<A> {
    Reply call(Session session, A arguments);
  }

  /** Reads a call's arguments, and returns the call, ready to run. */
  interface Reader {
    Function<Session, Reply> read(TProtocol in) throws TException;
  }

  /**
   * A method. What its call returns, and what {@code onFailure} does if the method can report that
   * failure, is the whole result struct.
   */
  record Method(Reader reader, Function<ForagerException, Optional<Reply>> onFailure) {}

  private final Map<String, Method> methods = new HashMap<>();

  /** Adds the method whose generated arguments these are. */
  <A extends TBase<?, ?>> void on(Class<A> arguments, Handler<A> handler) {
    String type = arguments.getName();
    add(
        type.substring(type.indexOf('$') + 1, type.length() - ARGUMENTS.length()),
        arguments,
        in -> {
          A read = newInstance(arguments);
          read.read(in);
          return session -> handler.call(session, read);
        });
  }

  /**
   * Adds a method that has no generated code, with the exceptions of the one that has these
   * arguments.
   */
  void on(String name, Class<?> exceptionsAsIn, Handler<PositionalArguments> handler) {
    add(
        name,
        exceptionsAsIn,
        in -> {
          PositionalArguments read = PositionalArguments.read(in);
          return session -> handler.call(session, read);
        });
  }

  private void add(String name, Class<?> arguments, Reader reader) {
    String type = arguments.getName();
    String resultClass = type.substring(0, type.length() - ARGUMENTS.length()) + "_result";
    on(
        name,
        new Method(
            in -> reader.read(in).andThen(reply -> Reply.struct(0, reply)),
            failure -> HiveExceptions.result(resultClass, failure)));
  }

  void on(String name, Method method) {
    methods.put(name, method);
  }

  Set<String> names() {
    return Collections.unmodifiableSet(methods.keySet());
  }

  @Nullable Method find(String name) {
    return methods.get(name);
  }

  private static <A> A newInstance(Class<A> type) {
    try {
      return type.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Generated structs have a public constructor", e);
    }
  }
}
