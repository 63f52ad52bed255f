package io.forager.metastore.internal.thrift;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.CallStatistics;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.listener.ThriftListener;
import io.forager.shaded.thrift.TApplicationException;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TProtocolException;
import io.forager.shaded.thrift.protocol.TProtocolUtil;
import io.forager.shaded.thrift.protocol.TType;
import io.forager.shaded.thrift.transport.TTransportException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads a call, runs its method and writes the reply. Only a broken message ends the connection.
 */
public final class Dispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
  private static final int MAX_DEPTH = 64;
  private static final int MAX_MESSAGE_BYTES = 100 << 20;
  private static final Pattern ACID_METHOD = Pattern.compile("txn|write_?id|compact");

  private final Metastore metastore;
  private final WireFormat format;
  private final MethodTable methods = new MethodTable();
  private final Map<String, CallMeter> meters = new ConcurrentHashMap<>();

  /** Whoever shows the {@code token} is the home's administrator. */
  public Dispatcher(Metastore metastore, String token, WireFormat format, SignIns signIns) {
    this.metastore = metastore;
    this.format = format;
    ServiceMethods.addTo(methods, token);
    DelegationTokenMethods.addTo(methods, signIns);
    DatabaseMethods.addTo(methods);
    TableMethods.addTo(methods);
    TableListingMethods.addTo(methods);
    PartitionReadMethods.addTo(methods);
    PartitionFilterMethods.addTo(methods);
    PartitionWriteMethods.addTo(methods);
    PartitionDropMethods.addTo(methods);
    FunctionMethods.addTo(methods);
    ConstraintMethods.addTo(methods);
    StatisticsMethods.addTo(methods);
    LockMethods.addTo(methods);
    NotificationMethods.addTo(methods);
    AbsentFeatureMethods.addTo(methods);
    ForagerMethods.addTo(methods);
  }

  public ThriftListener.Service service() {
    return new ThriftListener.Service(
        "metastore",
        format,
        MAX_MESSAGE_BYTES,
        peer -> {
          Session session = new Session(metastore, format, peer.signedIn());
          return protocol -> dispatch(session, protocol);
        });
  }

  Set<String> methodNames() {
    return methods.names();
  }

  /** The methods that have been called, by name. */
  public List<CallStatistics> calls() {
    return meters.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(meter -> meter.getValue().read(meter.getKey()))
        .toList();
  }

  private void dispatch(Session session, TProtocol protocol) throws TException {
    TMessage call = protocol.readMessageBegin();
    MethodTable.Method method = methods.find(call.name);
    if (method == null) {
      TProtocolUtil.skip(protocol, TType.STRUCT, MAX_DEPTH);
      protocol.readMessageEnd();
      String reason =
          ACID_METHOD.matcher(call.name).find()
              ? "Forager does not have Hive's ACID write protocol"
              : "Forager's metastore does not have it";
      // Hive's clients look for these first words before they fall back to an older method.
      refuse(
          protocol,
          call,
          TApplicationException.UNKNOWN_METHOD,
          "Invalid method name: '" + call.name + "'. " + reason);
      return;
    }
    long start = System.nanoTime();
    boolean succeeded = answer(session, protocol, call, method);
    meters
        .computeIfAbsent(call.name, name -> new CallMeter())
        .record(System.nanoTime() - start, succeeded);
  }

  /** Returns whether the answer is a result, rather than an exception. */
  private static boolean answer(
      Session session, TProtocol protocol, TMessage call, MethodTable.Method method)
      throws TException {
    Function<Session, Reply> ready = readArguments(protocol, call, method);
    Reply result;
    try {
      result = ready.apply(session);
    } catch (RuntimeException e) {
      ForagerException failure = explain(call.name, e);
      if (failure.code() == ErrorCode.INTERNAL || failure.code() == ErrorCode.METASTORE_ERROR) {
        LOG.error("{} failed", call.name, e);
      }
      Optional<Reply> declared = method.onFailure().apply(failure);
      if (declared.isEmpty()) {
        refuse(protocol, call, TApplicationException.INTERNAL_ERROR, failure.getMessage());
      } else {
        send(protocol, call, TMessageType.REPLY, declared.get().body());
      }
      return false;
    }
    send(protocol, call, TMessageType.REPLY, result.body());
    return true;
  }

  private static ForagerException explain(String method, RuntimeException thrown) {
    if (thrown instanceof ForagerException known) {
      return known;
    }
    // Thrift lets a client leave out any value, and the wire is where unchecked nulls come from.
    String reason =
        thrown instanceof NullPointerException
            ? "a value that it needs is missing; see the server's log"
            : thrown.toString();
    return new ForagerException(ErrorCode.INTERNAL, method + " failed: " + reason, thrown);
  }

  private static Function<Session, Reply> readArguments(
      TProtocol protocol, TMessage call, MethodTable.Method method) throws TException {
    try {
      Function<Session, Reply> ready = method.reader().read(protocol);
      protocol.readMessageEnd();
      return ready;
    } catch (TException | RuntimeException e) {
      if (!(e instanceof TTransportException broken)
          || broken.getType() == TTransportException.MESSAGE_SIZE_LIMIT) {
        refuse(
            protocol,
            call,
            TApplicationException.PROTOCOL_ERROR,
            "Cannot read the arguments of " + call.name + ": " + e.getMessage());
      }
      throw e instanceof TException known ? known : new TProtocolException(e);
    }
  }

  private static void refuse(TProtocol protocol, TMessage call, int type, String message)
      throws TException {
    send(protocol, call, TMessageType.EXCEPTION, new TApplicationException(type, message)::write);
  }

  private static void send(TProtocol protocol, TMessage call, byte type, Reply.Body body)
      throws TException {
    if (call.type != TMessageType.ONEWAY) {
      protocol.writeMessageBegin(new TMessage(call.name, type, call.seqid));
      body.write(protocol);
      protocol.writeMessageEnd();
      protocol.getTransport().flush();
    }
  }
}
