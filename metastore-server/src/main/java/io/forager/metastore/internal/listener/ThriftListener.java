package io.forager.metastore.internal.listener;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.MetastoreConnection;
import io.forager.catalog.internal.thrift.SocketTransport;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TProtocolUtil;
import io.forager.shaded.thrift.protocol.TType;
import io.forager.shaded.thrift.server.TThreadPoolServer;
import io.forager.shaded.thrift.transport.TServerTransport;
import io.forager.shaded.thrift.transport.TSocket;
import io.forager.shaded.thrift.transport.TTransport;
import io.forager.shaded.thrift.transport.TTransportException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections, lets their clients sign in, and serves each on a thread of its own. */
public final class ThriftListener implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ThriftListener.class);
  private static final int MAX_CONNECTIONS = 10_000;
  private static final int MAX_ELEMENTS = 2_000_000;
  private static final int MAX_DEPTH = 64;
  private static final int MAX_PAUSE_MILLIS = 60_000;
  private static final int BACKLOG = 1024;
  private static final Duration GRACE = Duration.ofSeconds(30);

  /**
   * What a listener serves.
   *
   * @param name for its threads
   * @param conversations begins the service's side of a connection
   */
  public record Service(
      String name,
      WireFormat format,
      int maxMessageBytes,
      Function<Peer, Conversation> conversations) {}

  /** A service's side of one connection. */
  public interface Conversation extends AutoCloseable {
    /** Reads one call and answers it. An exception ends the connection. */
    void answer(TProtocol protocol) throws TException;

    @Override
    default void close() {}
  }

  private enum State {
    IDLE,
    IN_CALL,
    ENDED
  }

  private final ServerSocket socket;
  private final Service service;
  private final Handshake handshake;
  private final Map<Socket, AtomicReference<State>> connections = new ConcurrentHashMap<>();
  private final TThreadPoolServer server;
  private final Thread acceptor;
  private final CountDownLatch serving = new CountDownLatch(1);

  public ThriftListener(
      InetSocketAddress address, ListenerSecurity security, SignIns signIns, Service service) {
    if (security.kerberos != null) {
      signIns.prepareForKerberos();
    }
    this.service = service;
    this.handshake = new Handshake(security, signIns, service.format, service.maxMessageBytes);
    this.socket = bind(address);
    ExecutorService workers =
        new ThreadPoolExecutor(
            0,
            MAX_CONNECTIONS,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            task -> new Thread(task, "forager-" + service.name + "-connection"));
    server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new Acceptor())
                .executorService(workers)
                .stopTimeoutVal((int) GRACE.toSeconds())
                .processor((in, out) -> serve(((TSocket) in.getTransport()).getSocket())));
    acceptor = new Thread(server::serve, "forager-" + service.name + "-listener");
    acceptor.start();
    try {
      serving.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static ServerSocket bind(InetSocketAddress address) {
    try {
      return new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
    } catch (IOException e) {
      throw new ForagerException(
          ErrorCode.METASTORE_ERROR,
          "Cannot listen on "
              + address.getHostString()
              + ":"
              + address.getPort()
              + ": "
              + e.getMessage(),
          e);
    }
  }

  /** Where a client on this machine finds the listener, as {@code HOST:PORT}. */
  public String address() {
    InetAddress address =
        socket.getInetAddress().isAnyLocalAddress()
            ? InetAddress.getLoopbackAddress()
            : socket.getInetAddress();
    String host = address.getHostAddress();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + socket.getLocalPort();
  }

  public int connections() {
    return connections.size();
  }

  /** Serves a connection until it ends. */
  private void serve(Socket client) throws TException {
    AtomicReference<State> state = new AtomicReference<>(State.IDLE);
    connections.put(client, state);
    try {
      if (!socket.isClosed()) {
        converse(handshake.greet(client), state);
      }
    } catch (TException | IOException | ForagerException e) {
      if (!socket.isClosed() && !isHangUp(e)) {
        LOG.warn(
            "Closed the connection from {}: {}", client.getRemoteSocketAddress(), e.getMessage());
      }
    } finally {
      connections.remove(client);
    }
    throw new TTransportException(TTransportException.END_OF_FILE);
  }

  private static boolean isHangUp(Exception e) {
    return e instanceof EOFException
        || (e instanceof TTransportException ended
            && ended.getType() == TTransportException.END_OF_FILE);
  }

  private void converse(Peer peer, AtomicReference<State> state) throws TException, IOException {
    SocketTransport transport = peer.transport();
    TProtocol protocol = service.format.protocol(transport, MAX_ELEMENTS);
    String refusal = peer.refusal();
    try (Conversation conversation =
        refusal == null ? service.conversations.apply(peer) : calls -> refuse(calls, refusal)) {
      while (!socket.isClosed()) {
        // A client that is let in may idle for ever between calls, but not in the middle of one.
        boolean admitted = peer.signedIn() != null || (refusal == null && handshake.admitsAnyone());
        transport.socket().setSoTimeout(admitted ? 0 : Handshake.PATIENCE_MILLIS);
        transport.awaitMessage();
        transport.socket().setSoTimeout(MAX_PAUSE_MILLIS);
        if (!state.compareAndSet(State.IDLE, State.IN_CALL)) {
          break;
        }
        conversation.answer(protocol);
        state.set(State.IDLE);
      }
    }
  }

  /** Hive's client overlooks the failure of its first call, so every call gets the reason. */
  private static void refuse(TProtocol protocol, String reason) throws TException {
    TMessage call = protocol.readMessageBegin();
    TProtocolUtil.skip(protocol, TType.STRUCT, MAX_DEPTH);
    protocol.readMessageEnd();
    protocol.writeMessageBegin(new TMessage(call.name, TMessageType.EXCEPTION, call.seqid));
    new TApplicationException(MetastoreConnection.REFUSAL + reason).write(protocol);
    protocol.writeMessageEnd();
    protocol.getTransport().flush();
  }

  /** Takes no more connections or calls. Those under way go on until {@link #close}. */
  public void stopAccepting() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    stopAccepting();
    long start = System.nanoTime();
    while (!connections.isEmpty()) {
      boolean overdue = System.nanoTime() - start > GRACE.toNanos();
      connections.forEach(
          (client, state) -> {
            if (state.compareAndSet(State.IDLE, State.ENDED) || overdue) {
              hangUp(client);
            }
          });
      LockSupport.parkNanos(Duration.ofMillis(1).toNanos());
    }
    // Stopping interrupts the threads, so it comes after their calls have ended.
    server.stop();
    acceptor.interrupt();
    try {
      acceptor.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void hangUp(Socket client) {
    connections.remove(client);
    try {
      client.close();
    } catch (IOException e) {
      LOG.debug("Cannot close {}", client, e);
    }
  }

  private final class Acceptor extends TServerTransport {
    @Override
    public void listen() {}

    @Override
    public TTransport accept() throws TTransportException {
      serving.countDown();
      try {
        return new TSocket(socket.accept());
      } catch (IOException e) {
        // The server asks again at once, which would spin while descriptors are short or it is
        // stopping.
        do {
          LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
        } while (socket.isClosed() && !Thread.interrupted());
        throw new TTransportException(e);
      }
    }

    @Override
    public void close() {}
  }
}
