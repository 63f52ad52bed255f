package io.forager.catalog.internal.service;

import io.forager.catalog.ForagerException;
import io.forager.shaded.thrift.TConfiguration;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.transport.TIOStreamTransport;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Calls the interfaces of a {@link ChannelServer}, from any number of threads at once. */
public final class ChannelClient {
  private final Path socket;
  private final Function<Exception, ForagerException> whenBroken;

  public ChannelClient(Path socket, Function<Exception, ForagerException> whenBroken) {
    this.socket = socket;
    this.whenBroken = whenBroken;
  }

  public <T> T proxy(Class<T> type) {
    return Proxies.of(type, (method, arguments) -> call(type, method, arguments));
  }

  /** A Unix socket connects in microseconds, so each call has its own. */
  public @Nullable Object call(Class<?> type, Method method, @Nullable Object[] arguments) {
    try (SocketChannel connection = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      TProtocol wire = protocol(connection);
      wire.writeString(type.getName());
      wire.writeString(method.toString());
      Wire.writeStruct(wire, method.getGenericParameterTypes(), arguments);
      wire.getTransport().flush();
      return Outcome.read(wire, method).resultOrThrow();
    } catch (IOException | TException e) {
      throw whenBroken.apply(e);
    }
  }

  static TProtocol protocol(SocketChannel connection) throws TException {
    return new TBinaryProtocol(
        new TIOStreamTransport(
            TConfiguration.custom().setMaxMessageSize(Integer.MAX_VALUE).build(),
            new BufferedInputStream(Channels.newInputStream(connection)),
            new BufferedOutputStream(Channels.newOutputStream(connection))));
  }
}
