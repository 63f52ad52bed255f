package io.forager.metastore.internal.store;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.TableName;
import io.forager.metastore.internal.model.Caller;
import io.forager.metastore.internal.model.Event;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Every change, in the order of its commit. */
public final class EventLog {

  private static final String SUBJECT = "catalog_name, database_name, table_name";
  private static final String HEADER = SUBJECT + ", kind, table_id";
  private static final int EVENTS_PER_QUERY = 100;

  /** An event with its place in the log. */
  public record Entry(long id, long millis, Event event) {}

  /** An event with the name of the operation that it is part of, if its kind does not say. */
  record Described(Event event, @Nullable String operation) {}

  private final Sql sql;

  EventLog(Sql sql) {
    this.sql = sql;
  }

  /** The id of the last event. */
  public long head() {
    return sql.number("SELECT last_event FROM forager_counters WHERE id = 1");
  }

  /**
   * Offers the events after an id whose subject is wanted, in order, until the visitor returns
   * false.
   */
  public void visit(long after, Predicate<TableName> wanted, Predicate<Entry> visitor) {
    long head = head();
    long oldest = sql.number("SELECT MIN(id) FROM forager_events");
    for (long done = Math.max(after, oldest - 1); done < head; done += EVENTS_PER_QUERY) {
      List<Optional<Entry>> page =
          sql.query(
              "SELECT "
                  + SUBJECT
                  + ", id, time_millis, kind, table_id, definition FROM forager_events WHERE id > ? AND id <= ? ORDER BY id",
              row -> wanted.test(subject(row)) ? Optional.of(entry(row)) : Optional.<Entry>empty(),
              done,
              Math.min(head, done + EVENTS_PER_QUERY));
      if (!page.stream().flatMap(Optional::stream).allMatch(visitor)) {
        return;
      }
    }
  }

  public long count(long after, long last, Predicate<Header> wanted) {
    return sql
        .query(
            "SELECT "
                + HEADER
                + ", COUNT(*) FROM forager_events WHERE id > ? AND id <= ? GROUP BY "
                + HEADER,
            row -> Map.entry(header(row), row.getLong(6)),
            after,
            last)
        .stream()
        .filter(group -> wanted.test(group.getKey()))
        .map(Map.Entry::getValue)
        .mapToLong(Long::longValue)
        .sum();
  }

  /** What an event is about. */
  public record Header(Event.Kind kind, TableName subject, long tableId) {}

  List<Header> headers(long after, long last) {
    return sql.query(
        "SELECT " + HEADER + " FROM forager_events WHERE id > ? AND id <= ?",
        EventLog::header,
        after,
        last);
  }

  private static Header header(ResultSet row) throws SQLException {
    return new Header(Event.Kind.valueOf(row.getString(4)), subject(row), row.getLong(5));
  }

  private static TableName subject(ResultSet row) throws SQLException {
    return new DatabaseName(row.getString(1), row.getString(2)).table(row.getString(3));
  }

  private static Entry entry(ResultSet row) throws SQLException {
    return new Entry(
        row.getLong(4),
        row.getLong(5),
        new Event(
            Event.Kind.valueOf(row.getString(6)),
            row.getString(1),
            row.getString(2),
            row.getString(3),
            row.getLong(7),
            Json.read(row.getString(8), Event.Change.class)));
  }

  void append(long head, List<Described> events, Caller caller, long millis) {
    sql.batch(
        "INSERT INTO forager_events (id, time_millis, kind, catalog_name, database_name, table_name, table_id, principal, definition, change_id, operation) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        IntStream.range(0, events.size()).boxed().toList(),
        index -> {
          Event event = events.get(index).event;
          return Arrays.<@Nullable Object>asList(
              head + 1 + index,
              millis,
              event.kind().name(),
              event.catalog(),
              event.database(),
              event.table(),
              event.tableId(),
              caller.name(),
              Json.write(event.change()),
              head + 1,
              events.get(index).operation);
        });
  }
}
