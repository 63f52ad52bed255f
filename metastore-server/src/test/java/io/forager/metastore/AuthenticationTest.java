package io.forager.metastore;

import static io.forager.metastore.CatalogContract.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Column;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Principal;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.thrift.PasswordLogin;
import io.forager.catalog.internal.thrift.Tls;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.listener.ListenerAddress;
import io.forager.metastore.internal.listener.ListenerSecurity;
import io.forager.testing.Certificates;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Passwords, tokens and TLS on the Thrift port. Kerberos is in {@code compat/kerberos}. */
class AuthenticationTest {
  private static final String PASSWORD = " correct horse ";

  @TempDir private static Path home;
  private static Path keys;
  private static MetastoreServer server;
  private static Catalog admin;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    keys = Certificates.selfSigned(folder, "localhost");
    server =
        MetastoreServer.builder(home)
            .port(0)
            .settings(tls(ListenerSecurity.REQUIRED, "true"))
            .start();
    admin = Catalogs.embedded(home, Map.of());
    admin.principals().create(Principal.Kind.USER, "alice", PASSWORD);
  }

  @AfterAll
  static void stop() {
    admin.close();
    server.close();
  }

  @Test
  void aPasswordSignsInOverTls() {
    Map<String, String> alice = tls(PasswordLogin.USER, "alice", PasswordLogin.PASSWORD, PASSWORD);
    try (Catalog catalog = Catalogs.connect(byName(), alice)) {
      assertFails(
          ErrorCode.PERMISSION_DENIED,
          "alice",
          () -> catalog.principals().create(Principal.Kind.GROUP, "hers", null));
    }
    assertRefused(
        "name or password is wrong",
        tls(PasswordLogin.USER, "alice", PasswordLogin.PASSWORD, "wrong"));
  }

  @Test
  void readsHivesSettingsForAPassword() {
    Map<String, String> hive =
        tls(
            "metastore.client.auth.mode",
            "PLAIN",
            "metastore.client.plain.username",
            "alice",
            "alice",
            PASSWORD);
    try (Catalog catalog = Catalogs.connect(byName(), hive)) {
      assertThat(catalog.databaseNames("hive")).contains("default");
    }
  }

  @Test
  void refusesClientsWithoutCredentialsOrTls() {
    assertRefused("needs authentication", tls());
    assertRefused("needs TLS", Map.of());
    assertRefused(
        "needs TLS", Map.of(PasswordLogin.USER, "alice", PasswordLogin.PASSWORD, PASSWORD));
  }

  @Test
  void theClientChecksTheCertificate() {
    assertFails(
        ErrorCode.METASTORE_UNREACHABLE, "TLS failed", () -> Catalogs.connect(server.uri(), tls()));
    assertFails(
        ErrorCode.METASTORE_UNREACHABLE,
        "TLS failed",
        () -> Catalogs.connect(byName(), Map.of("metastore.use.SSL", "true")));
  }

  @Test
  void theHomesCommandsNeedOnlyItsToken() {
    String token = Home.runningServer(home).orElseThrow().token();
    Catalogs.connect(server.uri(), new HomeSignIn(token, "alice", "", false).addTo(Map.of()))
        .close();
    assertRefused("not the token", new HomeSignIn("guess", "admin", "", false).addTo(Map.of()));
  }

  @Test
  void aMessageMayBeLargerThanAFrame() {
    String comment = "x".repeat(16 << 20);
    try (Catalog catalog =
        Catalogs.connect(
            byName(), tls(PasswordLogin.USER, "alice", PasswordLogin.PASSWORD, PASSWORD))) {
      Layout layout = Layout.of(List.of(new Column("id", "int", comment)), StorageFormat.PARQUET);
      TableName name = TableName.of("default", "wordy");
      catalog.createTable(Table.managed(name, layout, List.of()));
      assertThat(catalog.table(name).layout().columns().get(0).comment()).hasSameSizeAs(comment);
    }
  }

  /** Decides on the address without binding it. */
  @Test
  void onlyAProtectedListenerLeavesLoopback() {
    assertFails(
        ErrorCode.PERMISSION_DENIED, "anyone who reaches it", () -> publicAddress(Map.of()));
    assertFails(ErrorCode.PERMISSION_DENIED, "anyone who reaches it", () -> publicAddress(tls()));
    assertFails(
        ErrorCode.PERMISSION_DENIED,
        "in the clear",
        () -> publicAddress(Map.of(ListenerSecurity.REQUIRED, "true")));
    assertThat(publicAddress(tls(ListenerSecurity.REQUIRED, "true")).isAnyLocalAddress()).isTrue();
    assertThat(publicAddress(Map.of(Tls.TRUSTED_NETWORK, "true")).isAnyLocalAddress()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "hive.metastore.sasl.enabled, true, needs metastore.kerberos.principal",
    "hive.metastore.sasl.enabled, yes, neither true nor false",
    "metastore.authentication, LDAP, metastore.authentication=LDAP asks for protection",
    "metastore.use.SSL, true, needs metastore.keystore.path",
    "metastore.server.filter.enabled, true, asks for protection",
    "metastore.authorization.storage.checks, true, asks for protection",
    "hive.metastore.pre.event.listeners, Guard, asks for protection"
  })
  void aSettingThatCannotBeHonouredStopsTheStart(
      String name, String value, String message, @TempDir Path other) {
    assertThatThrownBy(
            () -> MetastoreServer.builder(other).port(0).settings(Map.of(name, value)).start())
        .isInstanceOf(ForagerException.class)
        .hasMessageContaining(message);
  }

  private static InetAddress publicAddress(Map<String, String> settings) {
    return ListenerAddress.of("0.0.0.0", "0", ListenerSecurity.ofMetastore(new Settings(settings)))
        .getAddress();
  }

  private static void assertRefused(String reason, Map<String, String> settings) {
    assertFails(
        ErrorCode.AUTHENTICATION_FAILED, reason, () -> Catalogs.connect(byName(), settings));
  }

  private static String byName() {
    return server.uri().replace("127.0.0.1", "localhost");
  }

  /** Both ends' settings for TLS, and then these names and values. */
  private static Map<String, String> tls(String... more) {
    Map<String, String> settings = new HashMap<>(Map.of("metastore.use.SSL", "true"));
    for (String store : List.of("keystore", "truststore")) {
      settings.put("metastore." + store + ".path", keys.toString());
      settings.put("metastore." + store + ".password", Certificates.PASSWORD);
    }
    for (int i = 0; i < more.length; i += 2) {
      settings.put(more[i], more[i + 1]);
    }
    return settings;
  }
}
