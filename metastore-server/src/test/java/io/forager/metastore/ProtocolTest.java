package io.forager.metastore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.thrift.ToHive;
import io.forager.metastore.internal.Home;
import io.forager.shaded.hive.api.AddForeignKeyRequest;
import io.forager.shaded.hive.api.AddPrimaryKeyRequest;
import io.forager.shaded.hive.api.AggrStats;
import io.forager.shaded.hive.api.CheckLockRequest;
import io.forager.shaded.hive.api.ColumnStatistics;
import io.forager.shaded.hive.api.ColumnStatisticsData;
import io.forager.shaded.hive.api.ColumnStatisticsDesc;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.CreateCatalogRequest;
import io.forager.shaded.hive.api.DropCatalogRequest;
import io.forager.shaded.hive.api.DropPartitionsExpr;
import io.forager.shaded.hive.api.DropPartitionsRequest;
import io.forager.shaded.hive.api.ForeignKeysRequest;
import io.forager.shaded.hive.api.FunctionType;
import io.forager.shaded.hive.api.GetTableRequest;
import io.forager.shaded.hive.api.InvalidOperationException;
import io.forager.shaded.hive.api.LockComponent;
import io.forager.shaded.hive.api.LockLevel;
import io.forager.shaded.hive.api.LockRequest;
import io.forager.shaded.hive.api.LockResponse;
import io.forager.shaded.hive.api.LockState;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.LongColumnStatsData;
import io.forager.shaded.hive.api.NoSuchLockException;
import io.forager.shaded.hive.api.NotificationEvent;
import io.forager.shaded.hive.api.NotificationEventRequest;
import io.forager.shaded.hive.api.NotificationEventsCountRequest;
import io.forager.shaded.hive.api.PartitionsByExprRequest;
import io.forager.shaded.hive.api.PartitionsByExprResult;
import io.forager.shaded.hive.api.PartitionsStatsRequest;
import io.forager.shaded.hive.api.PrincipalType;
import io.forager.shaded.hive.api.RequestPartsSpec;
import io.forager.shaded.hive.api.SQLForeignKey;
import io.forager.shaded.hive.api.SQLPrimaryKey;
import io.forager.shaded.hive.api.ShowLocksRequest;
import io.forager.shaded.hive.api.ShowLocksResponseElement;
import io.forager.shaded.hive.api.TableMeta;
import io.forager.shaded.hive.api.ThriftHiveMetastore.Client;
import io.forager.shaded.hive.api.UnlockRequest;
import io.forager.shaded.thrift.TException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The parts of Hive's protocol that {@link Catalog} does not reach. */
class ProtocolTest extends ServerFixture {
  @Test
  void locksQueueInOrder() throws TException {
    LockResponse reader = lock(client, LockType.SHARED_READ, "t");
    LockResponse writer = lock(client, LockType.EXCLUSIVE, "T");
    LockResponse lateReader = lock(client, LockType.SHARED_READ, "t");
    assertThat(List.of(reader, writer, lateReader, lock(client, LockType.EXCLUSIVE, "other")))
        .extracting(LockResponse::getState)
        .containsExactly(
            LockState.ACQUIRED, LockState.WAITING, LockState.WAITING, LockState.ACQUIRED);

    client.unlock(new UnlockRequest(reader.getLockid()));
    assertThat(state(client, writer)).isEqualTo(LockState.ACQUIRED);
    assertThat(state(client, lateReader)).isEqualTo(LockState.WAITING);
    assertThatThrownBy(() -> state(client, reader)).isInstanceOf(NoSuchLockException.class);
    assertThat(client.show_locks(new ShowLocksRequest()).getLocks())
        .extracting(ShowLocksResponseElement::getAgentInfo)
        .containsExactly("agent", "agent", "agent");
  }

  @Test
  @Timeout(30)
  void aLockWithoutHeartbeatsExpires(@TempDir Path otherHome) throws Exception {
    try (MetastoreServer other =
        MetastoreServer.builder(otherHome)
            .port(0)
            .settings(Map.of("hive.txn.timeout", "2s"))
            .start()) {
      Client caller = connect(other);
      LockResponse dead = lock(caller, LockType.EXCLUSIVE, "t");
      LockResponse waiting = lock(caller, LockType.EXCLUSIVE, "t");
      while (state(caller, waiting) == LockState.WAITING) {
        Thread.sleep(50);
      }
      assertThatThrownBy(() -> state(caller, dead)).isInstanceOf(NoSuchLockException.class);
    }
  }

  @Test
  void notificationsTellEveryChangeWithoutGaps() throws TException {
    long start = client.get_current_notificationEventId().getEventId();
    Table table = create("told", "a/b");
    client.alter_table(
        "default", "told", ToHive.table(table.withName(TableName.of("default", "retold"))));
    client.add_primary_key(
        new AddPrimaryKeyRequest(
            List.of(new SQLPrimaryKey("default", "retold", "x", 1, "pk", false, false, false))));
    client.truncate_table("default", "retold", null);
    client.drop_partition("default", "retold", List.of("a/b"), true);
    client.drop_table("default", "retold", true);

    List<NotificationEvent> events =
        client.get_next_notification(new NotificationEventRequest(start)).getEvents();
    assertThat(events)
        .extracting(NotificationEvent::getEventType)
        .containsExactly(
            "CREATE_TABLE",
            "ADD_PARTITION",
            "ALTER_TABLE",
            "ADD_PRIMARYKEY",
            "ALTER_PARTITION",
            "DROP_PARTITION",
            "DROP_TABLE");
    assertThat(events.get(6).getEventId()).isEqualTo(start + 7);
    assertThat(
            JsonParser.parseString(events.get(1).getMessage()).getAsJsonObject().get("partitions"))
        .hasToString("[{\"k\":\"a/b\"}]");
    assertThat(
            client
                .get_notification_events_count(new NotificationEventsCountRequest(start, "default"))
                .getEventsCount())
        .isEqualTo(7);
  }

  @Test
  void statisticsAggregateAndGoWithTheirColumn() throws TException {
    Table table = create("counted", "a", "b", "c");
    client.update_partition_column_statistics(statistics("k=a", 5, 9, 1));
    client.update_partition_column_statistics(statistics("k=b", -3, 10, 2));
    PartitionsStatsRequest request =
        new PartitionsStatsRequest(
            "default", "counted", List.of("x"), List.of("k=a", "k=b", "k=c"));

    AggrStats total = client.get_aggr_stats_for(request);
    assertThat(total.getPartsFound()).isEqualTo(2);
    assertThat(total.getColStats()).isEqualTo(statistics("", -3, 10, 3).getStatsObj());

    client.alter_table(
        "default",
        "counted",
        ToHive.table(
            table.withLayout(LAYOUT.withColumns(List.of(Column.of("x", DataType.STRING))))));
    assertThat(client.get_aggr_stats_for(request).getPartsFound()).isZero();
  }

  @Test
  void constraintsFollowRenames() throws TException {
    Table parent = create("parent");
    create("child");
    client.add_primary_key(
        new AddPrimaryKeyRequest(
            List.of(new SQLPrimaryKey("default", "parent", "x", 1, null, false, false, true))));
    client.add_foreign_key(
        new AddForeignKeyRequest(
            List.of(
                new SQLForeignKey(
                    "default", "parent", "x", "default", "child", "x", 1, 0, 0, "fk", null, false,
                    false, true))));
    client.alter_table(
        "default",
        "parent",
        ToHive.table(
            parent
                .withName(TableName.of("default", "mother"))
                .withLayout(
                    LAYOUT.withColumns(
                        List.of(Column.of("id", DataType.INT), LAYOUT.columns().get(1))))));

    ForeignKeysRequest request = new ForeignKeysRequest(null, null, "default", "child");
    assertThat(client.get_foreign_keys(request).getForeignKeys())
        .extracting(key -> key.getPktable_name() + "." + key.getPkcolumn_name())
        .containsExactly("mother.id");
    client.drop_table("default", "mother", true);
    assertThat(client.get_foreign_keys(request).getForeignKeys()).isEmpty();
  }

  @Test
  void exchangeMovesFilesAndTruncateRemovesThem() throws Exception {
    Files.writeString(folder(create("staged", "a")).resolve("k=a/data"), "rows");
    Path live = folder(create("live", "b"));
    client.exchange_partitions(Map.of("k", "a"), "default", "staged", "default", "live");
    assertThat(client.get_partition_names("default", "staged", (short) -1)).isEmpty();
    assertThat(live.resolve("k=a/data")).hasContent("rows");

    client.truncate_table("default", "live", List.of("k=a"));
    assertThat(live.resolve("k=a")).isEmptyDirectory();
  }

  @Test
  void truncateRefusesAFolderThatAnotherTableUses() throws Exception {
    Table owner = create("owner");
    Path data = Files.writeString(folder(owner).resolve("data"), "rows");
    client.create_table(
        ToHive.table(
            Table.external(TableName.of("default", "guest"), LAYOUT, List.of(), owner.location())));

    assertThatThrownBy(() -> client.truncate_table("default", "owner", null))
        .hasMessageContaining("another table");
    assertThatThrownBy(() -> client.truncate_table("default", "guest", null))
        .hasMessageContaining("external");
    assertThat(data).exists();
    assertThat(
            client
                .get_table_req(new GetTableRequest("default", "guest"))
                .getTable()
                .getParameters())
        .containsEntry("numFiles", "1")
        .containsEntry("totalSize", "4");
  }

  @Test
  void anUnknownExpressionListsASupersetAndDropsNothing() throws TException {
    create("pruned", "a", "b");
    ByteBuffer unknown = ByteBuffer.wrap(new byte[] {1, 2, 3});
    PartitionsByExprResult listed =
        client.get_partitions_by_expr(new PartitionsByExprRequest("default", "pruned", unknown));
    assertThat(listed.getPartitions()).hasSize(2);
    assertThat(listed.isHasUnknownPartitions()).isTrue();

    assertThatThrownBy(
            () ->
                client.drop_partitions_req(
                    new DropPartitionsRequest(
                        "default",
                        "pruned",
                        RequestPartsSpec.exprs(List.of(new DropPartitionsExpr(unknown))))))
        .hasMessageContaining("exactly");
    assertThat(client.get_num_partitions_by_filter("default", "pruned", "")).isEqualTo(2);
  }

  @Test
  void catalogsKeepTheirDatabasesApart(@TempDir Path root) throws TException {
    Client client = connect(server);
    client.setMetaConf(
        HomeSignIn.SETTING,
        new HomeSignIn(Home.runningServer(home).orElseThrow().token(), "admin", "", false).text());
    client.create_catalog(
        new CreateCatalogRequest(new io.forager.shaded.hive.api.Catalog("Spark", root.toString())));
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      catalog.createDatabase(Database.named(new DatabaseName("spark", "sales")));
    }
    assertThat(client.get_databases("@spark#")).containsExactly("default", "sales");
    assertThat(client.get_all_databases()).containsExactly("default");
    assertThatThrownBy(() -> client.drop_catalog(new DropCatalogRequest("spark")))
        .isInstanceOf(InvalidOperationException.class);

    client.drop_database("@spark#sales", true, false);
    client.drop_catalog(new DropCatalogRequest("spark"));
    assertThat(client.get_catalogs().getNames()).containsExactly("hive", "main");
  }

  @Test
  void functionsAndTablesAreFoundInBulk() throws TException {
    create("bulk1");
    create("bulk2");
    client.create_function(
        new io.forager.shaded.hive.api.Function(
            "F", "default", "a.B", "ann", PrincipalType.USER, 0, FunctionType.JAVA, List.of()));
    assertThat(client.get_functions("default", "f*")).containsExactly("f");
    client.drop_function("default", "f");
    assertThat(client.get_all_functions().getFunctions()).isEmpty();

    // A rename empties the cache of tables, so these come from the database.
    client.alter_table(
        "default",
        "bulk2",
        ToHive.table(Table.managed(TableName.of("default", "bulk3"), LAYOUT, List.of())));
    assertThat(client.get_table_meta("*", "bulk*", List.of()))
        .extracting(TableMeta::getTableName)
        .containsExactly("bulk1", "bulk3");
  }

  @Test
  void importingNeedsTheHomesToken() {
    assertThatThrownBy(
            () -> client.setMetaConf(HomeSignIn.SETTING, HomeSignIn.forCopying("guess").text()))
        .hasMessageContaining("not the token");
    Table acid =
        Table.managed(TableName.of("default", "acid"), LAYOUT, List.of())
            .withParameters(Map.of("transactional", "true"));
    assertThatThrownBy(() -> client.create_table(ToHive.table(acid))).hasMessageContaining("ACID");
  }

  private static ColumnStatistics statistics(String partition, long low, long high, long nulls) {
    LongColumnStatsData data = new LongColumnStatsData(nulls, 4);
    data.setLowValue(low);
    data.setHighValue(high);
    ColumnStatisticsDesc subject = new ColumnStatisticsDesc(false, "default", "counted");
    subject.setPartName(partition);
    return new ColumnStatistics(
        subject,
        List.of(new ColumnStatisticsObj("x", "int", ColumnStatisticsData.longStats(data))));
  }

  private static LockResponse lock(Client caller, LockType type, String table) throws TException {
    LockComponent component = new LockComponent(type, LockLevel.TABLE, "default");
    component.setTablename(table);
    LockRequest request = new LockRequest(List.of(component), "user", "host");
    request.setAgentInfo("agent");
    return caller.lock(request);
  }

  private static LockState state(Client caller, LockResponse lock) throws TException {
    return caller.check_lock(new CheckLockRequest(lock.getLockid())).getState();
  }
}
