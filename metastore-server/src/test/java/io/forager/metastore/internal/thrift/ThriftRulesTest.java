package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.SampleCalls.ORDERS;
import static io.forager.metastore.internal.thrift.SampleCalls.SALES;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Partition;
import io.forager.catalog.access.ExternalLocation;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.commit.Commits;
import io.forager.catalog.internal.commit.Snapshots;
import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.internal.service.Wire;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.catalog.pipeline.PipelineGrant;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.catalog.secret.Secrets;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.service.Services;
import io.forager.shaded.hive.api.AddUniqueConstraintRequest;
import io.forager.shaded.hive.api.LockComponent;
import io.forager.shaded.hive.api.LockLevel;
import io.forager.shaded.hive.api.LockRequest;
import io.forager.shaded.hive.api.LockType;
import io.forager.shaded.hive.api.SQLUniqueConstraint;
import io.forager.shaded.hive.api.SetPartitionsStatsRequest;
import io.forager.shaded.hive.api.ThriftHiveMetastore.Client;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.protocol.TField;
import io.forager.shaded.thrift.protocol.TList;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TProtocolUtil;
import io.forager.shaded.thrift.protocol.TType;
import io.forager.shaded.thrift.transport.TSocket;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Every method on the Thrift port has a rule in {@code rules.txt}, and keeps to it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ThriftRulesTest {
  private static final String DENIED = "PERMISSION_DENIED";
  private static final Set<Privilege> ENTERING =
      Set.of(Privilege.USE_CATALOG, Privilege.USE_SCHEMA);

  /** What is in a reply, and whether it is a result rather than an exception. */
  private record Answer(boolean succeeded, List<Object> values) {}

  private final Map<String, Method> serviceMethods = new HashMap<>();
  private final Map<String, TProtocol> connections = new HashMap<>();
  private final Map<String, Set<Privilege>> holders = new HashMap<>();
  private Path folder;
  private MetastoreServer server;
  private Metastore metastore;
  private Catalog admin;
  private Client adminClient;
  private SampleCalls.Made made;
  private SamplePipelineCalls pipelineCalls;
  private SampleSecretCalls secretCalls;
  private long versionWhenMade = -1;

  @BeforeAll
  void start(@TempDir Path temporary) throws TException {
    folder = temporary;
    Path home = Home.prepare(folder.resolve("home"));
    server = MetastoreServer.builder(home).port(0).start();
    metastore = Metastore.open(home, Home.settings(home, Map.of()));
    admin = Catalogs.embedded(home, Map.of());
    adminClient = new Client(connection(Principal.ADMIN));
    admin.governance().govern(DatabaseName.DEFAULT_CATALOG);
    admin.principals().create(Principal.Kind.GROUP, SampleCalls.GROUP, null);
    for (Class<?> service : Services.interfaces()) {
      Stream.of(service.getMethods())
          .filter(method -> Modifier.isAbstract(method.getModifiers()))
          .forEach(
              method ->
                  serviceMethods.put(service.getSimpleName() + "." + method.getName(), method));
    }
  }

  @AfterAll
  void stop() {
    connections.values().forEach(connection -> connection.getTransport().close());
    admin.close();
    metastore.close();
    server.close();
  }

  @Test
  void everyMethodHasOneRule() throws IOException {
    Set<String> served =
        new Dispatcher(
                metastore,
                "",
                new WireFormat(false, false),
                new SignIns(metastore, new Settings(Map.of()), ""))
            .methodNames();
    List<String> ruled = rules().stream().map(rule -> wireName(rule.getKey())).toList();
    assertThat(served.stream().filter(method -> !ruled.contains(method)))
        .as("methods with no rule in rules.txt")
        .isEmpty();
    assertThat(ruled).doesNotHaveDuplicates().hasSameSizeAs(served);
  }

  @TestFactory
  Stream<DynamicTest> everyMethodKeepsToItsRule() throws IOException {
    return rules().stream()
        .map(
            rule ->
                DynamicTest.dynamicTest(
                    rule.getKey(), () -> check(rule.getKey(), rule.getValue())));
  }

  private void check(String method, String rule) throws Exception {
    setUp(method);
    switch (rule) {
      case "anyone" -> allowed(method, null);
      case "listing" -> {
        String names = "(?s).*(sales|orders|rate|spare|landing).*";
        assertThat(allowed(method, Principal.ADMIN).values.toString()).matches(names);
        assertThat(allowed(method, holder(Set.of())).values.toString()).doesNotMatch(names);
        assertThat(allowed(method, null).values.toString()).doesNotMatch(names);
      }
      case "count" -> {
        assertThat(allowed(method, Principal.ADMIN).values).doesNotContain(0L);
        assertThat(allowed(method, holder(Set.of())).values).containsExactly(0L);
      }
      case "Kerberos" -> assertThat(call(method, null).values.toString()).contains(DENIED, rule);
      case "signed in" -> only(method, holder(Set.of()), null, "signed in");
      case "admins", "metastore_admins" ->
          only(method, Principal.ADMIN, holder(allBut()), "group " + rule);
      case "ownership" ->
          only(method, Principal.ADMIN, holder(EnumSet.allOf(Privilege.class)), rule);
      case "any privilege on the table" ->
          only(method, holder(with(Privilege.REFRESH)), holder(ENTERING), "SELECT on TABLE");
      case "SELECT on the audit log" ->
          only(method, Principal.ADMIN, holder(allBut()), "SELECT on TABLE system.access.audit");
      case "MANAGE and CREATE TABLE", "MANAGE and MODIFY" -> {
        admin.createTable(SampleCalls.table(SampleCalls.DROPPED));
        admin.dropTable(SampleCalls.DROPPED, false);
        assertThat(call(method, holder(with(Privilege.MANAGE, Privilege.SELECT))).values.toString())
            .contains(DENIED, rule.replace("MANAGE and ", "") + " on ");
        only(method, holder(EnumSet.allOf(Privilege.class)), holder(allBut()), "MANAGE on ");
      }
      case "that of the calls that it carries" ->
          only(method, holder(with(Privilege.MANAGE)), holder(allBut()), "MANAGE on ");
      case "CAN_VIEW" -> only(method, sharer(PipelineGrant.Level.CAN_VIEW), holder(allBut()), rule);
      case "CAN_RUN" ->
          only(
              method,
              sharer(PipelineGrant.Level.CAN_RUN),
              sharer(PipelineGrant.Level.CAN_VIEW),
              rule);
      case "CAN_MANAGE" ->
          only(
              method,
              sharer(PipelineGrant.Level.CAN_MANAGE),
              sharer(PipelineGrant.Level.CAN_RUN),
              rule);
      case "pipeline's owner" ->
          only(method, Principal.ADMIN, sharer(PipelineGrant.Level.CAN_MANAGE), "owner");
      case "operator" ->
          only(method, Principal.ADMIN, sharer(PipelineGrant.Level.CAN_MANAGE), rule);
      case "scope's READ" ->
          only(method, scopeUser(Secrets.Level.READ), holder(allBut()), "READ on");
      case "scope's WRITE" ->
          only(method, scopeUser(Secrets.Level.WRITE), scopeUser(Secrets.Level.READ), "WRITE on");
      case "scope's MANAGE" ->
          only(
              method, scopeUser(Secrets.Level.MANAGE), scopeUser(Secrets.Level.WRITE), "MANAGE on");
      case "folder's user" -> only(method, Principal.ADMIN, holder(allBut()), "/Users/admin");
      case "whoever began the write" -> {
        assertThat(call(method, holder(allBut())).values.toString()).contains("LOCK_NOT_FOUND");
        allowed(method, Principal.ADMIN);
      }
      default -> {
        Privilege needed = Privilege.valueOf(rule.replace(' ', '_'));
        only(method, holder(with(needed)), holder(allBut(needed)), rule + " on ");
      }
    }
  }

  private void only(String method, String insider, String outsider, String missing)
      throws Exception {
    assertThat(call(method, outsider).values.toString()).contains(DENIED, missing);
    assertThat(call(method, null).values.toString()).as("for a claimed name").contains(DENIED);
    allowed(method, insider);
  }

  private Answer allowed(String method, String principal) throws Exception {
    Answer answer = call(method, principal);
    assertThat(answer.succeeded).as("%s for %s: %s", method, principal, answer.values).isTrue();
    return answer;
  }

  private static Set<Privilege> with(Privilege... needed) {
    Set<Privilege> privileges = EnumSet.copyOf(List.of(needed));
    privileges.addAll(ENTERING);
    if (privileges.contains(Privilege.MODIFY)) {
      privileges.add(Privilege.SELECT);
    }
    return privileges;
  }

  private static Set<Privilege> allBut(Privilege... missing) {
    Set<Privilege> privileges =
        EnumSet.complementOf(EnumSet.of(Privilege.MANAGE, Privilege.ALL_PRIVILEGES));
    privileges.removeAll(List.of(missing));
    return privileges;
  }

  /** A user who has these privileges on everything. */
  private String holder(Set<Privilege> privileges) {
    String name = "user" + privileges.stream().map(Privilege::name).sorted().toList().hashCode();
    if (holders.putIfAbsent(name, privileges) == null) {
      admin.principals().create(Principal.Kind.USER, name, null);
      grant(
          name,
          Securable.METASTORE,
          Securable.catalog(DatabaseName.DEFAULT_CATALOG),
          Securable.catalog(SampleCalls.CATALOG),
          location());
    }
    if (secretCalls != null) {
      grant(name, secretCalls.securables());
    }
    return name;
  }

  /** A user who has this level on the sample pipeline. */
  private String sharer(PipelineGrant.Level level) {
    String name = "user" + System.nanoTime();
    admin.principals().create(Principal.Kind.USER, name, null);
    Pipelines.of(admin).share(pipelineCalls.pipeline(), Map.of(name, level), false);
    return name;
  }

  /** A user who has this level on the sample scope. */
  private String scopeUser(Secrets.Level level) {
    String name = "user" + System.nanoTime();
    admin.principals().create(Principal.Kind.USER, name, null);
    Secrets.of(admin).putAcl(secretCalls.name(), name, level);
    return name;
  }

  private void grant(String user, Securable... objects) {
    admin
        .governance()
        .grant(
            Stream.of(objects)
                .flatMap(
                    on ->
                        holders.get(user).stream()
                            .filter(privilege -> privilege.appliesTo(on.kind()))
                            .map(privilege -> new Grant(user, privilege, on)))
                .toList());
  }

  /** Puts back whatever the last method may have changed. */
  private void setUp(String method) throws TException {
    if (adminClient.get_current_notificationEventId().getEventId() != versionWhenMade) {
      makeObjects();
      versionWhenMade = adminClient.get_current_notificationEventId().getEventId();
    }
    pipelineCalls =
        SamplePipelineCalls.covers(method) ? SamplePipelineCalls.prepare(method, admin) : null;
    secretCalls =
        SampleSecretCalls.covers(method) ? SampleSecretCalls.prepare(method, admin) : null;
    long lock = 0;
    if (method.matches(".*lock.*|heartbeat")) {
      LockComponent part = new LockComponent(LockType.EXCLUSIVE, LockLevel.TABLE, SALES.name());
      part.setTablename(ORDERS.name());
      lock = adminClient.lock(new LockRequest(List.of(part), "admin", "host")).getLockid();
    }
    long token = 0;
    if (method.endsWith("Token")) {
      admin.principals().createToken(SampleCalls.USER, 1000, "");
      token = admin.principals().tokens().get(0).id();
    }
    made =
        new SampleCalls.Made(
            folder.resolve("landing"),
            folder.resolve("empty"),
            lock,
            token,
            method.startsWith("Commits.") ? write(method) : "",
            ServiceSource.of(admin, Snapshots.class).snapshot(ORDERS).tableId());
  }

  private String write(String method) {
    Commits commits = ServiceSource.of(admin, Commits.class);
    String id = commits.begin(ORDERS).id();
    if (method.equals("Commits.finish")) {
      commits.commit(
          id,
          commits.takeTurn(id, List.of()).turn().version(),
          new Commits.Changes("INSERT", List.of(), Map.of()));
    }
    return id;
  }

  private void makeObjects() throws TException {
    for (String database : admin.databaseNames(DatabaseName.DEFAULT_CATALOG)) {
      if (!database.equals("default")) {
        admin.dropDatabase(DatabaseName.of(database), true);
      }
    }
    admin.createDatabase(Database.named(SALES));
    admin.createTable(SampleCalls.table(ORDERS));
    admin.createTable(SampleCalls.table(SampleCalls.RETURNS));
    admin.addPartitions(ORDERS, List.of(Partition.of(admin.table(ORDERS), List.of("a"))), false);
    admin.createFunction(SampleCalls.function(SampleCalls.FUNCTION));
    adminClient.add_unique_constraint(
        new AddUniqueConstraintRequest(
            List.of(
                new SQLUniqueConstraint(
                    "hive",
                    SALES.name(),
                    ORDERS.name(),
                    "id",
                    1,
                    SampleCalls.CONSTRAINT,
                    false,
                    false,
                    false))));
    adminClient.set_aggr_stats_for(
        new SetPartitionsStatsRequest(
            List.of(SampleCalls.statistics(true), SampleCalls.statistics(false))));
    if (admin.principals().list(Principal.Kind.USER).stream()
        .noneMatch(user -> user.name().equals(SampleCalls.USER))) {
      admin.principals().create(Principal.Kind.USER, SampleCalls.USER, null);
    }
    if (!admin.catalogNames().contains(SampleCalls.CATALOG)) {
      admin.governance().createCatalog(SampleCalls.CATALOG, null, null);
      holders.keySet().forEach(user -> grant(user, Securable.catalog(SampleCalls.CATALOG)));
    }
    if (admin.governance().locations().stream()
        .noneMatch(location -> location.name().equals(SampleCalls.LOCATION))) {
      admin
          .governance()
          .createLocation(
              new ExternalLocation(
                  SampleCalls.LOCATION, folder.resolve("landing").toString(), null));
      holders.keySet().forEach(user -> grant(user, location()));
    }
  }

  private static Securable location() {
    return Securable.named(Securable.Kind.EXTERNAL_LOCATION, SampleCalls.LOCATION);
  }

  /** With no principal, the caller only claims to be the admin. */
  private Answer call(String method, String principal) throws Exception {
    TProtocol wire = connection(principal);
    SampleCalls samples = new SampleCalls(method, made);
    Method own = serviceMethods.get(method);
    wire.writeMessageBegin(new TMessage(wireName(method), TMessageType.CALL, 0));
    if (own == null) {
      samples.writeHiveArguments(wire);
    } else {
      Wire.writeStruct(
          wire,
          own.getGenericParameterTypes(),
          secretCalls != null
              ? secretCalls.arguments()
              : pipelineCalls == null ? samples.serviceArguments(own) : pipelineCalls.arguments());
    }
    wire.getTransport().flush();
    boolean succeeded = wire.readMessageBegin().type == TMessageType.REPLY;
    List<Object> values = new ArrayList<>();
    for (TField field = wire.readFieldBegin();
        field.type != TType.STOP;
        field = wire.readFieldBegin()) {
      succeeded &= field.id == (own == null ? 0 : 1);
      collect(wire, field.type, values);
    }
    return new Answer(succeeded, values);
  }

  /** Gathers the strings and longs in a value. */
  private static void collect(TProtocol in, byte type, List<Object> values) throws TException {
    switch (type) {
      case TType.STRING -> values.add(in.readString());
      case TType.I64 -> values.add(in.readI64());
      case TType.STRUCT -> {
        for (TField field = in.readFieldBegin();
            field.type != TType.STOP;
            field = in.readFieldBegin()) {
          collect(in, field.type, values);
        }
      }
      case TType.LIST -> {
        TList list = in.readListBegin();
        for (int i = 0; i < list.size; i++) {
          collect(in, list.elemType, values);
        }
      }
      default -> TProtocolUtil.skip(in, type);
    }
  }

  private TProtocol connection(String principal) throws TException {
    if (!connections.containsKey(principal)) {
      TSocket socket = new TSocket("127.0.0.1", URI.create(server.uri()).getPort(), 30_000);
      socket.open();
      Client client = new Client(new TBinaryProtocol(socket));
      if (principal == null) {
        client.set_ugi(Principal.ADMIN, List.of(Principal.METASTORE_ADMINS));
      } else {
        String token =
            Home.runningServer(Home.prepare(folder.resolve("home"))).orElseThrow().token();
        client.setMetaConf(HomeSignIn.SETTING, new HomeSignIn(token, principal, "", false).text());
      }
      connections.put(principal, client.getInputProtocol());
    }
    return connections.get(principal);
  }

  private String wireName(String method) {
    Method own = serviceMethods.get(method);
    return own == null ? method : Outcome.methodName(own.getDeclaringClass(), own);
  }

  /** Each method with its rule. */
  private static List<Map.Entry<String, String>> rules() throws IOException {
    List<Map.Entry<String, String>> rules = new ArrayList<>();
    String rule = "";
    for (String line :
        Files.readAllLines(
            Path.of("src/test/resources/io/forager/metastore/internal/thrift/rules.txt"))) {
      if (line.startsWith("[")) {
        rule = line.substring(1, line.length() - 1);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        for (String method : line.split(" ", -1)) {
          rules.add(Map.entry(method, rule));
        }
      }
    }
    return rules;
  }
}
