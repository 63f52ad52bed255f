package io.forager.catalog.internal.service;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Answers a {@link ChannelClient} in another process, on a Unix socket. Whoever can reach the
 * socket is trusted, so its folder must be private.
 */
public final class ChannelServer implements AutoCloseable {
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final Function<Class<?>, Object> targets;

  /** Closing it interrupts the threads, which closes their sockets. */
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          task -> {
            Thread thread = new Thread(task, "forager-channel");
            thread.setDaemon(true);
            return thread;
          });

  /** {@code targets} gives the object that answers for an interface. */
  public ChannelServer(Path socket, Function<Class<?>, Object> targets) throws IOException {
    this.targets = targets;
    // The socket gets its name only once it takes connections.
    Path unnamed = socket.resolveSibling(socket.getFileName() + ".new");
    listener.bind(UnixDomainSocketAddress.of(unnamed));
    Files.move(unnamed, socket);
    threads.execute(this::serveOne);
  }

  private void serveOne() {
    try (SocketChannel connection = listener.accept()) {
      threads.execute(this::serveOne);
      TProtocol wire = ChannelClient.protocol(connection);
      while (connection.isOpen()) {
        answer(wire);
      }
    } catch (IOException | TException | ClassNotFoundException | RejectedExecutionException e) {
      LoggerFactory.getLogger(ChannelServer.class).trace("A channel has closed", e);
    }
  }

  private void answer(TProtocol wire) throws TException, ClassNotFoundException {
    Class<?> type = Class.forName(wire.readString(), false, getClass().getClassLoader());
    String signature = wire.readString();
    Method method =
        Stream.of(type.getMethods())
            .filter(each -> each.toString().equals(signature))
            .findFirst()
            .orElseThrow(
                () -> new TException("The other process is of another release: " + signature));
    @Nullable Object[] arguments = Wire.readStruct(wire, method.getGenericParameterTypes());
    Outcome outcome;
    try {
      outcome = new Outcome(Proxies.invoke(targets.apply(type), method, arguments), null);
    } catch (ForagerException e) {
      outcome = new Outcome(null, e);
    } catch (RuntimeException e) {
      outcome = new Outcome(null, new ForagerException(ErrorCode.INTERNAL, e.toString(), e));
    }
    outcome.write(wire, method);
    wire.getTransport().flush();
  }

  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    listener.close();
  }
}
