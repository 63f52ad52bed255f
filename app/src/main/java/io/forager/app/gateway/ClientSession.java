package io.forager.app.gateway;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.metastore.internal.listener.SignedIn;
import io.forager.sql.Session;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;

/** A client's SQL session, and the operations that it has open. */
final class ClientSession {
  private final Handle handle = Handle.random();
  private final SignedIn opener;
  private final SignedIn user;
  private final Session sql;
  private final Set<Operation> operations = new HashSet<>();
  private volatile long usedNanos = System.nanoTime();
  private boolean closed;

  /** {@code user} is the {@code opener}, or someone whom the opener may act for. */
  ClientSession(SignedIn opener, SignedIn user, Session sql) {
    this.opener = opener;
    this.user = user;
    this.sql = sql;
  }

  Handle handle() {
    return handle;
  }

  SignedIn opener() {
    return opener;
  }

  SignedIn user() {
    return user;
  }

  Session sql() {
    return sql;
  }

  void touch() {
    usedNanos = System.nanoTime();
  }

  Duration idleTime() {
    return operations().stream()
        .map(Operation::idleTime)
        .reduce(
            Duration.ofNanos(System.nanoTime() - usedNanos),
            BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  synchronized List<Operation> operations() {
    return List.copyOf(operations);
  }

  synchronized void add(Operation operation) {
    if (closed) {
      throw new ForagerException(ErrorCode.INVALID_OPERATION, "The session is closed");
    }
    if (operations.size() >= GatewayLimits.SESSION_STATEMENTS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "The session has "
              + operations.size()
              + " open statements, which is the limit. Close some");
    }
    operations.add(operation);
  }

  synchronized void remove(Operation operation) {
    operations.remove(operation);
  }

  synchronized boolean isOpen() {
    return !closed;
  }

  /** Takes no more operations, and returns those that it has. */
  synchronized List<Operation> seal() {
    closed = true;
    return operations();
  }
}
