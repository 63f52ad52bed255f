package io.forager.app.gateway;

import static io.forager.shaded.hiveserver.TFetchOrientation.FETCH_FIRST;
import static io.forager.shaded.hiveserver.TFetchOrientation.FETCH_NEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.app.Run;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.shaded.hiveserver.TCancelOperationReq;
import io.forager.shaded.hiveserver.TCloseOperationReq;
import io.forager.shaded.hiveserver.TExecuteStatementReq;
import io.forager.shaded.hiveserver.TOperationHandle;
import io.forager.shaded.hiveserver.TOperationState;
import io.forager.shaded.thrift.TException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gateway's own behaviour. Other people's clients are in {@code compat}. */
@Timeout(120)
class GatewayTest {
  private static final String PASSWORD = "correct horse";
  private static final String ENDLESS =
      "SELECT count(*) FROM range(1000000000000) WHERE hash(id) = 7";
  private static final String STREAMED = "SELECT id FROM range(1000000000)";

  @TempDir private static Path folder;
  private static Path home;
  private static Metastore metastore;
  private static final Map<String, String> TOKENS = new HashMap<>();

  private final List<AutoCloseable> opened = new ArrayList<>();
  private Gateway gateway;

  @BeforeAll
  static void openHome() {
    home = Home.prepare(folder.resolve("home"));
    metastore = Metastore.open(home, Home.settings(home, Map.of()));
    asAdmin("CREATE USER alice PASSWORD '" + PASSWORD + "'; CREATE USER bob; CREATE USER hue");
    for (String user : List.of("admin", "alice", "bob", "hue")) {
      TOKENS.put(user, Run.of("token", "--home=" + home, "--user=" + user).output().strip());
    }
  }

  @AfterAll
  static void closeHome() {
    metastore.close();
  }

  @AfterEach
  void close() throws Exception {
    Collections.reverse(opened);
    for (AutoCloseable each : opened) {
      each.close();
    }
  }

  @Test
  void needsCredentialsAndAuditsThem() throws Exception {
    start();
    try (GatewayClient alice = new GatewayClient(gateway, "alice", PASSWORD)) {
      assertThat(alice.query("SELECT session_user()")).containsExactly("alice");
    }
    assertThatThrownBy(() -> new GatewayClient(gateway, "bob", "guess"))
        .hasMessageContaining("password is wrong");
    assertThatThrownBy(() -> new GatewayClient(gateway, "anonymous", "anonymous"))
        .hasMessageContaining("password is wrong");
    assertThat(connect("admin").query("SELECT * FROM system.access.audit"))
        .anyMatch(
            row ->
                row.contains("bob") && row.contains("SIGN_IN") && row.contains("password is wrong"))
        .noneMatch(row -> row.contains("guess") || row.contains(PASSWORD));
  }

  @Test
  void spellsValuesAsHiveDoes() throws Exception {
    start();
    assertThat(
            connect("alice")
                .query(
                    """
                    SELECT map(1, array(1.50, NULL)), named_struct('s', 'a"\\n', 'n', double('NaN'), 't', TIMESTAMP '2027-01-04 00:00:00'),
                      0.1F, 1.50, -128Y, CAST(NULL AS DOUBLE), NULL, CAST(X'61ff' AS STRING)"""))
        .containsExactly(
            "{1:[1.5,null]}|{\"s\":\"a\\\"\\n\",\"n\":NaN,\"t\":\"2027-01-04 00:00:00\"}|0.1|1.50|-128|NULL|NULL|a\uFFFD");
  }

  @ParameterizedTest
  @ValueSource(ints = {7, 4096, 5000, Integer.MAX_VALUE})
  void pagesOfAnySizeGiveEachRowOnce(int pageRows) throws Exception {
    start();
    GatewayClient client = connect("alice");
    TOperationHandle rows =
        client.start(
            "SELECT nullif(id % 5, 0), if(id % 3 = 0, NULL, repeat('x', id % 4)) FROM range(15000)");
    assertThat(client.rest(rows, pageRows))
        .isEqualTo(
            IntStream.range(0, 15_000)
                .mapToObj(
                    id ->
                        (id % 5 == 0 ? "NULL" : "" + id % 5)
                            + "|"
                            + (id % 3 == 0 ? "NULL" : "x".repeat(id % 4)))
                .toList());
  }

  @Test
  void aLongStatementLeavesItsHandleIntact() throws Exception {
    start();
    GatewayClient client = connect("alice");
    assertThat(client.query("SELECT length('" + "x".repeat(1_000_000) + "')"))
        .containsExactly("1000000");
  }

  @Test
  void wideRowsComeInSmallPages() throws Exception {
    start();
    GatewayClient client = connect("alice");
    TOperationHandle rows = client.execute("SELECT repeat('x', 1000000) FROM range(4096)");
    assertThat(client.fetch(rows, FETCH_NEXT, 4096)).hasSizeBetween(1, 10);
  }

  @Test
  void onlyASmallResultCanBeReadAgain() throws Exception {
    start();
    GatewayClient client = connect("alice");
    TOperationHandle small = client.execute("SELECT id FROM range(3)");
    assertThat(client.fetch(small, FETCH_NEXT, 2)).containsExactly("0", "1");
    assertThat(client.fetch(small, FETCH_FIRST, 5)).containsExactly("0", "1", "2");
    TOperationHandle large = client.execute(STREAMED);
    assertThat(client.fetch(large, FETCH_FIRST, 1)).containsExactly("0");
    assertThatThrownBy(() -> client.fetch(large, FETCH_FIRST, 1))
        .hasMessageContaining("cannot go back");
  }

  @Test
  void aResultThatFailsOrIsCancelledNeverSeemsComplete() throws Exception {
    start();
    GatewayClient client = connect("alice");
    TOperationHandle failing = client.execute("SELECT 1 / (id - 50000) FROM range(60000)");
    assertThatThrownBy(() -> client.rest(failing, 10_000)).hasMessageStartingWith("22012");
    assertThatThrownBy(() -> client.fetch(failing, FETCH_NEXT, 1)).hasMessageStartingWith("22012");
    TOperationHandle cancelled = client.execute(STREAMED);
    client.calls.CancelOperation(new TCancelOperationReq(cancelled));
    assertThatThrownBy(() -> client.fetch(cancelled, FETCH_NEXT, 1))
        .hasMessageContaining("cancelled");
  }

  @Test
  void statementsWaitTheirTurnUpToTheQueuesLimit() throws Exception {
    start("running=1", "queued=2");
    GatewayClient alice = connect("alice");
    GatewayClient bob = connect("bob");
    TOperationHandle endless = alice.start(ENDLESS);
    TOperationHandle change = bob.start("SET x=1");
    TOperationHandle query = bob.start("SELECT '${x}'");
    assertThat(List.of(change.isHasResultSet(), query.isHasResultSet()))
        .containsExactly(false, true);
    assertThat(bob.status(query).getOperationState()).isEqualTo(TOperationState.PENDING_STATE);
    assertThatThrownBy(() -> bob.start("SELECT 2")).hasMessageContaining("forager.gateway.queued");

    alice.calls.CancelOperation(new TCancelOperationReq(endless));

    assertThat(alice.await(endless)).isEqualTo(TOperationState.CANCELED_STATE);
    assertThat(bob.rest(query, 1)).containsExactly("1");
  }

  @Test
  void hangingUpEndsTheSessionsWork() throws Exception {
    start("running=1");
    try (GatewayClient alice = new GatewayClient(gateway, "token", TOKENS.get("alice"))) {
      alice.start(ENDLESS);
    }
    assertThat(connect("bob").query("SELECT 1")).containsExactly("1");
    assertThat(gateway.sessions()).isOne();
  }

  @Test
  void aSessionCanShortenTheServersTimeOutButNotLiftIt() throws Exception {
    start("statement.timeout=2s");
    GatewayClient client = connect("alice");
    client.query("SET forager.gateway.statement.timeout=0");
    client.query("SET hive.query.timeout.seconds=1h");
    assertThatThrownBy(() -> client.query(ENDLESS)).hasMessageContaining("timed out after 2000 ms");
    client.query("SET hive.query.timeout.seconds=300ms");
    assertThat(client.await(client.start(ENDLESS))).isEqualTo(TOperationState.TIMEDOUT_STATE);
  }

  @Test
  void aQueryHasOnlyItsShareOfMemory() throws Exception {
    start("memory=200m", "query.memory=4m");
    GatewayClient client = connect("alice");
    client.query("SET forager.query.bytes=1000000000");
    assertThatThrownBy(
            () -> client.query("SELECT size(collect_list(id)) FROM range(3000000) GROUP BY id % 2"))
        .hasMessageContaining("budget of 4 MB");
    assertThat(client.query("SELECT count(*) FROM (SELECT DISTINCT id * 7919 FROM range(400000))"))
        .containsExactly("400000");
  }

  @Test
  void settingsAreTheSessionsOwn() throws Exception {
    start();
    GatewayClient client = connect("alice");
    client.query("SET hivevar:day=monday");
    assertThat(client.query("set -v")).containsExactly("day=monday");
    assertThat(client.query("SET env:PATH")).containsExactly("env:PATH is undefined");
    assertThat(client.query("SELECT '${env:PATH} ${system:user.home} ${forager.gateway.port}'"))
        .containsExactly("${env:PATH} ${system:user.home} ${forager.gateway.port}");
    assertThat(connect("alice").query("SET day")).containsExactly("day is undefined");

    TExecuteStatementReq once = new TExecuteStatementReq(client.session, "SELECT '${day}'");
    once.setConfOverlay(Map.of("hivevar:day", "friday"));
    assertThat(client.rest(client.execute(once), 1)).containsExactly("friday");
    assertThat(client.query("SELECT '${day}'")).containsExactly("monday");
  }

  @Test
  void aHandleServesOnlyItsOwner() throws Exception {
    start();
    GatewayClient alice = connect("alice");
    GatewayClient bob = connect("bob");
    TOperationHandle rows = alice.execute("SELECT 'hers'");
    assertThatThrownBy(() -> bob.fetch(rows, FETCH_NEXT, 1))
        .hasMessageContaining("Invalid OperationHandle");
    assertThatThrownBy(() -> bob.execute(new TExecuteStatementReq(alice.session, "SELECT 1")))
        .hasMessageContaining("Invalid SessionHandle");
    assertThat(connect("alice").rest(rows, 1)).containsExactly("hers");
  }

  @Test
  void aDroppedUserRunsNothingMore() throws Exception {
    start();
    asAdmin("CREATE USER leaver");
    TOKENS.put("leaver", Run.of("token", "--home=" + home, "--user=leaver").output().strip());
    GatewayClient leaver = connect("leaver");
    TOperationHandle open = leaver.execute(STREAMED);
    asAdmin("DROP USER leaver");
    assertThatThrownBy(() -> leaver.query("SELECT 1")).hasMessageStartingWith("28000");
    assertThatThrownBy(() -> leaver.fetch(open, FETCH_NEXT, 1)).hasMessageStartingWith("28000");
  }

  @Test
  void limitsSessionsAndOpenResults() throws Exception {
    start("sessions=2", "user.sessions=1", "streams=1");
    GatewayClient alice = connect("alice");
    assertThatThrownBy(() -> connect("alice"))
        .hasMessageContaining("forager.gateway.user.sessions");
    GatewayClient bob = connect("bob");
    assertThatThrownBy(() -> connect("hue")).hasMessageContaining("forager.gateway.sessions");
    TOperationHandle stream = alice.execute(STREAMED);
    assertThatThrownBy(() -> bob.execute(STREAMED)).hasMessageContaining("forager.gateway.streams");
    alice.calls.CloseOperation(new TCloseOperationReq(stream));
    bob.execute(STREAMED);
    for (int i = 0; i < GatewayLimits.SESSION_STATEMENTS; i++) {
      alice.execute("SELECT 1");
    }
    assertThatThrownBy(() -> alice.execute("SELECT 1")).hasMessageContaining("100 open statements");
  }

  @Test
  void closesAnIdleSession() throws Exception {
    start("idle.session.timeout=50ms");
    GatewayClient client = connect("alice");
    while (gateway.sessions() > 0) {
      Thread.sleep(10);
    }
    assertThatThrownBy(() -> client.query("SELECT 1"))
        .hasMessageContaining("Invalid SessionHandle");
  }

  @Test
  void manySessionsGetTheirOwnAnswers() throws Exception {
    start("running=4", "memory=64m");
    List<Callable<Void>> sessions = new ArrayList<>();
    for (int number = 1; number <= 32; number++) {
      GatewayClient client = connect(number % 2 == 0 ? "alice" : "bob");
      long factor = number;
      sessions.add(
          () -> {
            client.query("SET factor=" + factor);
            assertThat(
                    client.query("SELECT sum(id * ${factor}), session_user() FROM range(100001)"))
                .containsExactly(
                    5_000_050_000L * factor + "|" + (factor % 2 == 0 ? "alice" : "bob"));
            assertThat(
                    client.query(
                        "SELECT id % 20000 * ${factor} AS k, count(*) FROM range(40000) GROUP BY 1 ORDER BY k"))
                .isEqualTo(LongStream.range(0, 20_000).mapToObj(id -> id * factor + "|2").toList());
            return null;
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    opened.add(threads::shutdownNow);
    for (Future<Void> session : threads.invokeAll(sessions)) {
      session.get();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hive.server2.authentication=LDAP",
        "hive.server2.enable.doAs=true",
        "hive.security.authorization.enabled=true"
      })
  void aSettingThatCannotBeHonouredStopsTheStart(String setting) {
    assertThatThrownBy(() -> start(setting)).hasMessageContaining("asks for protection");
  }

  /** Each setting is {@code NAME=VALUE}, with Hive's name or the end of the gateway's. */
  private void start(String... settings) {
    Map<String, String> all = new HashMap<>(Map.of(Gateway.PORT, "0"));
    for (String setting : settings) {
      String[] pair = setting.split("=", 2);
      all.put(setting.startsWith("hive.") ? pair[0] : GatewayLimits.PREFIX + pair[0], pair[1]);
    }
    gateway = new Gateway(metastore, Home.settings(home, all));
    opened.add(gateway);
  }

  private GatewayClient connect(String user) throws IOException, TException {
    GatewayClient client = new GatewayClient(gateway, "token", TOKENS.get(user));
    opened.add(client);
    return client;
  }

  private static void asAdmin(String sql) {
    Run run = Run.of("sql", "--home=" + home, "-e", sql);
    assertThat(run.status()).as(run.errors()).isZero();
  }
}
