package io.forager.metastore.internal.thrift;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Principals;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.thrift.FunctionStructs;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.catalog.internal.transaction.Call;
import io.forager.shaded.fb303.FacebookService;
import io.forager.shaded.hive.api.ColumnStatistics;
import io.forager.shaded.hive.api.ColumnStatisticsData;
import io.forager.shaded.hive.api.ColumnStatisticsDesc;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.FieldSchema;
import io.forager.shaded.hive.api.FireEventRequestData;
import io.forager.shaded.hive.api.GetPartitionsFilterSpec;
import io.forager.shaded.hive.api.InsertEventRequestData;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.LongColumnStatsData;
import io.forager.shaded.hive.api.PartitionListComposingSpec;
import io.forager.shaded.hive.api.PartitionSpec;
import io.forager.shaded.hive.api.RequestPartsSpec;
import io.forager.shaded.hive.api.ThriftHiveMetastore;
import io.forager.shaded.hive.api.ThriftHiveMetastore.get_fields_args;
import io.forager.shaded.thrift.TBase;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.TFieldIdEnum;
import io.forager.shaded.thrift.TFieldRequirementType;
import io.forager.shaded.thrift.meta_data.FieldMetaData;
import io.forager.shaded.thrift.protocol.TProtocol;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Valid arguments for any method, about the objects that {@link ThriftRulesTest} sets up. */
final class SampleCalls {
  static final DatabaseName SALES = DatabaseName.of("sales");
  static final TableName ORDERS = SALES.table("orders");
  static final TableName RETURNS = SALES.table("returns");
  static final TableName DROPPED = SALES.table("dropped");
  static final String FUNCTION = "rate";
  static final String CATALOG = "spare";
  static final String LOCATION = "landing";
  static final String USER = "subject";
  static final String GROUP = "team";
  static final String CONSTRAINT = "known";

  /** What the test has made that calls must name. */
  record Made(Path landing, Path emptyFolder, long lock, long token, String write, long tableId) {}

  private final String method;
  private final Made made;

  SampleCalls(String method, Made made) {
    this.method = method;
    this.made = made;
  }

  static Table table(TableName name) {
    return Table.managed(
        name,
        Layout.of(List.of(Column.of("id", DataType.INT)), StorageFormat.ORC),
        List.of(Column.of("k", DataType.STRING)));
  }

  static FunctionDefinition function(String name) {
    return new FunctionDefinition(SALES, name, "com.example.Rate", null, 0, List.of());
  }

  static ColumnStatistics statistics(boolean ofTable) {
    ColumnStatisticsDesc subject = new ColumnStatisticsDesc(ofTable, SALES.name(), ORDERS.name());
    subject.setPartName(ofTable ? null : "k=a");
    return new ColumnStatistics(
        subject,
        List.of(
            new ColumnStatisticsObj(
                "id", "int", ColumnStatisticsData.longStats(new LongColumnStatsData(0, 1)))));
  }

  void writeHiveArguments(TProtocol out) throws TException, ReflectiveOperationException {
    switch (method) {
      case "get_table", "get_indexes", "get_index_names" ->
          new get_fields_args(SALES.name(), ORDERS.name()).write(out);
      case "get_table_objects_by_name" ->
          Reply.struct(Reply.of(SALES.name()), Reply.strings(List.of(ORDERS.name())))
              .body()
              .write(out);
      default -> {
        Class<?> service =
            Set.of("getName", "getVersion", "getStatus", "getStatusDetails", "aliveSince")
                    .contains(method)
                ? FacebookService.class
                : ThriftHiveMetastore.class;
        struct(Class.forName(service.getName() + "$" + method + "_args")).write(out);
      }
    }
  }

  Object[] serviceArguments(Method declared) throws ReflectiveOperationException {
    List<Grant> grants = List.of(new Grant(USER, Privilege.SELECT, Securable.table(ORDERS)));
    String landing = made.landing.toString();
    return switch (method) {
      case "Principals.create" ->
          new Object[] {Principal.Kind.GROUP, "made" + System.nanoTime(), null};
      case "Principals.setPassword" -> new Object[] {USER, null};
      case "Principals.members" -> new Object[] {GROUP};
      case "Principals.addMembers", "Principals.removeMembers" ->
          new Object[] {GROUP, Principal.Kind.USER, List.of(USER)};
      case "Principals.revokeToken" -> new Object[] {made.token};
      case "Protections.setMask" -> new Object[] {ORDERS, "id", null};
      case "Permissions.execute" -> new Object[] {SALES, FUNCTION};
      case "Permissions.usePaths" -> new Object[] {List.of(landing), false};
      case "Governance.grant", "Governance.revoke" -> new Object[] {grants};
      case "Principals.setProfile" ->
          new Object[] {
            new Principals.Profile(new Principal(0, USER, Principal.Kind.USER, true), "Shown", null)
          };
      case "Governance.replaceGrants" -> new Object[] {Securable.table(ORDERS), grants};
      case "Governance.grants" -> new Object[] {Securable.table(ORDERS), null};
      case "Governance.createCatalog" -> new Object[] {"made" + System.nanoTime(), null, null};
      case "Governance.catalog", "Governance.govern" -> new Object[] {CATALOG};
      case "Governance.dropCatalog" -> new Object[] {CATALOG, false};
      case "Governance.createLocation" ->
          new Object[] {
            new ExternalLocation("made", made.emptyFolder.resolve("made").toString(), null)
          };
      case "Governance.dropLocation" -> new Object[] {LOCATION};
      case "Snapshots.since" -> new Object[] {ORDERS, made.tableId, 0L};
      case "History.undrop" -> new Object[] {DROPPED};
      case "Transactions.rehearse" -> new Object[] {List.of(), dropping()};
      case "Transactions.answer" -> new Object[] {List.of(), dropping(), null};
      case "Transactions.commit" -> new Object[] {List.of(dropping()), List.of()};
      case "Commits.outputFolder", "Commits.exportFolder" -> new Object[] {landing + "/out"};
      case "Commits.beginNew" ->
          new Object[] {new Commits.Creation(table(SALES.table("fresh")), List.of(), false)};
      default -> Stream.of(declared.getParameterTypes()).map(this::serviceArgument).toArray();
    };
  }

  private static Call dropping() throws ReflectiveOperationException {
    return Call.of(
        Catalog.class,
        Catalog.class.getMethod("dropTable", TableName.class, boolean.class),
        new Object[] {ORDERS, false});
  }

  private Object serviceArgument(Class<?> type) {
    Map<Class<?>, Object> byType = new HashMap<>();
    byType.put(TableName.class, ORDERS);
    byType.put(DatabaseName.class, SALES);
    byType.put(Securable.class, Securable.table(ORDERS));
    byType.put(Principal.Kind.class, Principal.Kind.USER);
    byType.put(Commits.Changes.class, new Commits.Changes("INSERT", List.of(), Map.of()));
    byType.put(String.class, method.startsWith("Commits.") ? made.write : USER);
    byType.putAll(
        Map.of(
            List.class,
            List.of(),
            Map.class,
            Map.of(),
            long.class,
            method.startsWith("History.") ? 1L : 1000L,
            int.class,
            1,
            boolean.class,
            true));
    return byType.get(type);
  }

  @SuppressWarnings("unchecked") // The generated classes take their own field ids.
  private TBase<?, ?> struct(Class<?> type) throws ReflectiveOperationException {
    TBase<?, TFieldIdEnum> struct = (TBase<?, TFieldIdEnum>) type.getConstructor().newInstance();
    for (Map.Entry<TFieldIdEnum, FieldMetaData> field :
        ((Map<TFieldIdEnum, FieldMetaData>) type.getField("metaDataMap").get(null)).entrySet()) {
      String name = field.getKey().getFieldName();
      Type fieldType = type.getDeclaredField(name).getGenericType();
      Object value = named(name.replace("_", "").toLowerCase(Locale.ROOT), fieldType);
      if (value == null && field.getValue().requirementType != TFieldRequirementType.OPTIONAL) {
        value = typed(fieldType);
      }
      if (value != null) {
        struct.setFieldValue(field.getKey(), value);
      }
    }
    return struct;
  }

  private Object named(String field, Type type) {
    if (type == String.class) {
      return text(field);
    }
    return switch (field) {
      case "partvals", "partvalues", "partitionvals" -> List.of(isNew() ? "b" : "a");
      case "names", "partnames" -> List.of("k=a");
      case "tblnames" -> List.of(ORDERS.name());
      case "colnames" -> List.of("id");
      case "partitionspecs" -> Map.of("k", "a");
      case "partitionkeys" -> List.of(new FieldSchema("k", "string", null));
      case "lockid" -> made.lock;
      case "tbltypes",
          "primarykeys",
          "foreignkeys",
          "uniqueconstraints",
          "notnullconstraints",
          "defaultconstraints",
          "checkconstraints" ->
          List.of();

      default -> null;
    };
  }

  private String text(String field) {
    return switch (field) {
      case "db",
          "dbname",
          "database",
          "olddbname",
          "sourcedb",
          "destdb",
          "tabledb",
          "pktabledb",
          "fktabledb",
          "parentdbname",
          "foreigndbname" ->
          SALES.name();
      case "databasename" -> "fresh";
      case "tblname",
          "tablename",
          "sourcetablename",
          "pktablename",
          "fktablename",
          "parenttblname",
          "foreigntblname" ->
          ORDERS.name();
      case "desttablename" -> RETURNS.name();
      case "name" ->
          method.contains("catalog")
              ? CATALOG
              : method.contains("database")
                  ? SALES.name()
                  : method.contains("partition") ? partitionName() : ORDERS.name();
      case "partname" -> method.equals("show_locks") ? null : partitionName();
      case "catname", "catalogname", "catalog" -> DatabaseName.DEFAULT_CATALOG;
      case "funcname" -> FUNCTION;
      case "colname", "columnname", "pkcolumnname", "fkcolumnname" -> "id";
      case "constraintname" -> CONSTRAINT;
      case "pattern", "dbpatterns", "tblpatterns", "tablenamepattern" -> "*";
      case "tabletype" -> "MANAGED_TABLE";
      case "filter" ->
          method.contains("table") ? "hive_filter_field_owner__ = \"admin\"" : "k = 'a'";
      case "key" -> "metastore.try.direct.sql";
      default -> null;
    };
  }

  private Object typed(Type type) throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      return generic.getRawType() == Map.class
          ? Map.of()
          : List.of(typed(generic.getActualTypeArguments()[0]));
    }
    Class<?> raw = (Class<?>) type;
    Partition partition = Partition.of(table(ORDERS), List.of(isNew() ? "b" : "a"));
    return switch (raw.getSimpleName()) {
      case "String" -> "x" + method;
      case "boolean" -> true;
      case "short" -> (short) 100;
      case "int" -> 1;
      case "long" -> 0L;
      case "ByteBuffer" -> ByteBuffer.wrap(new byte[] {-1});
      case "Table" ->
          ToHive.table(table(method.startsWith("alter") ? ORDERS : SALES.table("fresh")));
      case "Database" ->
          ToHive.database(Database.named(isNew() ? DatabaseName.of("fresh") : SALES));
      case "Function" -> FunctionStructs.struct(function(isNew() ? "fresh" : FUNCTION));
      case "Partition" ->
          ToHive.partition(
              ORDERS, method.startsWith("rename") ? partition.withValues(List.of("b")) : partition);
      case "PartitionSpec" -> {
        PartitionSpec spec = new PartitionSpec(SALES.name(), ORDERS.name(), "");
        spec.setPartitionList(
            new PartitionListComposingSpec(List.of(ToHive.partition(ORDERS, partition))));
        yield spec;
      }
      case "Catalog" ->
          new io.forager.shaded.hive.api.Catalog(
              isNew() ? "made" + System.nanoTime() : CATALOG, made.emptyFolder.toString());
      case "ColumnStatistics" -> statistics(!method.contains("partition"));
      case "RequestPartsSpec" -> RequestPartsSpec.names(List.of("k=a"));
      case "FireEventRequestData" ->
          FireEventRequestData.insertData(new InsertEventRequestData(List.of("file")));
      case "GetPartitionsFilterSpec" -> new GetPartitionsFilterSpec();
      case "LockType" -> LockType.EXCLUSIVE;
      default -> raw.isEnum() ? raw.getEnumConstants()[0] : struct(raw);
    };
  }

  private String partitionName() {
    return isNew() ? "k=b" : "k=a";
  }

  private boolean isNew() {
    return method.matches("(create|add|append)_.*");
  }
}
