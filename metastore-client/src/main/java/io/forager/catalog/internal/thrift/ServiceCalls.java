package io.forager.catalog.internal.thrift;

import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.internal.service.Wire;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Calls of Forager's own services. */
final class ServiceCalls {
  private ServiceCalls() {}

  static Outcome call(
      MetastoreConnection connection, Class<?> service, Method method, @Nullable Object[] arguments)
      throws TException {
    if (!connection.isForager()) {
      return new Outcome(null, ServiceSource.needsForager());
    }
    TProtocol out = connection.getOutputProtocol();
    out.writeMessageBegin(new TMessage(Outcome.methodName(service, method), TMessageType.CALL, 0));
    Wire.writeStruct(out, method.getGenericParameterTypes(), arguments);
    out.writeMessageEnd();
    out.getTransport().flush();

    TProtocol in = connection.getInputProtocol();
    if (in.readMessageBegin().type == TMessageType.EXCEPTION) {
      throw TApplicationException.readFrom(in);
    }
    Outcome outcome = Outcome.read(in, method);
    in.readMessageEnd();
    return outcome;
  }
}
