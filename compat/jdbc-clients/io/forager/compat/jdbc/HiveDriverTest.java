package io.forager.compat.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.forager.compat.Forager;
import io.forager.testing.Certificates;
import io.forager.testing.Programs;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.hive.jdbc.HiveStatement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Hive's own JDBC driver against the gateway, over TLS. */
@Timeout(300)
class HiveDriverTest {
  private static final String PASSWORD = "correct-horse";
  private static final String ENDLESS =
      "SELECT count(*) FROM range(1000000000000) WHERE hash(id) = 7";

  @TempDir private static Path folder;
  private static Forager server;
  private static String tls;
  private static Connection alice;

  @BeforeAll
  @Timeout(300)
  static void start() throws Exception {
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    Path keys = Certificates.selfSigned(folder, "localhost");
    tls = ";ssl=true;sslTrustStore=" + keys + ";trustStorePassword=" + Certificates.PASSWORD;
    server =
        Forager.serve(
            folder,
            "--conf=hive.server2.use.SSL=true",
            "--conf=hive.server2.keystore.path=" + keys,
            "--conf=hive.server2.keystore.password=" + Certificates.PASSWORD);
    String token = Forager.run("token", "--home=" + folder.resolve("home"), "--user=admin").strip();
    try (Connection admin = DriverManager.getConnection(url(""), "token", token);
        Statement sql = admin.createStatement()) {
      sql.execute("CREATE USER alice PASSWORD '" + PASSWORD + "'");
      sql.execute("CREATE DATABASE shop");
      sql.execute(
          """
          CREATE TABLE shop.orders (id INT, total DECIMAL(9,2) COMMENT 'gross',
            PRIMARY KEY (id) DISABLE NOVALIDATE) PARTITIONED BY (region STRING)""");
      sql.execute("CREATE VIEW shop.large AS SELECT * FROM shop.orders WHERE total > 10");
      sql.execute("INSERT INTO shop.orders VALUES (1, 9.5, 'eu'), (2, 20, 'us')");
      sql.execute("CREATE SCHEMA main.hr");
      sql.execute("CREATE TABLE main.hr.pay (amount INT)");
    }
    alice = DriverManager.getConnection(url("shop"), "alice", PASSWORD);
  }

  @AfterAll
  static void stop() throws SQLException {
    try {
      alice.close();
    } finally {
      server.close();
    }
  }

  @Test
  void readsEveryType() throws SQLException {
    try (Statement sql = alice.createStatement();
        ResultSet row =
            sql.executeQuery(
                """
                SELECT true, -1Y, -2S, -3, -4L, 0.1F, 2.5D, 1.50, 'é🌲', CAST('v' AS VARCHAR(3)),
                  X'00ff', DATE '2027-01-04', TIMESTAMP '2027-01-04 12:00:00.5', NULL,
                  array('a"', NULL), map(1, 2.50), named_struct('d', DATE '2027-01-04')""")) {
      row.next();
      assertThat(values(row))
          .containsExactly(
              true,
              (byte) -1,
              (short) -2,
              -3,
              -4L,
              0.1,
              2.5,
              new BigDecimal("1.50"),
              "é🌲",
              "v",
              new byte[] {0, -1},
              Date.valueOf("2027-01-04"),
              Timestamp.valueOf("2027-01-04 12:00:00.5"),
              null,
              "[\"a\\\"\",null]",
              "{1:2.5}",
              "{\"d\":\"2027-01-04\"}");
      ResultSetMetaData shape = row.getMetaData();
      assertThat(shape.getColumnType(8)).isEqualTo(Types.DECIMAL);
      assertThat(List.of(shape.getPrecision(8), shape.getScale(8), shape.getPrecision(10)))
          .containsExactly(3, 2, 3);
      assertThat(shape.getColumnTypeName(15)).isEqualTo("array");
    }
  }

  @Test
  void streamsALargeResultInOrder() throws SQLException {
    long count = 0;
    try (Statement sql = alice.createStatement();
        ResultSet rows =
            sql.executeQuery("SELECT id, if(id % 3 = 0, NULL, 'r' || id) FROM range(200000)")) {
      for (; rows.next(); count++) {
        assertThat(rows.getLong(1)).isEqualTo(count);
        assertThat(rows.getString(2)).isEqualTo(count % 3 == 0 ? null : "r" + count);
      }
    }
    assertThat(count).isEqualTo(200_000);
  }

  @Test
  void listsTheCatalog() throws SQLException {
    DatabaseMetaData catalog = alice.getMetaData();
    assertThat(catalog.getDatabaseProductName()).isEqualTo("Forager");
    assertThat(column(catalog.getSchemas(), "TABLE_SCHEM"))
        .contains("default", "shop")
        .doesNotContain("hr");
    assertThat(column(catalog.getTables(null, "shop", "%", null), "TABLE_NAME"))
        .containsExactly("orders", "large");
    assertThat(column(catalog.getTables(null, "shop", null, new String[] {"VIEW"}), "TABLE_NAME"))
        .containsExactly("large");
    assertThat(column(catalog.getColumns(null, "shop", "orders", null), "COLUMN_NAME"))
        .containsExactly("id", "total", "region");
    assertThat(column(catalog.getPrimaryKeys(null, "shop", "orders"), "COLUMN_NAME"))
        .containsExactly("id");
    assertThat(column(catalog.getFunctions(null, null, "conca%"), "FUNCTION_NAME"))
        .contains("concat");
    assertThat(column(catalog.getTypeInfo(), "TYPE_NAME")).contains("DECIMAL");
    assertThat(column(catalog.getTableTypes(), "TABLE_TYPE")).contains("TABLE", "VIEW");
    assertThat(alice.getSchema()).isEqualTo("shop");
    assertThat(alice.isValid(10)).isTrue();
  }

  @Test
  void appliesTheUrlsVariablesAndParameters() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(url("shop") + "#place=us", "alice", PASSWORD);
        PreparedStatement sql =
            connection.prepareStatement(
                "SELECT id FROM orders WHERE region = '${place}' AND total > ?")) {
      sql.setInt(1, 5);
      assertThat(column(sql.executeQuery(), "id")).containsExactly("2");
    }
  }

  @Test
  void refusesStrangersAndWhatIsNotGranted() throws SQLException {
    assertThatThrownBy(() -> DriverManager.getConnection(url(""), "alice", "wrong"))
        .hasMessageContaining("password");
    assertThatThrownBy(() -> DriverManager.getConnection(server.gatewayUrl(), "alice", PASSWORD))
        .hasMessageContaining("needs TLS");
    try (Statement sql = alice.createStatement()) {
      assertThatThrownBy(() -> sql.execute("SELECT * FROM main.hr.pay"))
          .hasMessageContaining("PERMISSION_DENIED")
          .extracting(failure -> ((SQLException) failure).getSQLState())
          .isEqualTo("42501");
    }
  }

  @Test
  void signsInWithoutSasl() throws SQLException {
    try (Connection connection =
            DriverManager.getConnection(url("") + ";auth=noSasl", "alice", PASSWORD);
        Statement sql = connection.createStatement()) {
      assertThat(column(sql.executeQuery("SELECT session_user() AS me"), "me"))
          .containsExactly("alice");
    }
  }

  @Test
  void timesOutAndCancels() throws Exception {
    try (Statement sql = alice.createStatement()) {
      sql.setQueryTimeout(1);
      assertThatThrownBy(() -> sql.execute(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
    }
    try (HiveStatement sql = (HiveStatement) alice.createStatement()) {
      CompletableFuture<Void> waiting =
          CompletableFuture.runAsync(
              () ->
                  assertThatThrownBy(() -> sql.execute(ENDLESS)).hasMessageContaining("cancelled"));
      while (!String.valueOf(sql.getQueryLog(false, 10)).contains("Running")) {
        Thread.sleep(10);
      }
      sql.cancel();
      waiting.get();
    }
  }

  @Test
  void beelineRunsAScript() throws Exception {
    String beeline = "org.apache.hive.beeline.BeeLine";
    assumeTrue(getClass().getResource("/" + beeline.replace('.', '/') + ".class") != null);
    Path script = folder.resolve("script.sql");
    Files.writeString(
        script,
        "!tables\nSET hivevar:least=10;\nSET least;\nSELECT region, total FROM orders WHERE total > ${least};\n");
    Path output = folder.resolve("beeline.out");
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.java(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-Djline.terminal=none"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), beeline));
    command.addAll(
        List.of(
            "-u",
            url("shop"),
            "-n",
            "alice",
            "-p",
            PASSWORD,
            "--outputformat=csv2",
            "-f",
            script.toString()));

    int status = Programs.start(output, command).waitFor();

    assertThat(output).content().contains("hive,shop,orders,TABLE", "\nleast=10\n", "us,20.00");
    assertThat(status).isZero();
  }

  private static String url(String database) {
    return server.gatewayUrl().replace("127.0.0.1", "localhost") + "/" + database + tls;
  }

  private static List<Object> values(ResultSet row) throws SQLException {
    List<Object> values = new ArrayList<>();
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      values.add(row.getObject(column));
    }
    return values;
  }

  private static List<String> column(ResultSet rows, String name) throws SQLException {
    try (rows) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(name));
      }
      return values;
    }
  }
}
