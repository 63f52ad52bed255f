package io.forager.metastore.internal.thrift;

import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.Proxies;
import io.forager.catalog.internal.service.Wire;
import io.forager.metastore.internal.service.Requester;
import io.forager.metastore.internal.service.Services;
import io.forager.shaded.thrift.protocol.TType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods of Forager's own services. */
final class ForagerMethods {
  private ForagerMethods() {}

  static void addTo(MethodTable methods) {
    for (Class<?> service : Services.interfaces()) {
      for (Method method : service.getMethods()) {
        if (Modifier.isAbstract(method.getModifiers())) {
          methods.on(Outcome.methodName(service, method), bridge(service, method));
        }
      }
    }
  }

  private static MethodTable.Method bridge(Class<?> service, Method method) {
    return new MethodTable.Method(
        in -> {
          @Nullable Object[] arguments = Wire.readStruct(in, method.getGenericParameterTypes());
          return session -> {
            Object target =
                Services.of(service, new Requester(session.metastore(), session.caller()));
            return reply(method, new Outcome(Proxies.invoke(target, method, arguments), null));
          };
        },
        failure -> Optional.of(reply(method, new Outcome(null, failure))));
  }

  private static Reply reply(Method method, Outcome outcome) {
    return new Reply(TType.STRUCT, out -> outcome.write(out, method));
  }
}
