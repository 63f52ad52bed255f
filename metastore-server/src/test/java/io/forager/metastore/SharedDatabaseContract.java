package io.forager.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.AuditRecord;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.testing.LocalDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The catalog on a database server, with a second metastore beside the first. */
abstract class SharedDatabaseContract extends CatalogContract {
  private static final Layout LAYOUT =
      Layout.of(List.of(Column.of("id", DataType.INT)), StorageFormat.ORC);

  private LocalDatabase database;
  private String url;
  private Path root;
  private Catalog first;
  private Catalog second;

  abstract LocalDatabase startDatabase() throws IOException;

  @Override
  Catalog open(Path home) throws IOException {
    database = startDatabase();
    resources.push(database);
    url = database.createDatabase("forager");
    root = home.getParent();
    first = Catalogs.connect(serve("home").uri(), Map.of());
    second = Catalogs.connect(serve("second").uri(), Map.of());
    resources.push(second);
    return first;
  }

  private MetastoreServer serve(String home) {
    MetastoreServer server =
        MetastoreServer.builder(root.resolve(home))
            .port(0)
            .databaseUrl(url)
            .warehouse(root + "/home/warehouse")
            .start();
    resources.push(server);
    return server;
  }

  @Test
  void aChangeOnOneServerIsSeenByTheNextCallToAnother() {
    Table table = create("shared");
    for (int round = 0; round < 30; round++) {
      Catalog writer = round % 2 == 0 ? first : second;
      Catalog reader = round % 2 == 0 ? second : first;
      TableName oldName = table.name();
      writer.addPartitions(oldName, List.of(Partition.of(table, List.of("" + round))), false);
      assertThat(reader.partitionNames(oldName)).hasSize(round + 1);

      TableName newName = round % 3 == 0 ? TableName.of("default", "shared" + round) : oldName;
      writer.alterTable(
          oldName, table.withName(newName).withParameters(Map.of("round", "" + round)), false);
      table = reader.table(newName);
      assertThat(table.parameters()).containsEntry("round", "" + round);
      assertThat(reader.tableNames(DatabaseName.DEFAULT))
          .filteredOn(name -> name.startsWith("shared"))
          .containsExactly(newName.name());
      assertThat(reader.partitions(table, Map.of()).get(0).location())
          .isEqualTo(table.location() + "/k=0");
    }
  }

  @Test
  void aRevokeOnOneServerHoldsForTheNextCallToAnother() {
    Table table = create("granted");
    List<Grant> grant =
        List.of(
            new Grant("team", Privilege.SELECT, Securable.table(table.name()), Map.of("k", "a")));
    try (Catalog admin = Catalogs.embedded(root.resolve("home"), Map.of())) {
      admin.addPartitions(table.name(), List.of(Partition.of(table, List.of("a"))), false);
      admin.principals().create(Principal.Kind.USER, "ann", null);
      admin.principals().create(Principal.Kind.GROUP, "team", null);
      admin
          .governance()
          .grant(
              List.of(
                  new Grant(
                      "ann", Privilege.SELECT, Securable.table(table.name()), Map.of("k", "b"))));
      admin.principals().addMembers("team", Principal.Kind.USER, List.of("ann"));
      try (Catalog ann =
          Catalogs.embedded(root.resolve("second"), Map.of(HomeSignIn.ACT_AS, "ann"))) {
        for (int round = 0; round < 5; round++) {
          admin.governance().grant(grant);
          assertThat(ann.partitionNames(table.name())).containsExactly("k=a");
          admin.governance().revoke(grant);
          assertThat(ann.partitionNames(table.name())).isEmpty();
        }
        admin.governance().grant(grant);
        assertThat(ann.partitionNames(table.name())).containsExactly("k=a");
        admin.principals().removeMembers("team", Principal.Kind.USER, List.of("ann"));
        assertThat(ann.partitionNames(table.name())).isEmpty();
      }
      admin.principals().createToken("ann", 60, "");
      assertThat(admin.principals().tokens()).hasSize(1);
      assertThat(admin.governance().audit(0, Long.MAX_VALUE))
          .extracting(AuditRecord::action)
          .contains("REVOKE");
      admin.dropTable(table.name(), true);
    }
  }

  @Test
  void concurrentWritersSeeTheirChangesOnEitherServer() {
    Table table = create("busy");
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, 6)
            .mapToObj(
                writer ->
                    CompletableFuture.runAsync(
                        () -> {
                          for (int i = 0; i < 25; i++) {
                            String value = writer + "-" + i;
                            (writer % 2 == 0 ? first : second)
                                .addPartitions(
                                    table.name(),
                                    List.of(Partition.of(table, List.of(value))),
                                    false);
                            assertThat((i % 2 == 0 ? first : second).partitionNames(table.name()))
                                .contains("k=" + value);
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    writers.forEach(CompletableFuture::join);

    assertThat(first.partitionNames(table.name()))
        .hasSize(150)
        .isEqualTo(second.partitionNames(table.name()));
  }

  @Test
  void callsWaitOutARestartOfTheDatabase() throws IOException {
    Table table = create("restarted");
    database.stop();
    CompletableFuture<Table> read = CompletableFuture.supplyAsync(() -> first.table(table.name()));
    CompletableFuture<Void> write =
        CompletableFuture.runAsync(
            () ->
                second.addPartitions(
                    table.name(), List.of(Partition.of(table, List.of("1"))), false));
    database.start();

    assertThat(read.join()).isEqualTo(table);
    write.join();
    assertThat(first.partitionNames(table.name())).containsExactly("k=1");
  }

  @Test
  void theClientFailsOverToTheNextAddress() {
    MetastoreServer preferred = serve("preferred");
    String uris = preferred.uri() + "," + serve("spare").uri();
    try (Catalog reader = Catalogs.connect(uris, Map.of());
        Catalog writer = Catalogs.connect(uris, Map.of())) {
      preferred.close();
      writer.createDatabase(Database.named(DatabaseName.of("failover")));
      assertThat(reader.databaseNames("hive")).contains("failover");
    }
  }

  @Test
  void leavesADatabaseOfHivesAlone() throws Exception {
    String hives = database.createDatabase("hives");
    try (Connection connection = DriverManager.getConnection(hives);
        Statement statement = connection.createStatement()) {
      String quote = connection.getMetaData().getIdentifierQuoteString();
      statement.execute("CREATE TABLE ?TBLS? (id INT)".replace("?", quote));
      statement.execute("CREATE TABLE ?SDS? (id INT)".replace("?", quote));

      assertFails(
          ErrorCode.INVALID_OPERATION,
          "forager import",
          () ->
              MetastoreServer.builder(root.resolve("refused")).port(0).databaseUrl(hives).start());
      assertThat(connection.getMetaData().getTables("hives", null, "forager%", null).next())
          .isFalse();
    }
  }

  private Table create(String name) {
    first.createTable(
        Table.managed(
            TableName.of("default", name), LAYOUT, List.of(Column.of("k", DataType.STRING))));
    return second.table(TableName.of("default", name));
  }
}
