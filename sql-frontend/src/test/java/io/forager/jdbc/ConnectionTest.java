package io.forager.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.access.Principal;
import io.forager.metastore.MetastoreServer;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionTest extends JdbcFixture {
  @ParameterizedTest
  @CsvSource({
    "thread=2, 'thread'",
    "threads=two, two",
    "memory=lots, lots",
    "zone=Mars, Mars",
    "database=missing, missing"
  })
  void namesABadOption(String option, String named) {
    assertThatThrownBy(() -> DriverManager.getConnection(url + "&" + option))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining(named);
  }

  @Test
  void closesItsOwnStatementsAndNoOneElses() throws SQLException {
    Connection second = DriverManager.getConnection(url + "&database=shop");
    ResultSet open = second.createStatement().executeQuery("SELECT * FROM items");
    assertThat(second.isValid(1)).isTrue();
    second.close();
    assertThat(open.isClosed()).isTrue();
    assertThat(second.isValid(1)).isFalse();
    assertThatThrownBy(second::createStatement).hasFieldOrPropertyWithValue("SQLState", "08003");
    assertThat(first("SELECT count(*) FROM shop.items").getInt(1)).isEqualTo(ROWS);
  }

  @Test
  void signsInOnceTheServerHasPasswords(@TempDir Path home) throws SQLException {
    try (MetastoreServer server = MetastoreServer.builder(home).port(0).start();
        Catalog admin = Catalogs.embedded(home, Map.of())) {
      String remote = server.uri().replace("thrift:", "jdbc:forager:");
      admin.principals().create(Principal.Kind.USER, "ann", null);
      String token = admin.principals().createToken("ann", 3600, "");
      assertThat(userOf(remote, "ann", "unwanted")).isNotEqualTo("ann");
      assertThat(userOf(remote, "token", token)).isEqualTo("ann");
      assertThat(userOf(remote + "?token=" + token, "", "")).isEqualTo("ann");

      admin.principals().setPassword("ann", "correct horse");
      assertThat(userOf(remote, "ann", "correct horse")).isEqualTo("ann");
      assertThatThrownBy(() -> userOf(remote, "ann", "unwanted"))
          .hasFieldOrPropertyWithValue("SQLState", "28000");
    }
  }

  private static String userOf(String url, String user, String password) throws SQLException {
    try (Connection opened = DriverManager.getConnection(url, user, password)) {
      return opened.getMetaData().getUserName();
    }
  }

  @Test
  void commitsAndRollsBackDefinitions() throws SQLException {
    try (Connection manual = DriverManager.getConnection(url);
        Connection other = DriverManager.getConnection(url)) {
      manual.setAutoCommit(false);
      manual.createStatement().execute("CREATE DATABASE undone");
      assertThat(manual.getMetaData().getSchemas(null, "undone").next()).isTrue();
      manual.rollback();
      manual.createStatement().execute("CREATE DATABASE kept");
      assertThat(other.getMetaData().getSchemas(null, "kept").next()).isFalse();
      manual.commit();
      assertThat(other.getMetaData().getSchemas(null, "kept").next()).isTrue();
      assertThat(other.getMetaData().getSchemas(null, "undone").next()).isFalse();

      manual.createStatement().execute("ALTER DATABASE kept SET DBPROPERTIES ('by' = 'manual')");
      other.createStatement().execute("ALTER DATABASE kept SET DBPROPERTIES ('by' = 'other')");
      assertThatThrownBy(manual::commit).isInstanceOf(SQLTransactionRollbackException.class);
    }
  }

  @Test
  void servesManyThreadsThroughHikari() throws Exception {
    HikariConfig settings = new HikariConfig();
    settings.setJdbcUrl(url);
    settings.setSchema("shop");
    settings.setMaximumPoolSize(3);
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try (HikariDataSource pool = new HikariDataSource(settings)) {
      List<Callable<Integer>> queries =
          IntStream.range(0, 30)
              .<Callable<Integer>>mapToObj(id -> () -> countBelow(pool, id))
              .toList();
      int expected = 0;
      for (Future<Integer> count : threads.invokeAll(queries)) {
        assertThat(count.get()).isEqualTo(expected++);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void listsTheCatalog() throws SQLException {
    connection
        .createStatement()
        .execute("CREATE TABLE shop.it_ms (tags ARRAY<INT>) PARTITIONED BY (dt DATE)");
    DatabaseMetaData catalog = connection.getMetaData();
    assertThat(rows(catalog.getSchemas("hive", "%OP"), "TABLE_SCHEM")).containsExactly("shop");
    assertThat(rows(catalog.getSchemas("missing", null))).isEmpty();
    assertThat(
            rows(
                catalog.getTables(null, "shop", "it_ms", null),
                "TABLE_NAME",
                "TABLE_TYPE",
                "REMARKS"))
        .containsExactly("it_ms|TABLE|null", "items|TABLE|for sale");
    assertThat(rows(catalog.getTables(null, null, null, new String[] {"VIEW"}))).isEmpty();
    assertThat(
            rows(
                catalog.getColumns(null, "shop", "it\\_ms", "%"),
                "COLUMN_NAME",
                "DATA_TYPE",
                "ORDINAL_POSITION"))
        .containsExactly("tags|" + Types.ARRAY + "|1", "dt|" + Types.DATE + "|2");
    assertThat(
            rows(
                catalog.getColumns(null, "shop", "items", "price"),
                "TYPE_NAME",
                "COLUMN_SIZE",
                "DECIMAL_DIGITS"))
        .containsExactly("DECIMAL|9|2");
    assertThat(catalog.getDatabaseProductVersion()).matches("\\d+\\.\\d+\\..*");
  }

  /** Tools call these blindly when they connect. */
  @Test
  void answersEveryQuestionOfDatabaseMetaData() throws Exception {
    DatabaseMetaData catalog = connection.getMetaData();
    for (Method method : DatabaseMetaData.class.getDeclaredMethods()) {
      Object[] arguments =
          Arrays.stream(method.getParameterTypes())
              .map(type -> Array.get(Array.newInstance(type, 1), 0))
              .toArray();
      assertThat(method.invoke(catalog, arguments)).as(method.getName()).isNotNull();
    }
  }

  private static int countBelow(HikariDataSource pool, int id) throws SQLException {
    try (Connection pooled = pool.getConnection();
        PreparedStatement query = pooled.prepareStatement("SELECT id FROM items WHERE id < ?")) {
      query.setInt(1, id);
      return rows(query.executeQuery()).size();
    }
  }
}
