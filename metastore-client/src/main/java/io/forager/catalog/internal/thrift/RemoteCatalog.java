package io.forager.catalog.internal.thrift;

import static java.util.Objects.requireNonNullElse;

import io.forager.catalog.Catalog;
import io.forager.catalog.ColumnSummary;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.Constraint;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.KeyRanges;
import io.forager.catalog.internal.KeyType;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.HiveLocks;
import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.Proxies;
import io.forager.catalog.internal.service.Reads;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.shaded.hive.api.AddPartitionsRequest;
import io.forager.shaded.hive.api.AlreadyExistsException;
import io.forager.shaded.hive.api.DropPartitionsRequest;
import io.forager.shaded.hive.api.EnvironmentContext;
import io.forager.shaded.hive.api.InvalidObjectException;
import io.forager.shaded.hive.api.InvalidOperationException;
import io.forager.shaded.hive.api.NoSuchObjectException;
import io.forager.shaded.hive.api.RequestPartsSpec;
import io.forager.shaded.thrift.TException;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A metastore reached over Thrift, through the calls that every Hive release has. */
public final class RemoteCatalog implements Catalog, ServiceSource {
  private interface Change {
    void send(MetastoreConnection connection) throws TException;
  }

  private final String uris;
  private final Settings settings;
  private final ConnectionPool pool;
  private final Map<String, RemoteCatalog> byDefiner = new ConcurrentHashMap<>();

  public RemoteCatalog(String uris, Settings settings) {
    this.uris = uris;
    this.settings = settings;
    pool = new ConnectionPool(uris, settings);
  }

  @Override
  public Catalog withRightsOf(String definer) {
    HomeSignIn signIn = HomeSignIn.parse(settings.overrides().getOrDefault(HomeSignIn.SETTING, ""));
    return byDefiner.computeIfAbsent(
        definer,
        owner ->
            new RemoteCatalog(
                uris, new Settings(signIn.withRightsOf(owner).addTo(settings.overrides()))));
  }

  @Override
  public List<String> catalogNames() {
    return sorted(read(MetastoreConnection::catalogNames, () -> {}));
  }

  @Override
  public List<String> databaseNames(String catalog) {
    boolean isDefault = ToHive.prefix(catalog).isEmpty();
    requireCatalog(catalog);
    List<String> names =
        read(
            connection ->
                isDefault
                    ? connection.get_all_databases()
                    : connection.get_databases(ToHive.prefix(catalog)),
            () -> {});
    if (names.isEmpty() && isForager()) {
      governance().catalog(catalog);
    }

    return sorted(names);
  }

  @Override
  public Database database(DatabaseName name) {
    return FromHive.database(
        find(
            connection -> connection.get_database(ToHive.name(name)),
            () -> Failures.missing(name)));
  }

  @Override
  public void createDatabase(Database database) {
    requireCatalog(database.name().catalog());
    write(
        connection -> connection.create_database(ToHive.database(database)),
        () -> databaseNames(database.name().catalog()));
  }

  @Override
  public void alterDatabase(Database database) {
    write(
        connection ->
            connection.alter_database(ToHive.name(database.name()), ToHive.database(database)),
        () -> database(database.name()));
  }

  @Override
  public void dropDatabase(DatabaseName name, boolean cascade) {
    write(
        connection -> connection.drop_database(ToHive.name(name), true, cascade),
        () -> database(name));
  }

  @Override
  public List<String> tableNames(DatabaseName database) {
    List<String> names =
        read(
            connection -> connection.get_all_tables(ToHive.name(database)),
            () -> database(database));
    if (names.isEmpty()) {
      database(database);
    }
    return sorted(names);
  }

  @Override
  public Table table(TableName name) {
    requireCatalog(name.database().catalog());
    return find(connection -> connection.table(name), () -> Failures.missing(name));
  }

  @Override
  public CommittedWrites committedWrites(Table table) {
    return read(connection -> connection.committedWrites(table), () -> table(table.name()));
  }

  @Override
  public void createTable(Table table, List<Constraint> constraints) {
    requireCatalog(table.name().database().catalog());
    write(
        constraints.isEmpty()
            ? connection -> connection.create_table(ToHive.table(table))
            : connection ->
                new ConstraintCalls(connection, table.name()).create(table, constraints),
        () -> database(table.name().database()));
  }

  @Override
  public List<Constraint> constraints(TableName table) {
    return read(connection -> new ConstraintCalls(connection, table).list(), () -> table(table));
  }

  @Override
  public List<Constraint> references(TableName table) {
    return read(
        connection -> new ConstraintCalls(connection, table).references(), () -> table(table));
  }

  @Override
  public void addConstraint(List<Constraint> columns) {
    TableName table = columns.get(0).table();
    write(connection -> new ConstraintCalls(connection, table).add(columns), () -> table(table));
  }

  @Override
  public void dropConstraint(TableName table, String name) {
    write(connection -> new ConstraintCalls(connection, table).drop(name), () -> table(table));
  }

  @Override
  public void alterTable(TableName name, Table table, boolean cascadeToPartitions) {
    write(
        connection ->
            connection.alter_table_with_cascade(
                ToHive.name(name.database()),
                name.name(),
                ToHive.table(table),
                cascadeToPartitions),
        () -> {
          table(name);
          if (!table.name().equals(name)
              && tableNames(table.name().database()).contains(table.name().name())) {
            throw Failures.duplicate("Table " + table.name());
          }
        });
  }

  @Override
  public void dropTable(TableName name, boolean purge) {
    write(
        connection ->
            connection.drop_table_with_environment_context(
                ToHive.name(name.database()), name.name(), true, purging(purge)),
        () -> table(name));
  }

  @Override
  public List<String> partitionNames(TableName table) {
    List<String> names =
        read(
            connection ->
                connection.get_partition_names(
                    ToHive.name(table.database()), table.name(), (short) -1),
            () -> table(table));
    if (names.isEmpty()) {
      table(table);
    }
    return sorted(names);
  }

  @Override
  public List<Partition> partitions(Table table, Map<String, List<KeyRange>> ranges) {
    KeyRanges wanted = new KeyRanges(table, ranges);
    if (wanted.isEmpty()) {
      return List.of();
    }
    List<Partition> partitions =
        read(connection -> connection.partitions(table, wanted), () -> table(table.name()));
    if (partitions.isEmpty()) {
      table(table.name());
    }
    return partitions;
  }

  @Override
  public void addPartitions(TableName table, List<Partition> partitions, boolean ifNotExists) {
    requireCatalog(table.database().catalog());
    AddPartitionsRequest request =
        new AddPartitionsRequest(
            table.database().name(), table.name(), structs(table, partitions), ifNotExists);
    request.setCatName(table.database().catalog());
    request.setNeedResult(false);
    write(connection -> connection.add_partitions_req(request), () -> table(table));
  }

  @Override
  public void alterPartitions(TableName table, List<Partition> partitions) {
    write(
        connection ->
            connection.alter_partitions(
                ToHive.name(table.database()), table.name(), structs(table, partitions)),
        () -> requirePartitions(table, partitions.stream().map(Partition::values).toList()));
  }

  @Override
  public void exchangePartitions(TableName source, TableName target, Map<String, String> values) {
    write(
        connection ->
            connection.exchange_partitions(
                values,
                ToHive.name(source.database()),
                source.name(),
                ToHive.name(target.database()),
                target.name()),
        () -> Stream.of(source, target).forEach(this::table));
  }

  @Override
  public void renamePartition(TableName table, List<String> values, Partition renamed) {
    write(
        connection ->
            connection.rename_partition(
                ToHive.name(table.database()),
                table.name(),
                values,
                ToHive.partition(table, renamed)),
        () -> {
          requirePartitions(table, List.of(values));
          String name = names(table, List.of(renamed.values())).get(0);
          if (partitionNames(table).contains(name)) {
            throw Failures.duplicate("Partition " + name + " of " + table);
          }
        });
  }

  @Override
  public void dropPartitions(TableName table, List<List<String>> values, boolean purge) {
    DropPartitionsRequest request =
        new DropPartitionsRequest(
            table.database().name(), table.name(), RequestPartsSpec.names(names(table, values)));
    request.setCatName(table.database().catalog());
    request.setDeleteData(true);
    request.setIfExists(false);
    request.setNeedResult(false);
    request.setEnvironmentContext(purging(purge));
    write(
        connection -> connection.drop_partitions_req(request),
        () -> requirePartitions(table, values));
  }

  @Override
  public void setStatistics(TableName table, Map<String, Statistics> statistics) {
    write(connection -> new StatisticsCalls(connection, table).set(statistics), () -> table(table));
  }

  @Override
  public Map<String, List<ColumnSummary>> columnStatistics(
      TableName table, List<String> partitions, List<String> columns) {
    return read(
        connection -> new StatisticsCalls(connection, table).get(partitions, columns),
        () -> table(table));
  }

  @Override
  public List<String> functionNames(DatabaseName database) {
    return sorted(
        read(connection -> connection.get_functions(ToHive.name(database), "*"), () -> {}));
  }

  @Override
  public FunctionDefinition function(DatabaseName database, String name) {
    return FunctionStructs.definition(
        read(
            connection -> connection.get_function(ToHive.name(database), name),
            () -> requireFunction(database, name)));
  }

  @Override
  public void createFunction(FunctionDefinition function) {
    requireCatalog(function.database().catalog());
    write(
        connection -> connection.create_function(FunctionStructs.struct(function)),
        () -> database(function.database()));
  }

  @Override
  public void alterFunction(FunctionDefinition function) {
    write(
        connection ->
            connection.alter_function(
                ToHive.name(function.database()),
                function.name(),
                FunctionStructs.struct(function)),
        () -> requireFunction(function.database(), function.name()));
  }

  @Override
  public void dropFunction(DatabaseName database, String name) {
    write(
        connection -> connection.drop_function(ToHive.name(database), name),
        () -> requireFunction(database, name));
  }

  @Override
  public boolean isForager() {
    return read(MetastoreConnection::isForager, () -> {});
  }

  @Override
  public <T> T service(Class<T> type) {
    if (type == HiveLocks.class) {
      return type.cast(new LockCalls(pool));
    }
    return Proxies.of(type, (method, arguments) -> call(type, method, arguments));
  }

  private @Nullable Object call(Class<?> service, Method method, @Nullable Object[] arguments) {
    ConnectionPool.Call<Outcome> call =
        connection -> ServiceCalls.call(connection, service, method, arguments);
    try {
      return (method.isAnnotationPresent(Reads.class) ? pool.read(call) : pool.write(call))
          .resultOrThrow();
    } catch (TException e) {
      throw failure(e, () -> {});
    }
  }

  @Override
  public void close() {
    pool.close();
    byDefiner.values().forEach(RemoteCatalog::close);
  }

  /**
   * Hive 2 ignores the catalog in a struct, and would act on its only one. Forager does not, and
   * may leave one out of its list.
   */
  private void requireCatalog(String catalog) {
    if (!ToHive.prefix(catalog).isEmpty()
        && !isForager()
        && !catalogNames().contains(catalog.toLowerCase(Locale.ROOT))) {
      throw Failures.missingCatalog(catalog);
    }
  }

  private void requireFunction(DatabaseName database, String name) {
    if (!functionNames(database).contains(name.toLowerCase(Locale.ROOT))) {
      throw Failures.missingFunction(database, name);
    }
  }

  private void requirePartitions(TableName table, List<List<String>> values) {
    Set<String> present = new HashSet<>(partitionNames(table));
    for (String name : names(table, values)) {
      if (!present.contains(name)) {
        throw Failures.missingPartition(table, name);
      }
    }
  }

  private List<String> names(TableName table, List<List<String>> values) {
    Table definition = table(table);
    return values.stream().map(each -> PartitionNames.of(definition, each)).toList();
  }

  private <T> T find(ConnectionPool.Call<T> call, Supplier<ForagerException> missing) {
    try {
      return pool.read(call);
    } catch (NoSuchObjectException e) {
      ForagerException failure = missing.get();
      throw new ForagerException(failure.code(), failure.getMessage(), e);
    } catch (TException e) {
      throw failure(e, () -> {});
    }
  }

  private <T> T read(ConnectionPool.Call<T> call, Runnable diagnosis) {
    try {
      return pool.read(call);
    } catch (TException e) {
      throw failure(e, diagnosis);
    }
  }

  private void write(Change change, Runnable diagnosis) {
    try {
      pool.write(
          connection -> {
            change.send(connection);
            return true;
          });
    } catch (TException e) {
      throw failure(e, diagnosis);
    }
  }

  /**
   * Hive's exception classes do not say which object is missing, and vary by release, so the {@code
   * diagnosis} looks, and throws if it finds the reason.
   */
  private static ForagerException failure(TException cause, Runnable diagnosis) {
    ErrorCode code = ErrorCode.METASTORE_ERROR;
    if (cause instanceof AlreadyExistsException) {
      code = ErrorCode.ALREADY_EXISTS;
    } else if (cause instanceof InvalidObjectException) {
      code = ErrorCode.INVALID_OBJECT;
    } else if (cause instanceof InvalidOperationException) {
      code = ErrorCode.INVALID_OPERATION;
    }
    String message = requireNonNullElse(cause.getMessage(), cause.toString());
    if (message.startsWith(ErrorCode.PERMISSION_DENIED.name())) {
      return new ForagerException(ErrorCode.PERMISSION_DENIED, message, cause);
    }
    try {
      diagnosis.run();
    } catch (ForagerException reason) {
      return new ForagerException(reason.code(), reason.getMessage(), cause);
    }
    return new ForagerException(code, message, cause);
  }

  private static List<io.forager.shaded.hive.api.Partition> structs(
      TableName table, List<Partition> partitions) {
    return partitions.stream().map(partition -> ToHive.partition(table, partition)).toList();
  }

  private static EnvironmentContext purging(boolean purge) {
    return new EnvironmentContext(purge ? Map.of("ifPurge", "TRUE") : Map.of());
  }

  private static List<String> sorted(List<String> names) {
    return names.stream().sorted(KeyType::compareText).toList();
  }
}
