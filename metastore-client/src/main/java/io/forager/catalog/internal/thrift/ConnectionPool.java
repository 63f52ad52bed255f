package io.forager.catalog.internal.thrift;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.catalog.internal.Settings;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.transport.TTransportException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Connections to the first metastore that answers, of several that serve one catalog. */
public final class ConnectionPool implements AutoCloseable {
  private static final int DEFAULT_PORT = 9083;
  private static final int MAX_IDLE = 16;

  /** Work on one connection. */
  public interface Call<T> {
    T run(MetastoreConnection connection) throws TException;
  }

  private final List<URI> addresses;
  private final Dialer dialer;
  private final Duration timeout;
  private final Deque<MetastoreConnection> idle = new ArrayDeque<>();
  private volatile int preferred;
  private boolean closed;

  public ConnectionPool(String uris, Settings settings) {
    addresses = Stream.of(uris.split(",", -1)).map(ConnectionPool::address).toList();
    dialer = Dialer.of(settings);
    timeout =
        settings
            .duration("metastore.client.socket.timeout", "hive.metastore.client.socket.timeout")
            .orElse(Duration.ofMinutes(10));
    release(connect());
  }

  /** The name that Hadoop's clients claim without Kerberos. */
  public static String localUser() {
    return requireNonNullElse(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name"));
  }

  /** Runs a call that changes nothing, and repeats it on a new connection if its own breaks. */
  public <T> T read(Call<T> call) throws TException {
    for (int attempt = 0; ; attempt++) {
      MetastoreConnection pooled = attempt == 0 ? takeIdle() : null;
      MetastoreConnection connection = pooled == null ? connect() : pooled;
      try {
        return run(connection, open -> Cancellation.abandoning(open::close, () -> call.run(open)));
      } catch (TTransportException e) {
        Cancellation.check();
        preferred = (addresses.indexOf(connection.address()) + 1) % addresses.size();
        boolean timedOut = e.getType() == TTransportException.TIMED_OUT;
        if (attempt >= addresses.size() - (timedOut ? 1 : 0)) {
          throw lost(connection, "", e);
        }
      }
    }
  }

  /** Sends a change once, on a connection that has just proved to be alive. */
  public <T> T write(Call<T> call) throws TException {
    MetastoreConnection connection = liveConnection();
    try {
      return run(connection, call);
    } catch (TTransportException e) {
      throw lost(connection, "; the change may or may not have been made", e);
    }
  }

  private MetastoreConnection liveConnection() {
    for (MetastoreConnection pooled = takeIdle(); pooled != null; pooled = takeIdle()) {
      try {
        pooled.getStatus();
        return pooled;
      } catch (TException broken) {
        pooled.close();
      }
    }
    return connect();
  }

  private <T> T run(MetastoreConnection connection, Call<T> call) throws TException {
    boolean usable = false;
    try {
      T result = call.run(connection);
      usable = true;
      return result;
    } catch (TException e) {
      // The exceptions that a method declares are structs, and leave the stream in order.
      usable = e instanceof TBase;
      throw e;
    } finally {
      if (usable) {
        release(connection);
      } else {
        connection.close();
      }
    }
  }

  private MetastoreConnection connect() {
    StringJoiner reasons = new StringJoiner(" or ", "Cannot reach the metastore at ", "");
    Exception cause = null;
    int first = preferred;
    for (int i = 0; i < addresses.size(); i++) {
      int next = (first + i) % addresses.size();
      try {
        MetastoreConnection connection =
            MetastoreConnection.open(addresses.get(next), dialer, localUser(), timeout);
        preferred = next;
        return connection;
      } catch (IOException | TException e) {
        cause = e;
        reasons.add(addresses.get(next) + " (" + reason(e) + ")");
      }
    }
    throw new ForagerException(ErrorCode.METASTORE_UNREACHABLE, reasons.toString(), cause);
  }

  private static String reason(Exception failure) {
    if (failure instanceof TException) {
      return "it does not answer as a metastore, or needs another transport or authentication: "
          + failure.getMessage();
    }
    return failure instanceof UnknownHostException
        ? "unknown host"
        : String.valueOf(failure.getMessage());
  }

  private static ForagerException lost(
      MetastoreConnection connection, String consequence, TTransportException cause) {
    return new ForagerException(
        ErrorCode.METASTORE_UNREACHABLE,
        "Lost the metastore at "
            + connection.address()
            + " ("
            + cause.getMessage()
            + ")"
            + consequence,
        cause);
  }

  private static URI address(String text) {
    String problem = "'" + text + "' is not a metastore address; write thrift://HOST:PORT";
    try {
      URI uri = new URI(text.strip());
      if (!"thrift".equals(uri.getScheme()) || uri.getHost() == null || uri.getPort() > 0xffff) {
        throw new ForagerException(ErrorCode.INVALID_ARGUMENT, problem);
      }
      return new URI(
          "thrift",
          null,
          uri.getHost(),
          uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort(),
          null,
          null,
          null);
    } catch (URISyntaxException e) {
      throw new ForagerException(ErrorCode.INVALID_ARGUMENT, problem, e);
    }
  }

  private synchronized @Nullable MetastoreConnection takeIdle() {
    if (closed) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The catalog is closed");
    }
    return idle.poll();
  }

  private synchronized void release(MetastoreConnection connection) {
    if (closed || idle.size() >= MAX_IDLE) {
      connection.close();
    } else {
      idle.push(connection);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(MetastoreConnection::close);
    idle.clear();
  }
}
