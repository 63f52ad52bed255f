package io.forager.catalog.internal.service;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Turns the calls of an interface into data, and back. */
public final class Proxies {
  /** Answers the calls of an interface's abstract methods. */
  public interface Handler {
    @Nullable Object call(Method method, @Nullable Object[] arguments);
  }

  private Proxies() {}

  public static <T> T of(Class<T> type, Handler handler) {
    InvocationHandler all =
        (self, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(self, method, arguments);
          }
          Object[] given = arguments == null ? new Object[0] : arguments;
          return method.getDeclaringClass() == Object.class
              ? invoke(handler, method, given)
              : handler.call(method, given);
        };
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, all));
  }

  /** Throws what the method throws. */
  public static @Nullable Object invoke(
      Object target, Method method, @Nullable Object[] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new LinkageError("A service is a public interface", e);
    }
  }
}
