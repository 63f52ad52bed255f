package io.forager.metastore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Layout;
import io.forager.catalog.Owner;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.metastore.internal.Home;
import io.forager.shaded.hive.api.ColumnStatisticsData;
import io.forager.shaded.hive.api.ColumnStatisticsObj;
import io.forager.shaded.hive.api.ForeignKeysRequest;
import io.forager.shaded.hive.api.FunctionType;
import io.forager.shaded.hive.api.GetCatalogRequest;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.LongColumnStatsData;
import io.forager.shaded.hive.api.NotificationEvent;
import io.forager.shaded.hive.api.NotificationEventRequest;
import io.forager.shaded.hive.api.PrincipalType;
import io.forager.shaded.hive.api.ResourceType;
import io.forager.shaded.hive.api.ResourceUri;
import io.forager.shaded.hive.api.SQLForeignKey;
import io.forager.shaded.hive.api.ShowLocksRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.Client;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every later release must read this dump, so it is never regenerated: a new format adds another.
 */
class StoredFormatTest {
  static final Database SALES =
      new Database(
          DatabaseName.of("sales"),
          "销售",
          "s3a://lake/sales",
          "s3a://lake/managed",
          Owner.user("ann"),
          1,
          Map.of("team", "east"));
  static final Layout LAYOUT =
      new Layout(
          List.of(new Column("id", "int", "key")),
          StorageFormat.TEXT.withSerdeParameters(Map.of("field.delim", "\1")),
          new Bucketing(4, List.of("id"), List.of(new Bucketing.SortColumn("id", true))),
          Map.of("a", "b"),
          new Layout.Details(
              "serde",
              true,
              true,
              List.of("id"),
              List.of(List.of("1")),
              List.of(new Layout.SkewedFolder(List.of("1"), "/one"))));
  static final Table ORDERS =
      new Table(
          SALES.name().table("orders"),
          Table.Kind.MATERIALIZED_VIEW,
          LAYOUT,
          "s3a://lake/orders",
          List.of(Column.of("k", DataType.STRING)),
          Map.of("COLUMN_STATS_ACCURATE", "{\"COLUMN_STATS\":{\"id\":\"true\"}}"),
          new Owner("staff", Owner.Kind.GROUP),
          2,
          new Table.ViewText("select 1", "SELECT 1"),
          new Table.Details(3, 4, true));
  static final List<Partition> PARTITIONS =
      List.of(
          new Partition(
              List.of("a/b"), LAYOUT, "s3a://lake/orders/k=a%2Fb", Map.of("numRows", "5"), 6, 7),
          new Partition(
              List.of("c"),
              LAYOUT.withFormat(StorageFormat.ORC),
              "s3a://lake/elsewhere",
              Map.of(),
              8,
              9));

  @Test
  void readsEveryKindOfObjectOfVersion1(@TempDir Path home) throws Exception {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + Home.databaseFile(home));
        Statement statement = database.createStatement();
        InputStream dump = getClass().getResourceAsStream("version-1.sql")) {
      statement.executeUpdate(new String(dump.readAllBytes(), UTF_8));
    }
    try (MetastoreServer server =
            MetastoreServer.builder(home)
                .port(0)
                .settings(Map.of("hive.txn.timeout", "99999d"))
                .start();
        Catalog catalog = Catalogs.connect(server.uri(), Map.of())) {
      assertThat(catalog.database(SALES.name())).isEqualTo(SALES);
      assertThat(catalog.table(ORDERS.name())).isEqualTo(ORDERS);
      assertThat(catalog.partitions(ORDERS, Map.of())).isEqualTo(PARTITIONS);

      Client client = ServerFixture.connect(server);
      assertThat(client.get_catalog(new GetCatalogRequest("hive")).getCatalog().getDescription())
          .isEqualTo("Default catalog for Hive");
      assertThat(client.get_function("sales", "f")).isEqualTo(function());
      assertThat(
              client
                  .get_foreign_keys(new ForeignKeysRequest(null, null, "sales", "orders"))
                  .getForeignKeys())
          .containsExactly(foreignKey());
      assertThat(client.get_table_column_statistics("sales", "orders", "id").getStatsObj())
          .containsExactly(statistics());
      assertThat(client.show_locks(new ShowLocksRequest()).getLocks())
          .extracting(lock -> List.of(lock.getType(), lock.getDbname(), lock.getUser()))
          .containsExactly(List.of(LockType.EXCLUSIVE, "sales", "ann"));
      assertThat(client.get_next_notification(new NotificationEventRequest(2)).getEvents())
          .filteredOn(NotificationEvent::isSetCatName)
          .extracting(NotificationEvent::getEventType)
          .containsExactly(
              "CREATE_DATABASE",
              "CREATE_TABLE",
              "ADD_PARTITION",
              "CREATE_FUNCTION",
              "ADD_PRIMARYKEY",
              "ADD_FOREIGNKEY");
    }
  }

  static io.forager.shaded.hive.api.Function function() {
    var function =
        new io.forager.shaded.hive.api.Function(
            "f",
            "sales",
            "a.B",
            "ann",
            PrincipalType.USER,
            10,
            FunctionType.JAVA,
            List.of(new ResourceUri(ResourceType.JAR, "s3a://lake/a.jar")));
    function.setCatName("hive");
    return function;
  }

  static SQLForeignKey foreignKey() {
    SQLForeignKey key =
        new SQLForeignKey(
            "sales", "orders", "id", "sales", "orders", "id", 1, 2, 3, "fk", "pk", true, true,
            true);
    key.setCatName("hive");
    return key;
  }

  static ColumnStatisticsObj statistics() {
    LongColumnStatsData data = new LongColumnStatsData(1, 2);
    data.setLowValue(3);
    data.setHighValue(4);
    data.setBitVectors(new byte[] {5});
    data.setHistogram(new byte[] {6});
    return new ColumnStatisticsObj("id", "int", ColumnStatisticsData.longStats(data));
  }
}
