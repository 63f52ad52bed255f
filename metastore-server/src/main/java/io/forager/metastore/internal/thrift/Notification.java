package io.forager.metastore.internal.thrift;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.thrift.ConstraintStructs;
import io.forager.catalog.internal.thrift.FromHive;
import io.forager.catalog.internal.thrift.FunctionStructs;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.model.Event;
import io.forager.metastore.internal.model.PartitionGroup;
import io.forager.metastore.internal.store.EventLog;
import io.forager.shaded.hive.api.NotificationEvent;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.TSerializer;
import io.forager.shaded.thrift.protocol.TJSONProtocol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An event as the JSON message that Hive's DbNotificationListener would have written. */
final class Notification {
  private static final Gson GSON = new Gson();
  private static final String FORMAT = "json-0.2";

  private final Event event;
  private final Event.State before;
  private final Event.State after;
  private final Map<String, Object> message = new LinkedHashMap<>();

  private Notification(Event event) {
    this.event = event;
    this.before = requireNonNullElse(event.change().before(), event.change().after());
    this.after = requireNonNullElse(event.change().after(), before);
  }

  static NotificationEvent of(EventLog.Entry entry) {
    Event event = entry.event();
    Notification notification = new Notification(event);
    int seconds = (int) (entry.millis() / 1000);
    notification.message.putAll(Map.of("server", "", "servicePrincipal", "", "timestamp", seconds));
    String type = notification.describe();
    NotificationEvent struct =
        new NotificationEvent(entry.id(), seconds, type, GSON.toJson(notification.message));
    struct.setMessageFormat(FORMAT);
    struct.setCatName(event.catalog());
    struct.setDbName(event.database().isEmpty() ? null : event.database());
    struct.setTableName(event.table().isEmpty() ? null : event.table());
    return struct;
  }

  /** Stands in for an event that is not shown, since Hive's client takes a gap for lost events. */
  static NotificationEvent hidden(EventLog.Entry entry) {
    NotificationEvent struct =
        new NotificationEvent(entry.id(), (int) (entry.millis() / 1000), "HIDDEN", "{}");
    struct.setMessageFormat(FORMAT);
    return struct;
  }

  /** Fills in the message, and returns Hive's name for the event. */
  private String describe() {
    switch (event.kind()) {
      case CREATE_CATALOG, DROP_CATALOG -> message.put("catalog", event.catalog());
      case ALTER_CATALOG ->
          putBoth("catObj", state -> DatabaseMethods.struct(requireNonNull(state.catalog())));
      case CREATE_DATABASE, DROP_DATABASE ->
          message.putAll(
              Map.of(
                  "db",
                  event.database(),
                  "dbJson",
                  json(ToHive.database(requireNonNull(after.database())))));
      case ALTER_DATABASE -> {
        message.put("db", event.database());
        putBoth("dbObj", state -> ToHive.database(requireNonNull(state.database())));
      }
      case CREATE_TABLE, DROP_TABLE, DROP_PARTITION, ADD_PARTITION, ALTER_PARTITION, INSERT ->
          describeContents();
      case ALTER_TABLE, RENAME_TABLE -> {
        putTable(requireNonNull(before.table()));
        putBoth("tableObj", state -> ToHive.table(requireNonNull(state.table())));
        message.put("isTruncateOp", "false");
        return Event.Kind.ALTER_TABLE.name();
      }
      case CREATE_FUNCTION ->
          message.putAll(
              Map.of(
                  "db",
                  event.database(),
                  "functionObjJson",
                  json(FunctionStructs.struct(requireNonNull(after.function())))));
      case DROP_FUNCTION ->
          message.putAll(
              Map.of(
                  "db",
                  event.database(),
                  "functionName",
                  requireNonNull(before.function()).name()));
      case DROP_CONSTRAINT ->
          message.putAll(
              Map.of(
                  "dbName",
                  event.database(),
                  "tableName",
                  event.table(),
                  "constraintName",
                  requireNonNull(before.constraints()).get(0).name()));
      case ALTER_ACCESS -> throw new IllegalArgumentException("Changes of access are hidden");
      case ADD_CONSTRAINT -> {
        return describeConstraints(requireNonNull(after.constraints()));
      }
    }
    return event.kind().name();
  }

  private void describeContents() {
    Table table = requireNonNull(after.table());
    putTable(table);
    message.put("tableObjJson", json(ToHive.table(table)));
    List<Partition> partitions = partitions(after);
    switch (event.kind()) {
      case CREATE_TABLE -> message.put("files", List.of());
      case DROP_PARTITION -> message.put("partitions", specs(table, partitions));
      case ADD_PARTITION ->
          message.putAll(
              Map.of(
                  "partitions",
                  specs(table, partitions),
                  "partitionFiles",
                  List.of(),
                  "partitionListJson",
                  partitions.stream()
                      .map(partition -> json(ToHive.partition(table.name(), partition)))
                      .toList()));
      case ALTER_PARTITION -> {
        message.putAll(
            Map.of("keyValues", specs(table, partitions(before)).get(0), "isTruncateOp", "false"));
        putBoth("partitionObj", state -> ToHive.partition(table.name(), partitions(state).get(0)));
      }
      case INSERT -> {
        Event.Insertion insertion = requireNonNull(after.insertion());
        message.putAll(
            Map.of("replace", Boolean.toString(insertion.replaces()), "files", insertion.files()));
        partitions.forEach(
            partition ->
                message.put("ptnObjJson", json(ToHive.partition(table.name(), partition))));
      }
      default -> {}
    }
  }

  private String describeConstraints(List<Constraint> columns) {
    List<String> names =
        switch (columns.get(0).kind()) {
          case PRIMARY_KEY -> List.of("ADD_PRIMARYKEY", "primaryKey");
          case FOREIGN_KEY -> List.of("ADD_FOREIGNKEY", "foreignKey");
          case UNIQUE -> List.of("ADD_UNIQUECONSTRAINT", "uniqueConstraint");
          case NOT_NULL -> List.of("ADD_NOTNULLCONSTRAINT", "notNullConstraint");
          case DEFAULT -> List.of("ADD_DEFAULTCONSTRAINT", "defaultConstraint");
          case CHECK -> List.of("ADD_CHECKCONSTRAINT", "checkConstraint");
        };
    message.put(
        names.get(1) + "ListJson",
        columns.stream().map(column -> json(ConstraintStructs.struct(column))).toList());
    return names.get(0);
  }

  private void putTable(Table table) {
    message.putAll(
        Map.of(
            "db",
            table.name().database().name(),
            "table",
            table.name().name(),
            "tableType",
            table.kind().name()));
  }

  private void putBoth(String prefix, Function<Event.State, TBase<?, ?>> struct) {
    message.put(prefix + "BeforeJson", json(struct.apply(before)));
    message.put(prefix + "AfterJson", json(struct.apply(after)));
  }

  private static List<Partition> partitions(Event.State state) {
    return FromHive.list(state.partitions()).stream().flatMap(PartitionGroup::partitions).toList();
  }

  private static List<Map<String, String>> specs(Table table, List<Partition> partitions) {
    return partitions.stream()
        .map(partition -> Arguments.partitionSpec(PartitionNames.of(table, partition.values())))
        .toList();
  }

  private static String json(TBase<?, ?> struct) {
    try {
      return new String(new TSerializer(new TJSONProtocol.Factory()).serialize(struct), UTF_8);
    } catch (TException e) {
      throw new ForagerException(ErrorCode.INTERNAL, "Cannot write an event's message", e);
    }
  }
}
