package io.forager.metastore.internal.thrift;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.metastore.internal.access.EventAccess;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.operations.DataOperations;
import io.forager.metastore.internal.store.Transaction;
import io.forager.shaded.hive.api.CurrentNotificationEventId;
import io.forager.shaded.hive.api.FireEventRequest;
import io.forager.shaded.hive.api.FireEventRequestData;
import io.forager.shaded.hive.api.FireEventResponse;
import io.forager.shaded.hive.api.InsertEventRequestData;
import io.forager.shaded.hive.api.NotificationEvent;
import io.forager.shaded.hive.api.NotificationEventRequest;
import io.forager.shaded.hive.api.NotificationEventsCountRequest;
import io.forager.shaded.hive.api.NotificationEventsCountResponse;
import io.forager.shaded.hive.api.ThriftHiveMetastore.fire_listener_event_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_current_notificationEventId_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_next_notification_args;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_notification_events_count_args;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hive's methods on notification events. */
final class NotificationMethods {
  /** A follower asks again from the last event that it has, so a reply may stop short. */
  private static final int MAX_REPLY_CHARACTERS = 32 << 20;

  private NotificationMethods() {}

  static void addTo(MethodTable methods) {
    methods.on(
        get_current_notificationEventId_args.class,
        (session, call) ->
            Reply.of(
                new CurrentNotificationEventId(
                    session.<Long>read(transaction -> transaction.eventLog().head()))));
    methods.on(
        get_next_notification_args.class,
        (session, call) ->
            Reply.struct(
                Reply.structs(session.read(transaction -> next(transaction, call.getRqst())))));
    methods.on(
        get_notification_events_count_args.class,
        (session, call) ->
            Reply.of(
                new NotificationEventsCountResponse(
                    session.<Long>read(transaction -> count(transaction, call.getRqst())))));
    methods.on(fire_listener_event_args.class, (session, call) -> fire(session, call.getRqst()));
  }

  private static List<NotificationEvent> next(
      Transaction transaction, NotificationEventRequest request) {
    List<NotificationEvent> events = new ArrayList<>();
    long[] characters = {0};
    EventAccess access = new EventAccess(transaction);
    boolean wantsAll =
        !request.isSetCatName() && !request.isSetDbName() && request.getTableNamesSize() == 0;
    transaction
        .eventLog()
        .visit(
            request.getLastEvent(),
            subject(request.getCatName(), request.getDbName(), request.getTableNames()),
            entry -> {
              boolean shown = access.sees(entry.event());
              if (!shown && !wantsAll) {
                return true;
              }
              NotificationEvent event = shown ? Notification.of(entry) : Notification.hidden(entry);
              if (!FromHive.list(request.getEventTypeSkipList()).contains(event.getEventType())
                  && (request.getEventTypeListSize() == 0
                      || request.getEventTypeList().contains(event.getEventType()))) {
                events.add(event);
                characters[0] += event.getMessage().length();
              }
              return characters[0] < MAX_REPLY_CHARACTERS
                  && (request.getMaxEvents() <= 0 || events.size() < request.getMaxEvents());
            });
    return events;
  }

  private static long count(Transaction transaction, NotificationEventsCountRequest request) {
    Predicate<TableName> wanted =
        subject(
            requireNonNullElse(request.getCatName(), DatabaseName.DEFAULT_CATALOG),
            request.getDbName(),
            request.getTableNames());
    EventAccess access = new EventAccess(transaction);
    long count =
        transaction
            .eventLog()
            .count(
                request.getFromEventId(),
                request.isSetToEventId() ? request.getToEventId() : Long.MAX_VALUE,
                event -> wanted.test(event.subject()) && access.sees(event));
    return request.getLimit() > 0 ? Math.min(count, request.getLimit()) : count;
  }

  private static Predicate<TableName> subject(
      @Nullable String catalog, @Nullable String database, @Nullable List<String> tables) {
    Set<String> names =
        FromHive.list(tables).stream()
            .map(name -> name.toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    return subject ->
        (catalog == null || catalog.equalsIgnoreCase(subject.database().catalog()))
            && (database == null || database.equalsIgnoreCase(subject.database().name()))
            && (names.isEmpty() || names.contains(subject.name()));
  }

  private static Reply fire(Session session, FireEventRequest request) {
    FireEventRequestData data = request.getData();
    if (data.isSetRefreshEvent()) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Forager's metastore does not relay refresh events");
    }
    List<InsertEventRequestData> insertions =
        data.isSetInsertData() ? List.of(data.getInsertData()) : data.getInsertDatas();
    return session.write(
        FromHive.tableName(request.getCatName(), request.getDbName(), request.getTableName()),
        (transaction, table) -> {
          FireEventResponse response = new FireEventResponse(new ArrayList<>());
          long lastId = transaction.eventLog().head();
          for (InsertEventRequestData insertion : insertions) {
            List<String> values =
                FromHive.list(
                    insertion.isSetPartitionVal()
                        ? insertion.getPartitionVal()
                        : request.getPartitionVals());
            DataOperations.logInsertion(
                transaction,
                table,
                values,
                new Event.Insertion(insertion.isReplace(), insertion.getFilesAdded()));
            response.addToEventIds(++lastId);
          }
          return Reply.of(response);
        });
  }
}
