package io.forager.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.forager.app.gateway.Gateway;
import io.forager.app.rest.TestSite;
import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.ForagerException;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.internal.transaction.Transactions;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.scan.Warehouse;
import io.forager.shaded.hiveserver.TCLIService;
import io.forager.shaded.hiveserver.TCloseOperationReq;
import io.forager.shaded.hiveserver.TExecuteStatementReq;
import io.forager.shaded.hiveserver.TExecuteStatementResp;
import io.forager.shaded.hiveserver.TOpenSessionReq;
import io.forager.shaded.hiveserver.TSessionHandle;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.transport.TSaslClientTransport;
import io.forager.shaded.thrift.transport.TSocket;
import io.forager.sql.Result;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.callback.CallbackHandler;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tries each statement of {@code privileges.txt} through each interface, as users who hold one
 * privilege, all but one, and just what it takes.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PrivilegeMatrixTest {
  private static final Set<Privilege> ENTERING =
      Set.of(Privilege.USE_CATALOG, Privilege.USE_SCHEMA);

  /** All that ALL PRIVILEGES stands for, and CREATE CATALOG. */
  private static final Set<Privilege> ORDINARY =
      EnumSet.complementOf(EnumSet.of(Privilege.MANAGE, Privilege.ALL_PRIVILEGES, Privilege.USE));

  private static final String OBJECTS =
      """
      DROP CATALOG IF EXISTS fresh;
      DROP SCHEMA IF EXISTS shop.fresh;
      DROP SCHEMA IF EXISTS shop.s CASCADE;
      BEGIN;
      CREATE SCHEMA shop.s;
      CREATE TABLE shop.s.t (id INT) PARTITIONED BY (k STRING) STORED AS TEXTFILE;
      CREATE TABLE shop.s.other LIKE shop.s.t;
      CREATE TABLE shop.s.gone (id INT);
      CREATE VIEW shop.s.v AS SELECT 1 AS id;
      CREATE FUNCTION shop.s.f(k STRING) RETURN true;
      ALTER TABLE shop.s.t ADD PARTITION (k = 'a');
      COMMIT;
      DROP TABLE shop.s.gone
      """;

  private enum Interface {
    HOME,
    THRIFT,
    GATEWAY,
    REST
  }

  /** A statement, and the sets of privileges of which it takes one. */
  private record Rule(String sql, List<Set<Privilege>> alternatives) {}

  private record User(String name, String token, Set<Privilege> granted) {
    boolean holds(Privilege needed) {
      return granted.stream()
          .anyMatch(
              privilege ->
                  privilege == needed
                      || (privilege.includes(needed) && needed != Privilege.CREATE_CATALOG));
    }
  }

  /** Runs a statement, and returns its error or null. */
  private interface Client {
    String run(String sql) throws Exception;
  }

  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private final Map<Set<Privilege>, User> users = new LinkedHashMap<>();
  private final Map<List<Object>, Client> clients = new HashMap<>();
  private Path home;
  private Path landing;
  private MetastoreServer server;
  private Gateway gateway;
  private TestSite site;
  private final Map<String, String> restCalls = new HashMap<>();
  private Warehouse warehouse;
  private Session admin;
  private long versionWhenMade = -1;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    home = Home.prepare(folder.resolve("home"));
    landing = Files.createDirectory(folder.resolve("landing"));
    Files.writeString(landing.resolve("rows.csv"), "1\n");
    server = keep(MetastoreServer.builder(home).port(0).start());
    Settings settings = Home.settings(home, Map.of(Gateway.PORT, "0"));
    gateway = keep(new Gateway(keep(Metastore.open(home, settings)), settings));
    site = keep(new TestSite(home, Map.of()));
    Files.readAllLines(Path.of("src/test/resources/io/forager/app/privileges-rest.txt")).stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split("\\s+\\| ", 2))
        .forEach(parts -> restCalls.put(parts[0], parts[1]));
    warehouse = keep(Warehouse.embedded(home));
    admin = new Session(warehouse);
    administer(
        "CREATE CATALOG shop; CREATE USER bystander; CREATE EXTERNAL LOCATION landing URL '"
            + landing
            + "'");
    user(Set.of());
    user(Set.of(Privilege.ALL_PRIVILEGES));
    user(union(ENTERING, Set.of(Privilege.MANAGE)));
    for (Privilege privilege : ORDINARY) {
      user(union(ENTERING, Set.of(privilege)));
      user(ORDINARY.stream().filter(other -> other != privilege).collect(Collectors.toSet()));
    }
    for (Privilege entry : ENTERING) {
      user(
          union(ORDINARY, Set.of(Privilege.MANAGE)).stream()
              .filter(other -> other != entry)
              .collect(Collectors.toSet()));
    }
  }

  @AfterAll
  void stop() throws Exception {
    while (!resources.isEmpty()) {
      resources.pop().close();
    }
  }

  @TestFactory
  Stream<DynamicTest> eachStatementTakesItsPrivileges() throws IOException {
    List<Rule> rules = rules();
    rules.forEach(rule -> rule.alternatives.forEach(this::user));
    assertThat(rules).extracting(Rule::sql).containsAll(restCalls.keySet());
    return rules.stream()
        .flatMap(
            rule ->
                Stream.of(Interface.values())
                    .filter(way -> way != Interface.REST || restCalls.containsKey(rule.sql))
                    .map(
                        way ->
                            DynamicTest.dynamicTest(
                                way + ": " + rule.sql, () -> check(rule, way))));
  }

  private void check(Rule rule, Interface way) throws Exception {
    boolean changesNothing = rule.sql.matches("(SELECT|SHOW|DESCRIBE|EXPLAIN|USE) .*");
    for (User user : users.values()) {
      if (rule.alternatives.stream().noneMatch(needed -> needed.stream().allMatch(user::holds))) {
        assertThat(run(rule, way, user))
            .as("the error of %s", user.granted)
            .contains("PERMISSION_DENIED")
            .containsAnyOf(namesOfMissing(rule, user));
      } else if (changesNothing || rule.alternatives.contains(user.granted)) {
        assertThat(run(rule, way, user)).as("the error of %s", user.granted).isNull();
      }
    }
  }

  /** One who cannot see an object at all is told of the least that would show it. */
  private static String[] namesOfMissing(Rule rule, User user) {
    return Stream.concat(
            rule.alternatives.stream().flatMap(Set::stream),
            Stream.of(
                Privilege.USE_CATALOG,
                Privilege.USE_SCHEMA,
                Privilege.SELECT,
                Privilege.EXECUTE,
                Privilege.READ_FILES))
        .filter(privilege -> !user.holds(privilege))
        .map(privilege -> "lacks " + privilege.words() + " on ")
        .toArray(String[]::new);
  }

  private String run(Rule rule, Interface way, User user) throws Exception {
    if (version() != versionWhenMade) {
      administer(OBJECTS);
      versionWhenMade = version();
    }
    List<Object> key = List.of(way, user.name);
    if (!clients.containsKey(key)) {
      clients.put(
          key,
          switch (way) {
            case HOME -> client(Catalogs.embedded(home, Map.of(HomeSignIn.ACT_AS, user.name)));
            case THRIFT ->
                client(Catalogs.connect(server.uri(), Map.of("forager.token", user.token)));
            case GATEWAY -> gatewayClient(user);
            case REST -> restClient(user);
          });
    }
    return clients.get(key).run(rule.sql.replace("${landing}", landing.toString()));
  }

  private Client client(Catalog catalog) {
    Session session = new Session(keep(warehouse.sharedWith(catalog)));
    return sql -> {
      try (Result result = session.execute(sql)) {
        result.forEach(batch -> {});
        return null;
      } catch (ForagerException e) {
        return e.getMessage();
      }
    };
  }

  private Client restClient(User user) {
    return sql -> {
      String[] call = (restCalls.get(sql) + " ").split(" ", 3);
      TestSite.Reply reply =
          site.call(user.token, call[0], "/api/2.1/unity-catalog/" + call[1], call[2]);
      return reply.status() == 200 ? null : reply.message();
    };
  }

  private Client gatewayClient(User user) throws Exception {
    TSocket socket =
        new TSocket(
            "127.0.0.1", URI.create(gateway.url().substring("jdbc:".length())).getPort(), 30_000);
    CallbackHandler credentials =
        callbacks -> {
          ((NameCallback) callbacks[0]).setName(user.name);
          ((PasswordCallback) callbacks[1]).setPassword(user.token.toCharArray());
        };
    TSaslClientTransport transport =
        keep(new TSaslClientTransport("PLAIN", null, null, null, Map.of(), credentials, socket));
    transport.open();
    TCLIService.Client client = new TCLIService.Client(new TBinaryProtocol(transport));
    TSessionHandle session = client.OpenSession(new TOpenSessionReq()).getSessionHandle();
    return sql -> {
      TExecuteStatementResp reply = client.ExecuteStatement(new TExecuteStatementReq(session, sql));
      if (reply.isSetOperationHandle()) {
        client.CloseOperation(new TCloseOperationReq(reply.getOperationHandle()));
      }
      return reply.getStatus().getErrorMessage();
    };
  }

  private void user(Set<Privilege> privileges) {
    if (users.containsKey(privileges)) {
      return;
    }
    Catalog catalog = warehouse.catalog();
    String name = "user" + users.size();
    catalog.principals().create(Principal.Kind.USER, name, null);
    catalog
        .governance()
        .grant(
            Stream.of(
                    Securable.METASTORE,
                    Securable.catalog("shop"),
                    Securable.named(Securable.Kind.EXTERNAL_LOCATION, "landing"))
                .flatMap(
                    on ->
                        privileges.stream()
                            .filter(privilege -> privilege.appliesTo(on.kind()))
                            .map(privilege -> new Grant(name, privilege, on)))
                .toList());
    users.put(
        privileges, new User(name, catalog.principals().createToken(name, 3600, ""), privileges));
  }

  private void administer(String script) {
    SqlText.split(script).forEach(statement -> admin.execute(statement, List.of()).close());
  }

  private long version() {
    return ServiceSource.of(warehouse.catalog(), Transactions.class).version();
  }

  private <T extends AutoCloseable> T keep(T resource) {
    resources.push(resource);
    return resource;
  }

  private static List<Rule> rules() throws IOException {
    List<Rule> rules = new ArrayList<>();
    Set<Privilege> shared = new HashSet<>();
    for (String line :
        Files.readAllLines(Path.of("src/test/resources/io/forager/app/privileges.txt"))) {
      if (line.startsWith("[")) {
        shared.clear();
        shared.addAll(privileges(line.substring(1, line.length() - 1)));
      } else if (!line.isBlank() && !line.startsWith("#")) {
        String[] parts = line.split("\\|", 2);
        rules.add(
            new Rule(
                parts[1].strip(),
                Stream.of(parts[0].split(" or ", -1))
                    .map(words -> union(shared, privileges(words)))
                    .toList()));
      }
    }
    return rules;
  }

  private static Set<Privilege> privileges(String words) {
    return Stream.of(words.split("\\+", -1))
        .filter(name -> !name.isBlank())
        .map(name -> Privilege.valueOf(name.strip().replace(' ', '_')))
        .collect(Collectors.toSet());
  }

  private static Set<Privilege> union(Set<Privilege> left, Set<Privilege> right) {
    return Stream.concat(left.stream(), right.stream()).collect(Collectors.toSet());
  }
}
