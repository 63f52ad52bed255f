package io.forager.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.KeyRange;
import io.forager.catalog.Layout;
import io.forager.catalog.Owner;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What every way of reaching the catalog, on every database, must do. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CatalogContract implements HistoryContract, TransactionContract {
  private static final List<Column> COLUMNS =
      List.of(new Column("id", "int", "编号 😀"), Column.of("name", DataType.STRING));
  private static final List<Column> KEYS =
      List.of(Column.of("region", DataType.STRING), Column.of("yr", DataType.INT));
  private static final Layout LAYOUT = Layout.of(COLUMNS, StorageFormat.PARQUET);

  /** Closed in reverse order after the tests. */
  final Deque<AutoCloseable> resources = new ArrayDeque<>();

  private Path home;
  private Catalog catalog;
  private DatabaseName database;
  private int databases;

  abstract Catalog open(Path home) throws Exception;

  @Override
  public Catalog catalog() {
    return catalog;
  }

  @Override
  public DatabaseName database() {
    return database;
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    home = folder.toRealPath().resolve("home");
    catalog = open(home);
    resources.push(catalog);
  }

  @AfterAll
  void stop() throws Exception {
    for (AutoCloseable resource : resources) {
      resource.close();
    }
  }

  @Test
  void keepsConstraints() {
    TableName name = database.table("keyed");
    Constraint.Traits traits = new Constraint.Traits(false, false, true);
    Constraint key =
        new Constraint(
            Constraint.Kind.PRIMARY_KEY, "k_" + databases, name, "id", 1, null, null, traits);
    Constraint check =
        new Constraint(
            Constraint.Kind.CHECK, "c_" + databases, name, "id", 1, "id > 0", null, traits);
    catalog.createTable(Table.managed(name, LAYOUT, List.of()), List.of(key));
    catalog.addConstraint(List.of(check));
    assertThat(catalog.constraints(name)).containsExactly(key, check);
    catalog.dropConstraint(name, key.name());
    assertThat(catalog.constraints(name)).containsExactly(check);
  }

  @BeforeEach
  void createDatabase() {
    database = DatabaseName.of("db" + ++databases);
    catalog.createDatabase(Database.named(database));
  }

  @Test
  void picksFoldersInTheWarehouse() {
    Table table = partitioned("orders", "a/b", "2024");

    assertThat(catalog.databaseNames("hive")).contains("default", database.name()).isSorted();
    assertThat(folder(table)).isEqualTo(home.resolve("warehouse/" + database + ".db/orders"));
    assertThat(catalog.partitions(table, Map.of()).get(0).location())
        .isEqualTo(table.location() + "/region=a%2Fb/yr=2024");
    assertThat(folder(table).resolve("region=a%2Fb/yr=2024")).isDirectory();
  }

  @Test
  void altersADatabase() {
    Database before = catalog.database(database);
    catalog.alterDatabase(new Database(database, "销售", null, null, null, 0, Map.of("k", "v")));
    assertThat(catalog.database(database))
        .isEqualTo(
            new Database(
                database,
                "销售",
                before.location(),
                null,
                before.owner(),
                before.createTime(),
                Map.of("k", "v")));
  }

  @Test
  void keepsEveryPartOfATable() {
    Layout layout =
        new Layout(
            COLUMNS,
            StorageFormat.TEXT.withSerdeParameters(Map.of("field.delim", "\0")),
            new Bucketing(4, List.of("id"), List.of(new Bucketing.SortColumn("name", false))),
            Map.of("a", "b"),
            new Layout.Details(
                "serde",
                true,
                true,
                List.of("id"),
                List.of(List.of("1")),
                List.of(new Layout.SkewedFolder(List.of("1"), "/one"))));
    Table table =
        new Table(
            database.table("Whole"),
            Table.Kind.MANAGED_TABLE,
            layout,
            null,
            KEYS,
            Map.of("comment", "订单 😀", "long", "x".repeat(100_000)),
            new Owner("sales", Owner.Kind.GROUP),
            0,
            null,
            new Table.Details(5, 6, true));
    catalog.createTable(table);

    Table stored = catalog.table(database.table("WHOLE"));
    assertThat(stored)
        .usingRecursiveComparison()
        .ignoringFields("location", "createTime", "parameters")
        .isEqualTo(table);
    assertThat(stored.parameters())
        .containsAllEntriesOf(table.parameters())
        .containsKey("transient_lastDdlTime");
    assertThat(stored.createTime()).isPositive();
  }

  @Test
  void namesWhatIsMissingOrTaken() {
    Table table = partitioned("t", "eu", "1");
    TableName missing = database.table("nothing");

    assertFails(ErrorCode.TABLE_NOT_FOUND, missing.toString(), () -> catalog.table(missing));
    assertFails(ErrorCode.TABLE_NOT_FOUND, "nothing", () -> catalog.partitionNames(missing));
    assertFails(
        ErrorCode.TABLE_NOT_FOUND, "nothing", () -> catalog.alterTable(missing, table, false));
    assertFails(
        ErrorCode.DATABASE_NOT_FOUND,
        "absent",
        () -> catalog.tableNames(DatabaseName.of("absent")));
    assertFails(
        ErrorCode.DATABASE_NOT_FOUND,
        "absent",
        () -> catalog.createTable(table.withName(TableName.of("absent", "t"))));
    assertFails(ErrorCode.CATALOG_NOT_FOUND, "absent", () -> catalog.databaseNames("absent"));
    assertFails(
        ErrorCode.PARTITION_NOT_FOUND,
        "region=us/yr=1",
        () -> catalog.dropPartitions(table.name(), List.of(List.of("us", "1")), false));
    assertFails(
        ErrorCode.ALREADY_EXISTS, table.name().toString(), () -> catalog.createTable(table));
    assertFails(
        ErrorCode.INVALID_OPERATION, "not empty", () -> catalog.dropDatabase(database, false));
    assertFails(
        ErrorCode.INVALID_OBJECT,
        "two columns",
        () -> catalog.createTable(Table.managed(missing, LAYOUT, COLUMNS)));
  }

  @Test
  void partitionValuesKeepTheirCaseAndOrder() {
    Table table = partitioned("t", "eu", "1", "EU", "1", "eu ", "1", "😀", "1", "中", "1", "～", "1");

    assertThat(catalog.partitions(table, Map.of()))
        .extracting(partition -> partition.values().get(0))
        .containsExactly("EU", "eu ", "eu", "中", "～", "😀");
    assertThat(names(table, "region", new KeyRange("eu", true, "eu", true)))
        .containsExactly("eu/1");
  }

  @Test
  void rangesCompareAsTheKeysType() {
    Table table = partitioned("t", "a\"b", "9", "eu", "10", "eu", "07", "eu", Partition.NULL_VALUE);

    assertThat(names(table, "yr", new KeyRange("9", false, null, false))).containsExactly("eu/10");
    assertThat(
            names(
                table,
                "yr",
                new KeyRange("7", true, "7", true),
                new KeyRange("8", true, "10", false)))
        .containsExactly("a\"b/9", "eu/07");
    assertThat(names(table, "region", new KeyRange("a\"b", true, "a\"b", true)))
        .containsExactly("a\"b/9");
    assertThat(names(table, "yr")).isEmpty();
  }

  @Test
  void aBatchIsAllOrNothing() {
    Table table = partitioned("t", "eu", "1");
    List<Partition> batch =
        List.of(Partition.of(table, List.of("us", "1")), Partition.of(table, List.of("eu", "1")));

    assertFails(
        ErrorCode.ALREADY_EXISTS,
        "region=eu/yr=1",
        () -> catalog.addPartitions(table.name(), batch, false));
    assertThat(catalog.partitionNames(table.name())).hasSize(1);
    catalog.addPartitions(table.name(), batch, true);
    assertThat(catalog.partitionNames(table.name()))
        .containsExactly("region=eu/yr=1", "region=us/yr=1");
  }

  @Test
  void eachPartitionHasItsOwnFormatAndLocation(@TempDir Path elsewhere) {
    Table table = partitioned("t", "a", "1", "b", "1", "c", "1");
    Layout orc = LAYOUT.withFormat(StorageFormat.ORC);
    catalog.alterPartitions(
        table.name(),
        List.of(new Partition(List.of("b", "1"), orc, elsewhere.toString(), Map.of("k", "v"), 0)));

    List<Partition> partitions = catalog.partitions(table, Map.of());
    assertThat(partitions).extracting(Partition::layout).containsExactly(LAYOUT, orc, LAYOUT);
    assertThat(partitions.get(1).location()).isEqualTo("file:" + elsewhere);
    assertThat(partitions.get(1).parameters()).containsEntry("k", "v");
  }

  @Test
  void aPartitionFolderTakesTheTablesPermissions() throws IOException {
    Table table = partitioned("t");
    Set<PosixFilePermission> permissions = PosixFilePermissions.fromString("rwxrwx---");
    Files.setPosixFilePermissions(folder(table), permissions);
    catalog.addPartitions(table.name(), List.of(Partition.of(table, List.of("eu", "1"))), false);

    assertThat(Files.getPosixFilePermissions(folder(table).resolve("region=eu")))
        .isEqualTo(permissions);
    assertThat(Files.getPosixFilePermissions(folder(table).resolve("region=eu/yr=1")))
        .isEqualTo(permissions);
  }

  @Test
  void renamingMovesManagedData() throws IOException {
    Table table = partitioned("before", "eu", "1");
    Files.writeString(folder(table).resolve("region=eu/yr=1/data"), "rows");
    catalog.alterTable(table.name(), table.withName(database.table("after")), false);
    Table renamed = catalog.table(database.table("after"));
    catalog.renamePartition(
        renamed.name(), List.of("eu", "1"), Partition.of(renamed, List.of("us", "2")));

    assertThat(catalog.tableNames(database)).containsExactly("after");
    assertThat(folder(table)).doesNotExist();
    assertThat(folder(renamed).resolve("region=us/yr=2/data")).hasContent("rows");
    assertThat(catalog.partitions(renamed, Map.of()))
        .extracting(Partition::location)
        .containsExactly(renamed.location() + "/region=us/yr=2");
  }

  @Test
  void columnsReachPartitionsOnlyByCascade() {
    Table table = partitioned("t", "eu", "1");
    Layout wider = LAYOUT.withColumns(List.of(Column.of("id", DataType.BIGINT)));
    catalog.alterTable(table.name(), table.withLayout(wider), false);
    assertThat(catalog.partitions(table, Map.of()).get(0).layout()).isEqualTo(LAYOUT);

    Layout text = LAYOUT.withColumns(List.of(Column.of("id", DataType.STRING)));
    catalog.alterTable(table.name(), table.withLayout(text), true);
    assertThat(catalog.partitions(table, Map.of()).get(0).layout()).isEqualTo(text);
    assertFails(
        ErrorCode.INVALID_OPERATION,
        "incompatible",
        () -> catalog.alterTable(table.name(), table, false));
  }

  @Test
  void droppingRemovesManagedFolders() throws IOException {
    Table table = partitioned("t", "eu", "1", "us", "1");
    Files.writeString(folder(table).resolve("region=eu/yr=1/data"), "rows");
    catalog.dropPartitions(table.name(), List.of(List.of("eu", "1")), false);
    assertThat(folder(table).resolve("region=eu")).doesNotExist();
    assertThat(catalog.partitionNames(table.name())).containsExactly("region=us/yr=1");

    catalog.dropDatabase(database, true);
    assertThat(folder(table).getParent()).doesNotExist();
  }

  @Test
  void droppingKeepsFoldersThatAreNotTheTablesOwn(@TempDir Path found) throws IOException {
    Path users = Files.writeString(found.resolve("data"), "rows");
    catalog.createTable(
        Table.managed(database.table("found"), LAYOUT, List.of()).withLocation(found.toString()));
    Table host = partitioned("host", "eu", "1");
    Path link = Files.createSymbolicLink(found.resolve("link"), folder(host));
    catalog.createTable(
        Table.external(database.table("guest"), LAYOUT, List.of(), link + "/region=eu/yr=1"));
    Path guests = Files.writeString(folder(host).resolve("region=eu/yr=1/data"), "rows");

    catalog.dropPartitions(host.name(), List.of(List.of("eu", "1")), true);
    catalog.dropTable(host.name(), true);
    catalog.dropDatabase(database, true);
    assertThat(users).exists();
    assertThat(guests).exists();
  }

  @Test
  void droppingKeepsTheFolderOfAnotherPartition() throws IOException {
    Table table = partitioned("t", "eu", "1");
    Path data = Files.writeString(folder(table).resolve("region=eu/yr=1/data"), "rows");
    Table other = partitioned("other");
    for (Table owner : List.of(table, other)) {
      for (String target : List.of("", "/region=eu", "/region=eu/yr=1")) {
        catalog.addPartitions(
            owner.name(),
            List.of(
                Partition.of(owner, List.of("latest", "0"))
                    .withLocation(table.location() + target)),
            false);
        catalog.dropPartitions(owner.name(), List.of(List.of("latest", "0")), true);
      }
    }
    catalog.createTable(
        Table.managed(database.table("inner"), LAYOUT, List.of())
            .withLocation(table.location() + "/region=eu"));
    catalog.dropTable(database.table("inner"), true);
    assertThat(data).exists();
  }

  @Test
  void refusesLocationsInThePrivatePartOfTheHome(@TempDir Path outside) throws IOException {
    Path link = Files.createSymbolicLink(outside.resolve("link"), home);
    for (String location :
        List.of(
            home + "/metastore",
            home + "/warehouse/../new",
            link + "/metastore",
            "file://localhost" + home,
            home.getParent().toString())) {
      assertFails(
          ErrorCode.PERMISSION_DENIED,
          "home",
          () ->
              catalog.createTable(
                  Table.external(database.table("t"), LAYOUT, List.of(), location)));
    }
  }

  private Table partitioned(String name, String... values) {
    catalog.createTable(Table.managed(database.table(name), LAYOUT, KEYS));
    Table table = catalog.table(database.table(name));
    catalog.addPartitions(
        table.name(),
        IntStream.range(0, values.length / 2)
            .mapToObj(i -> Partition.of(table, List.of(values[2 * i], values[2 * i + 1])))
            .toList(),
        false);
    return table;
  }

  private List<String> names(Table table, String key, KeyRange... ranges) {
    return catalog.partitions(table, Map.of(key, List.of(ranges))).stream()
        .map(partition -> String.join("/", partition.values()))
        .toList();
  }

  private static Path folder(Table table) {
    return Path.of(table.location().substring("file:".length()));
  }

  static void assertFails(ErrorCode code, String text, Runnable call) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            ForagerException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
