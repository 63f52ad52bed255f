package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.shaded.hiveserver.TOperationHandle;
import io.forager.shaded.hiveserver.TSessionHandle;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** The gateway's open sessions and operations, by their handles. */
final class Sessions implements AutoCloseable {
  private static final Duration LONGEST_SWEEP_PAUSE = Duration.ofSeconds(10);

  private final GatewayLimits limits;
  private final Map<Handle, ClientSession> sessions = new ConcurrentHashMap<>();
  private final Map<Handle, Operation> operations = new ConcurrentHashMap<>();

  Sessions(GatewayLimits limits, Scheduler scheduler) {
    this.limits = limits;
    scheduler.repeat(
        Stream.of(LONGEST_SWEEP_PAUSE, limits.idleResult(), limits.idleSession())
            .filter(period -> !period.isZero())
            .reduce(LONGEST_SWEEP_PAUSE, BinaryOperator.minBy(Comparator.naturalOrder())),
        this::closeIdle);
  }

  int size() {
    return sessions.size();
  }

  synchronized void add(ClientSession session) {
    if (sessions.size() >= limits.sessions()) {
      throw GatewayLimits.exceeded("sessions", limits.sessions(), "sessions");
    }
    String name = session.user().name();
    if (sessions.values().stream().filter(other -> other.user().name().equals(name)).count()
        >= limits.userSessions()) {
      throw GatewayLimits.exceeded("sessions of " + name, limits.userSessions(), "user.sessions");
    }
    sessions.put(session.handle(), session);
  }

  /** Another principal's session is as unknown as one that has ended. */
  ClientSession session(TSessionHandle handle, SignedIn asker) {
    ClientSession session = sessions.get(Handle.of(handle.getSessionId()));
    if (session == null || !session.opener().name().equals(asker.name())) {
      throw unknown(
          "Invalid SessionHandle: the session is closed, perhaps for being idle. Connect again");
    }
    session.touch();
    return session;
  }

  Operation operation(TOperationHandle handle, SignedIn asker) {
    Operation operation = operations.get(Handle.of(handle.getOperationId()));
    if (operation == null || !operation.session().opener().name().equals(asker.name())) {
      throw unknown(
          "Invalid OperationHandle: the statement is closed, perhaps for being idle. Run it again");
    }
    operation.touch();
    operation.session().touch();
    return operation;
  }

  /** Clients such as Hue and Airflow know these messages by Hive's first words. */
  private static ForagerException unknown(String message) {
    return new ForagerException(ErrorCode.OBJECT_NOT_FOUND, message);
  }

  Operation newOperation(ClientSession session, Duration timeout) {
    Operation operation = new Operation(session, timeout);
    operations.put(operation.handle(), operation);
    try {
      session.add(operation);
    } catch (ForagerException refused) {
      operations.remove(operation.handle());
      throw refused;
    }
    return operation;
  }

  void close(Operation operation) {
    operation.cancel();
    operations.remove(operation.handle());
    operation.session().remove(operation);
  }

  void close(ClientSession session) {
    if (sessions.remove(session.handle(), session)) {
      session.seal().forEach(this::close);
    }
  }

  private void closeIdle() {
    for (Operation operation : operations.values()) {
      if (isPast(operation.idleTime(), limits.idleResult())) {
        close(operation);
      }
    }
    for (ClientSession session : sessions.values()) {
      if (isPast(session.idleTime(), limits.idleSession())) {
        close(session);
      }
    }
  }

  private static boolean isPast(Duration idle, Duration limit) {
    return !limit.isZero() && idle.compareTo(limit) >= 0;
  }

  @Override
  public void close() {
    sessions.values().forEach(this::close);
  }
}
