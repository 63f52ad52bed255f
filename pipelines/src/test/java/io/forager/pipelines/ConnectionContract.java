package io.forager.pipelines;

import static io.forager.pipelines.TestHome.assertDenied;
import static io.forager.pipelines.TestHome.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.pipeline.Pipelines.Saving;
import io.forager.catalog.secret.Connections;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.MetastoreServer;
import io.forager.pipelines.TestHome.User;
import io.forager.scan.Warehouse;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.testing.LocalDatabase;
import java.io.IOException;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Reading a real server, whose user {@code reader} has a password, through a connection. */
abstract class ConnectionContract extends InSchemas {
  static final String PASSWORD = "p&ss=w0rd?é;";

  private final String type;
  private final String foreignSchema;
  private LocalDatabase server;
  private Connection owner;
  private int port;
  private User bob;

  ConnectionContract(String type, String foreignSchema) {
    this.type = type;
    this.foreignSchema = foreignSchema;
  }

  abstract LocalDatabase startServer() throws IOException;

  /** Makes {@code reader}, who may do anything to the tables. */
  abstract void addReader() throws SQLException, IOException;

  /** A query for the numbers from 1 to 10 billion, which only streaming can begin to read. */
  abstract String endlessQuery();

  abstract String sleepingQuery();

  /** Counts the other sessions of {@code reader}. */
  abstract String sessionsQuery();

  @BeforeAll
  void connect() throws IOException, SQLException {
    server = startServer();
    String url = server.createDatabase("shop");
    port = URI.create(url.substring("jdbc:".length())).getPort();
    owner = DriverManager.getConnection(url);
    there("CREATE TABLE orders (id INTEGER, buyer VARCHAR(20), amount DECIMAL(9, 2), placed DATE)");
    there(
        """
        INSERT INTO orders VALUES (1, 'ann', 1.50, '2027-01-01'), (2, 'Ann', 20.00, '2027-01-02'),
          (3, 'o''brien', NULL, NULL), (4, 'Zoé', -3.25, '1500-03-01'), (5, NULL, 7, '2027-01-05'), (6, 'ann ', 0, NULL)""");
    addReader();
    Secrets secrets = Secrets.of(admin.warehouse.catalog());
    secrets.createScope("db", null);
    secrets.put("db", "password", PASSWORD.getBytes(UTF_8));
    admin.sql(
        "CREATE USER bob; CREATE USER eve; CREATE SERVICE PRINCIPAL etl; GRANT USE ON SERVICE PRINCIPAL etl TO eve");
    admin.sql(create("shop", "secret('db', 'password')"));
    admin.sql(
        "GRANT USE CONNECTION ON CONNECTION shop TO bob; CREATE FOREIGN CATALOG far USING CONNECTION shop OPTIONS (database 'shop')");
    bob = home.as("bob");
  }

  @AfterAll
  void stop() throws IOException, SQLException {
    if (server != null) {
      owner.close();
      server.close();
    }
  }

  /** Runs a statement on the server, and returns its first value. */
  String there(String sql) {
    try (Statement statement = owner.createStatement()) {
      return statement.execute(sql) && statement.getResultSet().next()
          ? statement.getResultSet().getString(1)
          : "";
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  private String create(String name, String password) {
    return "CREATE CONNECTION %s TYPE %s OPTIONS (host '127.0.0.1', port '%d', user 'reader', password %s)"
        .formatted(name, type, port, password);
  }

  static String query(String text) {
    return "remote_query('shop', database => 'shop', query => '" + text.replace("'", "\\'") + "')";
  }

  private static String orders(String connection) {
    return "remote_query('" + connection + "', database => 'shop', dbtable => 'orders')";
  }

  private String foreignOrders() {
    return "far." + foreignSchema + ".orders";
  }

  @Test
  void filtersMeanWhatTheyDoOnALocalTable() {
    admin.sql("CREATE TABLE copied AS SELECT * FROM " + orders("shop"));
    assertThat(rows("copied"))
        .hasSize(6)
        .contains("1 ann 1.50 2027-01-01", "4 Zoé -3.25 1500-03-01", "3 o'brien null null");
    for (String filter :
        List.of(
            "buyer = 'ann'",
            "buyer <> 'ann'",
            "buyer > 'B'",
            "buyer IN ('Ann', 'o\\'brien')",
            "buyer = 'Zoé'",
            "buyer = '🌲'",
            "buyer = 'a\\\\'",
            "NOT buyer IN ('ann', 'x')",
            "amount <= 1.5",
            "amount IS NULL",
            "placed IS NOT NULL AND id <> 1",
            "placed < DATE '2027-01-02'",
            "id = 1 OR buyer LIKE 'Z%'",
            "id = 1 OR (id > 2 AND length(buyer) = 3)",
            "id <=> 2",
            "id IN (SELECT 2)")) {
      assertThat(rows(orders("shop") + " WHERE " + filter))
          .as(filter)
          .isEqualTo(rows("copied WHERE " + filter));
    }
    assertThat(admin.sql("SELECT count(*) FROM " + foreignOrders() + " a JOIN copied USING (id)"))
        .containsExactly("6");
    assertThat(admin.sql("SELECT count(*) FROM " + query("SELECT ';' AS one;")))
        .containsExactly("1");
    assertThat(
            admin
                .sql(
                    "EXPLAIN SELECT id FROM "
                        + foreignOrders()
                        + " WHERE amount > 5 AND buyer > 'B'")
                .toString()
                .replaceAll("[`\"]", ""))
        .containsPattern("sends SELECT id, \\w+, \\w+ FROM \\w+.orders WHERE amount > 5.00]");
  }

  @Test
  void rowsAreStreamedAndNoSessionIsLeft() throws InterruptedException {
    assertThat(
            admin.sql(
                "SELECT count(*) FROM (SELECT * FROM " + query(endlessQuery()) + " LIMIT 20000)"))
        .containsExactly("20000");
    TestHome.await(() -> there(sessionsQuery()).equals("0"));

    Session session = new Session(admin.warehouse);
    Result sleeping = session.execute("SELECT * FROM " + query(sleepingQuery()));
    TestHome.await(() -> there(sessionsQuery()).equals("0"));
    Thread canceller =
        new Thread(
            () -> {
              TestHome.await(
                  () ->
                      !there(sessionsQuery() + " AND state IN ('User sleep', 'active')")
                          .equals("0"));
              session.cancel();
            });
    canceller.start();
    assertFails(sleeping::next, ErrorCode.CANCELLED, "cancelled");
    canceller.join();
    TestHome.await(() -> there(sessionsQuery()).equals("0"));
  }

  @Test
  void nothingCanBeWritten() {
    for (String text :
        List.of(
            "DELETE FROM orders",
            "SELECT erase()",
            "SELECT 1) a; COMMIT; DELETE FROM orders; COMMIT; SELECT * FROM (SELECT 1")) {
      assertThat(catchThrowable(() -> bob.sql("SELECT * FROM " + query(text))))
          .as(text)
          .hasMessageMatching("(?si).*(syntax|read.only|one statement).*");
    }
    assertFails(
        () -> admin.sql("INSERT INTO " + foreignOrders() + " SELECT 1"),
        ErrorCode.UNSUPPORTED,
        "only be read");
    assertFails(
        () -> admin.sql("CREATE SCHEMA far.more"), ErrorCode.INVALID_OPERATION, "only be read");
    assertThat(there("SELECT count(*) FROM orders")).isEqualTo("6");
  }

  @Test
  void onlyAdminsDefineAndOnlyGranteesUse() {
    User eve = home.as("eve");
    assertDenied(() -> bob.sql(create("own", "'x'")), "admins");
    assertDenied(() -> bob.sql("CREATE FOREIGN CATALOG own USING CONNECTION shop"), "admins");
    assertDenied(() -> bob.sql("DROP CONNECTION shop"), "MANAGE");
    assertDenied(() -> bob.sql("GRANT USE CONNECTION ON CONNECTION shop TO eve"), "MANAGE");
    assertDenied(() -> eve.sql("SELECT * FROM " + orders("shop")), "USE CONNECTION");
    assertDenied(() -> eve.sql("DESCRIBE CONNECTION shop"), "USE CONNECTION");
    assertThat(eve.sql("SHOW CONNECTIONS")).isEmpty();
    assertThat(bob.sql("SELECT * FROM " + orders("shop"))).hasSize(6);

    admin.sql(
        create("given", "'" + PASSWORD + "'")
            + " COMMENT 'hers'; ALTER CONNECTION given OWNER TO eve");
    assertThat(eve.sql("SHOW CONNECTIONS"))
        .containsExactly("given " + type.toUpperCase(Locale.ROOT) + " eve hers");
    assertThat(eve.sql("SELECT * FROM " + orders("given"))).hasSize(6);
    String alter =
        "ALTER CONNECTION given OPTIONS (host '127.0.0.1', port " + port + ", user 'reader')";
    assertDenied(() -> eve.sql(alter), "admins");
    admin.sql(alter);
    assertFails(
        () -> eve.sql("SELECT * FROM " + orders("given")), ErrorCode.CONNECTION_FAILED, "password");
    eve.sql("DROP CONNECTION given; DROP CONNECTION IF EXISTS given");
    assertFails(() -> admin.sql("DROP CONNECTION shop"), ErrorCode.INVALID_OPERATION, "far");
  }

  @Test
  void aGranteeNeverLearnsThePassword() {
    assertDenied(() -> bob.sql("SELECT secret('db', 'password')"), "READ");
    assertThat(bob.sql("DESCRIBE CONNECTION shop")).contains("password [REDACTED]", "user reader");
    assertThat(bob.sql("EXPLAIN SELECT * FROM " + orders("shop")).toString())
        .doesNotContain(PASSWORD);
    try (MetastoreServer metastore = MetastoreServer.builder(home.folder).port(0).start();
        Warehouse his = signIn(metastore, "bob");
        Warehouse admins = signIn(metastore, "admin")) {
      assertDenied(() -> Connections.of(his.catalog()).login("shop"), "gateway");
      assertDenied(
          () -> new TestHome.User("bob", his).sql("SELECT * FROM " + foreignOrders()), "gateway");
      assertThat(new TestHome.User("admin", admins).sql("SELECT * FROM " + foreignOrders()))
          .hasSize(6);
    }
  }

  private Warehouse signIn(MetastoreServer metastore, String user) {
    return Warehouse.builder()
        .setting(
            "forager.token", admin.warehouse.catalog().principals().createToken(user, 1000, ""))
        .connect(metastore.uri());
  }

  @Test
  void aConnectionFollowsItsSecretButNotAnotherScopeOfTheSameName() {
    Secrets secrets = Secrets.of(admin.warehouse.catalog());
    secrets.createScope("moving", null);
    secrets.put("moving", "password", "wrong-one".getBytes(UTF_8));
    admin.sql("CREATE USER mona; ALTER GROUP metastore_admins ADD USER mona");
    String create = create("moving", "secret('moving', 'password')");
    assertDenied(() -> home.as("mona").sql(create), "READ on SECRET SCOPE moving");
    admin.sql(create);
    assertThat(catchThrowable(() -> rows(orders("moving"))))
        .hasMessageContaining("password")
        .hasMessageNotContaining("wrong-one");
    secrets.put("moving", "password", PASSWORD.getBytes(UTF_8));
    assertThat(rows(orders("moving"))).hasSize(6);
    secrets.deleteScope("moving");
    secrets.createScope("moving", null);
    secrets.put("moving", "password", PASSWORD.getBytes(UTF_8));
    assertFails(() -> rows(orders("moving")), ErrorCode.INVALID_OPERATION, "ALTER CONNECTION");
  }

  @Test
  void aForeignCatalogTakesGrantsOnItOrOnItsConnection() {
    admin.sql("CREATE USER carl");
    User carl = home.as("carl");
    assertDenied(() -> carl.sql("SELECT * FROM " + foreignOrders()), "USE CATALOG");
    admin.sql("GRANT USE CATALOG, USE SCHEMA ON CATALOG far TO carl");
    assertDenied(() -> carl.sql("SELECT * FROM " + foreignOrders()), "SELECT");
    admin.sql("GRANT SELECT ON CATALOG far TO carl");
    assertThat(carl.sql("SHOW SCHEMAS IN far")).containsExactly(foreignSchema);
    assertThat(carl.sql("USE far." + foreignSchema + "; SHOW TABLES"))
        .contains(foreignSchema + " orders false");
    assertThat(carl.sql("DESCRIBE orders")).contains("amount decimal(9,2) null");
    assertThat(carl.sql("SELECT orders.id FROM ORDERS")).hasSize(6);
    assertFails(() -> carl.sql("SELECT * FROM order_s"), ErrorCode.TABLE_NOT_FOUND, "orders");
    assertDenied(() -> carl.sql("SELECT * FROM " + orders("shop")), "USE CONNECTION");
    assertThat(bob.sql("SELECT * FROM " + foreignOrders())).hasSize(6);

    admin.sql(
        """
        CREATE VIEW main.default.first AS SELECT id FROM %s WHERE id = 1; REVOKE SELECT ON CATALOG far FROM carl;
        GRANT USE CATALOG, USE SCHEMA, SELECT ON CATALOG main TO carl"""
            .formatted(foreignOrders()));
    assertThat(carl.sql("SELECT * FROM main.default.first")).containsExactly("1");
  }

  @Test
  void aPipelineReadsAsItsRunAsIdentityAndSeesEachChange() {
    there("CREATE TABLE stock (n INTEGER)");
    User eve = home.as("eve");
    String source =
        "CREATE MATERIALIZED VIEW a AS SELECT * FROM far.%s.stock; CREATE MATERIALIZED VIEW b AS SELECT * FROM %s"
            .formatted(foreignSchema, query("SELECT count(*) AS n FROM stock"));
    String id = eve.pipelines.create(eve.spec(schema, source), Saving.as("etl")).id();
    assertDenied(() -> eve.run(id), "USE CONNECTION");
    admin.sql("GRANT USE CONNECTION ON CONNECTION shop TO etl");
    eve.run(id);
    there("INSERT INTO stock VALUES (7)");
    eve.run(id);
    assertThat(home.as("etl").sql("USE " + schema + "; SELECT * FROM a, b")).containsExactly("7 1");
    admin.sql("REVOKE USE CONNECTION ON CONNECTION shop FROM etl");
    assertDenied(() -> eve.run(id), "USE CONNECTION");
    assertFails(
        () ->
            admin.run(
                pipeline("CREATE STREAMING TABLE s AS SELECT * FROM STREAM " + foreignOrders())),
        ErrorCode.UNSUPPORTED,
        "materialized view");
  }

  @Test
  void badOptionsAreRefusedByName() {
    String start = "CREATE CONNECTION bad TYPE " + type + " OPTIONS (user 'u', ";
    Map.of(
            "host '127.0.0.1/db?x=y')",
            "host",
            "host '127.0.0.1', port 65536)",
            "port",
            "host '127.0.0.1', socketFactory 'x')",
            "socketfactory",
            "password 'x')",
            "needs option host",
            "host secret('db', 'password'))",
            "user and password",
            "host '127.0.0.1', USER 'v')",
            "twice")
        .forEach(
            (options, words) ->
                assertFails(() -> admin.sql(start + options), ErrorCode.INVALID_ARGUMENT, words));
    assertFails(
        () -> rows("remote_query('shop', database => 'shop')"),
        ErrorCode.INVALID_ARGUMENT,
        "either");
    assertFails(
        () -> rows("remote_query('shop', database => 'shop?user=x', dbtable => 'orders')"),
        ErrorCode.CONNECTION_FAILED,
        "shop?user=x");
    assertFails(() -> rows(query("SELECT * FROM absent")), ErrorCode.CONNECTION_FAILED, "absent");
  }

  /** Each column of a table with its type, and its values in a session two hours east of UTC. */
  List<String> typesAndValues(String table) {
    String name = "far." + foreignSchema + "." + table;
    admin.sql("SET TIME ZONE '+02:00'");
    return admin.sql("SHOW COLUMNS IN " + name).stream()
        .map(
            column ->
                String.join(
                    ", ",
                    admin.sql(
                        "SELECT typeof(`%1$s`), string(`%1$s`) FROM %2$s".formatted(column, name))))
        .toList();
  }
}
