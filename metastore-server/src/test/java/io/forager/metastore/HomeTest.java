package io.forager.metastore;

import static io.forager.metastore.CatalogContract.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
  private static final TableName ORDERS = TableName.of("default", "orders");

  @TempDir Path home;

  /** Holds a home in another process, as a server or not, until its input ends. */
  static final class Holder {
    private Holder() {}

    public static void main(String[] arguments) throws Exception {
      Path home = Path.of(arguments[0]);
      try (AutoCloseable held =
          Boolean.parseBoolean(arguments[1])
              ? MetastoreServer.builder(home).port(0).start()
              : Catalogs.embedded(home, Map.of())) {
        System.out.println("ready " + held);
        System.in.readAllBytes();
      }
    }
  }

  @Test
  void connectionsInOneJvmShareTheHomeAndLeaveNoThread() throws InterruptedException {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Catalog first = Catalogs.embedded(home, Map.of());
        MetastoreServer server = MetastoreServer.builder(home).port(0).start();
        Catalog second = Catalogs.connect(server.uri(), Map.of())) {
      first.createTable(Table.managed(ORDERS, ServerFixture.LAYOUT, List.of()));
      assertThat(second.tableNames(DatabaseName.DEFAULT)).containsExactly("orders");
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread)) {
        thread.join(5000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void goesThroughAServerInAnotherProcessAndTakesOverWhenItDies() throws IOException {
    Process server = hold(true);
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      catalog.createTable(Table.managed(ORDERS, ServerFixture.LAYOUT, List.of()));
      assertFails(
          ErrorCode.HOME_IN_USE,
          "process " + server.pid(),
          () -> MetastoreServer.builder(home).port(0).start());
    } finally {
      server.destroyForcibly().onExit().join();
    }
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      assertThat(catalog.tableNames(DatabaseName.DEFAULT)).containsExactly("orders");
    }
  }

  @Test
  void waitsForItsTurn() throws IOException {
    Process holder = hold(false);
    CompletableFuture<Catalog> waiting =
        CompletableFuture.supplyAsync(() -> Catalogs.embedded(home, Map.of()));
    holder.getOutputStream().close();
    try (Catalog catalog = waiting.join()) {
      assertThat(catalog.databaseNames("hive")).containsExactly("default");
    }
  }

  @Test
  void movesBackTheFolderOfARenameThatACrashCutShort() throws Exception {
    try (Catalog catalog = Catalogs.embedded(home, Map.of())) {
      catalog.createTable(Table.managed(ORDERS, ServerFixture.LAYOUT, List.of()));
    }
    Path folder = home.resolve("warehouse/orders");
    Path moved = Files.move(folder, home.resolve("warehouse/renamed"));
    execute(
        "INSERT INTO forager_moves VALUES (7, '{\"id\":7,\"moves\":[{\"from\":\"file:%s\",\"to\":\"file:%s\"}]}')"
            .formatted(folder, moved));

    Catalogs.embedded(home, Map.of()).close();
    assertThat(folder).isDirectory();
    assertThat(moved).doesNotExist();
  }

  @Test
  void refusesANewerSchema() throws SQLException {
    Catalogs.embedded(home, Map.of()).close();
    execute("UPDATE forager_schema_history SET version = '99'");
    assertFails(
        ErrorCode.INVALID_OPERATION, "schema version 99", () -> Catalogs.embedded(home, Map.of()));
  }

  @Test
  void namesTheAddressThatDoesNotAnswer() {
    MetastoreServer server = MetastoreServer.builder(home).port(0).start();
    server.close();
    assertFails(
        ErrorCode.METASTORE_UNREACHABLE,
        server.uri(),
        () -> Catalogs.connect(server.uri(), Map.of()));
    assertFails(
        ErrorCode.INVALID_ARGUMENT,
        "thrift://HOST:PORT",
        () -> Catalogs.connect("localhost:9083", Map.of()));
  }

  private Process hold(boolean asServer) throws IOException {
    Process process =
        new ProcessBuilder(
                Programs.java(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Holder.class.getName(),
                home.toString(),
                "" + asServer)
            .start();
    assertThat(process.inputReader(UTF_8).readLine()).startsWith("ready");
    return process;
  }

  private void execute(String statement) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home.resolve("metastore/catalog.db"));
        Statement sql = connection.createStatement()) {
      sql.execute(statement);
    }
  }
}
