package io.forager.compat.kerberos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import io.forager.compat.SiteFile;
import io.forager.testing.Certificates;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/**
 * Hive's own clients against two Forager servers on one database, both with Kerberos. The first
 * encrypts with SASL, and the second with TLS.
 */
@Timeout(600)
class SecuredServerTest {
  private static final String SERVICE = "hive/_HOST@EXAMPLE.COM";
  private static final String SIGNATURE = "job";
  private static final Map<String, String> SITE =
      Map.of(
          "hadoop.security.authentication", "kerberos",
          "hadoop.rpc.protection", "privacy",
          "hive.metastore.sasl.enabled", "true",
          "hive.metastore.kerberos.principal", SERVICE);

  private interface Call<T> {
    T on(HiveMetaStoreClient client) throws Exception;
  }

  @TempDir private static Path folder;
  private static Realm realm;
  private static Path keys;
  private static Forager server;
  private static Forager tlsServer;
  private static Driver driver;

  @BeforeAll
  @Timeout(600)
  static void start() throws Exception {
    realm = new Realm(folder.toFile(), "admin", "alice", "robert", "oozie");
    Configuration hadoop = new Configuration();
    SITE.forEach(hadoop::set);
    UserGroupInformation.setConfiguration(hadoop);
    keys = Certificates.selfSigned(folder, "localhost");
    driver = hivesDriver();
    server = serve("first", Map.of());
    tlsServer =
        serve(
            "second",
            Map.of(
                "hive.metastore.use.SSL",
                "true",
                "hive.metastore.keystore.path",
                keys.toString(),
                "hive.metastore.keystore.password",
                Certificates.PASSWORD,
                "hive.cluster.delegation.token.renew-interval",
                "1"));
    sql(
        user("admin"),
        "",
        "CREATE USER carol PASSWORD 'correct horse'",
        "CREATE GROUP analysts",
        "CREATE SCHEMA main.hr",
        "GRANT USE CATALOG ON CATALOG main TO analysts",
        "GRANT USE SCHEMA ON SCHEMA main.hr TO analysts");
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
    tlsServer.close();
    realm.close();
  }

  @Test
  void aTicketGivesTheUsersNameAndGroups() throws Exception {
    assertThat(schemasOfMain(user("alice"), server)).contains("hr");
    assertThatThrownBy(
            () -> call(user("robert"), server, client -> client.getDatabase("main", "hr")))
        .hasStackTraceContaining("PERMISSION_DENIED: bob");
  }

  @Test
  void largeMessagesPassEncrypted() throws Exception {
    Database database = new Database("large", "é".repeat(500_000), null, Map.of());
    for (UserGroupInformation client : List.of(user("alice"), holding(token("alice", "alice")))) {
      Database found =
          call(
              client,
              server,
              hive -> {
                hive.dropDatabase("large", true, true);
                hive.createDatabase(database);
                return hive.getDatabase("large");
              });
      assertThat(found.getDescription()).isEqualTo(database.getDescription());
    }
  }

  @Test
  void refusesAnonymousClientsAndWeakerProtection() {
    assertThatThrownBy(
            () ->
                call(
                    user("alice"),
                    server,
                    Map.of("hive.metastore.sasl.enabled", "false"),
                    HiveMetaStoreClient::getAllDatabases))
        .hasStackTraceContaining("needs authentication");
    assertThatThrownBy(
            () ->
                call(
                    user("alice"),
                    server,
                    Map.of("hadoop.rpc.protection", "authentication"),
                    HiveMetaStoreClient::getAllDatabases))
        .hasStackTraceContaining("No common protection layer");
  }

  @Test
  void aTokenServesOnEveryServerUntilItIsCancelled() throws Exception {
    String token = token("alice", "alice");
    assertThat(schemasOfMain(holding(token), tlsServer)).contains("hr");
    long expiry = call(user("oozie"), server, client -> client.renewDelegationToken(token));
    assertThat(expiry).isGreaterThan(System.currentTimeMillis());
    assertThatThrownBy(
            () -> call(user("robert"), server, client -> client.renewDelegationToken(token)))
        .hasStackTraceContaining("only the token's renewer");
    assertThatThrownBy(() -> cancel("robert", token)).hasStackTraceContaining("PERMISSION_DENIED");
    assertThatThrownBy(
            () ->
                call(holding(token), server, client -> client.getDelegationToken("alice", "alice")))
        .hasStackTraceContaining("signed in with Kerberos");

    cancel("alice", token);

    assertThatThrownBy(() -> call(holding(token), tlsServer, HiveMetaStoreClient::getAllDatabases))
        .hasStackTraceContaining("was cancelled");
  }

  @Test
  void aTokenExpiresUnlessItIsRenewed() throws Exception {
    // The second server's tokens last for a millisecond.
    String token =
        call(user("alice"), tlsServer, client -> client.getDelegationToken("alice", "alice"));
    Thread.sleep(5);

    assertThatThrownBy(() -> call(holding(token), server, HiveMetaStoreClient::getAllDatabases))
        .hasStackTraceContaining("has expired");
    assertThatThrownBy(
            () -> call(user("alice"), server, client -> client.renewDelegationToken(token)))
        .hasStackTraceContaining("has expired");
  }

  @Test
  void aProxyActsOnlyForThoseWhomTheSettingsName() throws Exception {
    assertThat(schemasOfMain(holding(token("oozie", "alice")), server)).contains("hr");
    assertThatThrownBy(() -> token("oozie", "admin"))
        .hasStackTraceContaining("oozie may not act for admin");
    assertThatThrownBy(() -> token("alice", "bob"))
        .hasStackTraceContaining("alice may not act for bob");

    assertThat(sql(user("oozie"), ";hive.server2.proxy.user=alice", "SELECT session_user()"))
        .containsExactly("alice");
    assertThatThrownBy(() -> sql(user("alice"), ";hive.server2.proxy.user=admin", "SELECT 1"))
        .hasStackTraceContaining("alice may not act for admin");
  }

  @Test
  void hivesPlainModeSignsInOverTls() throws Exception {
    Map<String, String> plain = new HashMap<>();
    plain.put("metastore.client.auth.mode", "PLAIN");
    plain.put("metastore.client.plain.username", "carol");
    plain.put("carol", "correct horse");
    UserGroupInformation nobody = UserGroupInformation.createRemoteUser("nobody");
    assertThatThrownBy(
            () -> call(nobody, tlsServer, plain, client -> client.getDatabase("main", "hr")))
        .hasStackTraceContaining("PERMISSION_DENIED: carol");

    plain.put("carol", "wrong");
    assertThatThrownBy(() -> call(nobody, tlsServer, plain, HiveMetaStoreClient::getAllDatabases))
        .hasStackTraceContaining("name or password is wrong");
  }

  @Test
  void foragersCommandSignsInWithATicketOrADelegationToken() throws Exception {
    assertThat(whoAmI("robert")).endsWith("bob\n");
    assertThat(whoAmI("nobody", "--conf=forager.delegation.token=" + token("oozie", "alice")))
        .endsWith("alice\n");
    assertThatIOException().isThrownBy(() -> whoAmI("nobody")).withMessageContaining("kinit");
    assertThat(
            Forager.run(
                "sql",
                "--home=" + folder.resolve("second/home"),
                "--format=csv",
                "-e",
                "SELECT session_user()"))
        .endsWith("admin\n");
  }

  private static String whoAmI(String user, String... options) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "sql",
                "--metastore=" + local(server.uri()),
                "--format=csv",
                "-e",
                "SELECT session_user()"));
    command.addAll(List.of(options));
    return Forager.run(
        realm.environment(user, folder.resolve("first").toFile()), command.toArray(String[]::new));
  }

  private static Forager serve(String name, Map<String, String> settings) throws Exception {
    Map<String, String> site = new HashMap<>(SITE);
    site.put("hive.metastore.kerberos.principal", "hive/localhost@EXAMPLE.COM");
    site.put("hive.metastore.kerberos.keytab.file", realm.keytab("hive"));
    site.put("hadoop.security.auth_to_local", "RULE:[1:$1](robert)s/.*/bob/ DEFAULT");
    site.put("hadoop.user.group.static.mapping.overrides", "alice=analysts;bob=admins");
    site.put("hadoop.proxyuser.oozie.hosts", "127.0.0.1");
    site.put("hadoop.proxyuser.oozie.groups", "analysts");
    site.putAll(settings);
    Path own = Files.createDirectories(folder.resolve(name));
    SiteFile.write(own.resolve("core-site.xml"), site);
    return Forager.serve(
        own,
        realm.environment("nobody", own.toFile()),
        "--db-url=jdbc:sqlite:" + folder.resolve("catalog.db"),
        "--warehouse=" + folder.resolve("warehouse").toUri());
  }

  private static UserGroupInformation user(String name) throws IOException {
    return UserGroupInformation.loginUserFromKeytabAndReturnUGI(
        name + "@EXAMPLE.COM", realm.keytab(name));
  }

  /** A task of a job, which has a token and no ticket. */
  private static UserGroupInformation holding(String text) throws IOException {
    Token<?> token = new Token<>();
    token.decodeFromUrlString(text);
    token.setService(new Text(SIGNATURE));
    UserGroupInformation task = UserGroupInformation.createRemoteUser("task");
    task.addToken(token);
    return task;
  }

  private static String token(String asker, String owner) throws Exception {
    return call(
        user(asker), server, client -> client.getDelegationToken(owner, "oozie@EXAMPLE.COM"));
  }

  private static List<String> schemasOfMain(UserGroupInformation user, Forager target)
      throws Exception {
    return call(user, target, client -> client.getAllDatabases("main"));
  }

  private static void cancel(String asker, String token) throws Exception {
    call(
        user(asker),
        server,
        client -> {
          client.cancelDelegationToken(token);
          return true;
        });
  }

  private static <T> T call(UserGroupInformation user, Forager target, Call<T> call)
      throws Exception {
    return call(user, target, Map.of(), call);
  }

  private static <T> T call(
      UserGroupInformation user, Forager target, Map<String, String> settings, Call<T> call)
      throws Exception {
    Configuration hive = MetastoreConf.newMetastoreConf();
    SITE.forEach(hive::set);
    hive.set("metastore.thrift.uris", local(target.uri()));
    hive.set("metastore.connect.retries", "1");
    hive.set("metastore.client.connect.retry.delay", "0s");
    hive.set("metastore.token.signature", SIGNATURE);
    hive.setBoolean("metastore.use.SSL", target == tlsServer);
    hive.set("metastore.truststore.path", keys.toString());
    hive.set("metastore.truststore.password", Certificates.PASSWORD);
    settings.forEach(hive::set);
    return user.doAs(
        (PrivilegedExceptionAction<T>)
            () -> {
              try (HiveMetaStoreClient client = new HiveMetaStoreClient(hive)) {
                return call.on(client);
              }
            });
  }

  /** Runs statements through the gateway, and returns the first column of their rows. */
  private static List<String> sql(UserGroupInformation user, String options, String... statements)
      throws Exception {
    String url =
        local(server.gatewayUrl())
            + "/;principal=hive/localhost@EXAMPLE.COM;saslQop=auth-conf;kerberosAuthType=fromSubject"
            + options;
    return user.doAs(
        (PrivilegedExceptionAction<List<String>>)
            () -> {
              List<String> values = new ArrayList<>();
              Thread thread = Thread.currentThread();
              ClassLoader usual = thread.getContextClassLoader();
              thread.setContextClassLoader(driver.getClass().getClassLoader());
              try (Connection connection = driver.connect(url, new Properties());
                  Statement statement = connection.createStatement()) {
                for (String sql : statements) {
                  ResultSet rows = statement.execute(sql) ? statement.getResultSet() : null;
                  while (rows != null && rows.next()) {
                    values.add(rows.getString(1));
                  }
                }
              } finally {
                thread.setContextClassLoader(usual);
              }
              return values;
            });
  }

  private static Driver hivesDriver() throws IOException, ReflectiveOperationException {
    URL[] jars = {
      Path.of(System.getProperty("hive.jdbc.jar")).toUri().toURL(),
      LoggerFactory.class.getProtectionDomain().getCodeSource().getLocation()
    };
    return new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())
        .loadClass("org.apache.hive.jdbc.HiveDriver")
        .asSubclass(Driver.class)
        .getConstructor()
        .newInstance();
  }

  private static String local(String address) {
    return address.replace("127.0.0.1", "localhost");
  }
}
