package io.forager.metastore.internal.access;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.access.Privilege;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.store.EventLog;
import io.forager.metastore.internal.store.Transaction;
import java.util.Objects;
import java.util.stream.Stream;

/** Which of the log's events a caller may be told of. */
public final class EventAccess {
  private final Transaction transaction;
  private final Authorizer authorizer;

  public EventAccess(Transaction transaction) {
    this.transaction = transaction;
    this.authorizer = Authorizer.of(transaction);
  }

  public boolean sees(Event event) {
    DatabaseName database = new DatabaseName(event.catalog(), event.database());
    return sees(new EventLog.Header(event.kind(), database.table(event.table()), event.tableId()))
        && Stream.of(event.change().before(), event.change().after())
            .filter(Objects::nonNull)
            .map(Event.State::function)
            .filter(Objects::nonNull)
            .allMatch(function -> authorizer.sees(Target.function(database, function.name())));
  }

  /** A table's events hold its partitions and statistics, so they take SELECT on all of it. */
  public boolean sees(EventLog.Header event) {
    DatabaseName database = event.subject().database();
    if (event.kind() == Event.Kind.ALTER_ACCESS) {
      return false;
    }
    if (event.tableId() != 0) {
      Target table = Target.table(event.tableId(), event.subject());
      return authorizer.may(Privilege.SELECT, table)
          && (transaction.caller().isUnrestricted() || !Ownership.hasPolicy(transaction, table));
    }
    return authorizer.sees(
        database.name().isEmpty() ? Target.catalog(database.catalog()) : Target.schema(database));
  }
}
