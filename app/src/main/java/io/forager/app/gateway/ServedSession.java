package io.forager.app.gateway;

import io.forager.sql.Control;
import io.forager.sql.Session;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;

/** A session of the {@link SqlService} for a caller that takes each result whole, in one turn. */
public final class ServedSession implements AutoCloseable {
  private final Gateway.Parts service;
  private final ClientSession session;

  ServedSession(Gateway.Parts service, ClientSession session) {
    this.service = service;
    this.session = session;
  }

  /**
   * Waits for a turn and does the work in it, within the statement time-out. The work passes the
   * control on to its statement, and leaves no result open.
   */
  public <T> T run(BiFunction<Session, Control, T> work) {
    session.touch();
    Duration asked = Statements.timeout(session.sql(), 0, Map.of());
    Operation operation = service.sessions().newOperation(session, service.limits().timeout(asked));
    AtomicReference<T> outcome = new AtomicReference<>();
    try {
      service
          .scheduler()
          .submit(
              operation,
              control -> {
                service.signIns().check(session.user());
                outcome.set(work.apply(session.sql(), control));
                return new ListedResult(List.of(), List.of());
              });
      operation.result();
      return Objects.requireNonNull(outcome.get());
    } finally {
      session.touch();
      service.sessions().close(operation);
    }
  }

  /** Stops the work that runs or waits. Safe from any thread. */
  public void cancel() {
    session.operations().forEach(Operation::cancel);
  }

  public boolean isOpen() {
    return session.isOpen();
  }

  @Override
  public void close() {
    service.sessions().close(session);
  }
}
