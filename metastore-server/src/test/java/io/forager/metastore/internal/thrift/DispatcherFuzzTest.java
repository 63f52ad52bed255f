package io.forager.metastore.internal.thrift;

import static io.forager.metastore.internal.thrift.SampleCalls.ORDERS;
import static io.forager.metastore.internal.thrift.SampleCalls.SALES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.catalog.Catalog;
import io.forager.catalog.Catalogs;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Partition;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Principal;
import io.forager.catalog.access.Privilege;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.HomeSignIn;
import io.forager.catalog.internal.Settings;
import io.forager.catalog.internal.service.Outcome;
import io.forager.catalog.internal.service.Wire;
import io.forager.catalog.internal.thrift.WireFormat;
import io.forager.metastore.MetastoreServer;
import io.forager.metastore.internal.Home;
import io.forager.metastore.internal.Metastore;
import io.forager.metastore.internal.listener.SignIns;
import io.forager.metastore.internal.service.Services;
import io.forager.shaded.hive.api.ThriftHiveMetastore.Client;
import io.forager.shaded.thrift.TException;
import io.forager.shaded.thrift.protocol.TBinaryProtocol;
import io.forager.shaded.thrift.protocol.TMessage;
import io.forager.shaded.thrift.protocol.TMessageType;
import io.forager.shaded.thrift.protocol.TProtocol;
import io.forager.shaded.thrift.protocol.TType;
import io.forager.shaded.thrift.transport.TIOStreamTransport;
import io.forager.testing.Fuzzing;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Damaged calls of every method get an answer or a closed connection, and never an internal error.
 * The caller may change the catalog but name no path, so damage stays within the test's folder.
 */
class DispatcherFuzzTest {
  private static final String CALLER = "caller";
  private static final Pattern INTERNAL =
      Pattern.compile("\\w+ failed: [a-z]+\\.[ -~]*|NullPointer[ -~]*|Cannot invoke[ -~]*");

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void damagedCallsGiveOnlyClearErrors(@TempDir Path folder) throws Exception {
    Path home = Home.prepare(folder.resolve("home"));
    Set<String> faults = new TreeSet<>();
    try (MetastoreServer server = MetastoreServer.builder(home).port(0).start();
        Catalog admin = Catalogs.embedded(home, Map.of())) {
      byte[] signIn = admit(admin, home);
      SampleCalls.Made made =
          new SampleCalls.Made(folder.resolve("landing"), folder.resolve("empty"), 1, 1, "w", 1);
      for (Map.Entry<String, byte[]> call : calls(home, made).entrySet()) {
        makeObjects(admin);
        Fuzzing fuzzing = new Fuzzing(call.getKey());
        for (int round = 0; round < Fuzzing.rounds(3); round++) {
          String reply =
              exchange(server, signIn, header(call.getKey()), fuzzing.damage(call.getValue()));
          INTERNAL.matcher(reply).results().map(MatchResult::group).forEach(faults::add);
        }
      }
      assertThat(exchange(server, signIn, header("get_all_databases"), new byte[] {TType.STOP}))
          .contains("default");
    }
    assertThat(faults).isEmpty();
  }

  /** Makes the caller, and returns the message that signs it in. */
  private static byte[] admit(Catalog admin, Path home) throws TException {
    admin.governance().govern(DatabaseName.DEFAULT_CATALOG);
    admin.principals().create(Principal.Kind.USER, CALLER, null);
    Securable catalog = Securable.catalog(DatabaseName.DEFAULT_CATALOG);
    admin
        .governance()
        .grant(
            List.of(
                new Grant(CALLER, Privilege.ALL_PRIVILEGES, catalog),
                new Grant(CALLER, Privilege.MANAGE, catalog)));
    String token = Home.runningServer(home).orElseThrow().token();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    new Client(protocol(bytes))
        .send_setMetaConf(HomeSignIn.SETTING, new HomeSignIn(token, CALLER, "", false).text());
    return bytes.toByteArray();
  }

  private static void makeObjects(Catalog admin) {
    if (!admin.databaseNames(DatabaseName.DEFAULT_CATALOG).contains(SALES.name())) {
      admin.createDatabase(Database.named(SALES));
    }
    if (!admin.tableNames(SALES).contains(ORDERS.name())) {
      admin.createTable(SampleCalls.table(ORDERS));
      admin.addPartitions(ORDERS, List.of(Partition.of(admin.table(ORDERS), List.of("a"))), false);
    }
  }

  /** Valid arguments, by the method's name on the wire. */
  private static Map<String, byte[]> calls(Path home, SampleCalls.Made made) throws Exception {
    Map<String, byte[]> calls = new TreeMap<>();
    try (Metastore metastore = Metastore.open(home, Home.settings(home, Map.of()))) {
      SignIns signIns = new SignIns(metastore, new Settings(Map.of()), "");
      for (String name :
          new Dispatcher(metastore, "", new WireFormat(false, false), signIns).methodNames()) {
        if (!name.startsWith(Outcome.PREFIX)) {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          new SampleCalls(name, made).writeHiveArguments(protocol(bytes));
          calls.put(name, bytes.toByteArray());
        }
      }
    }
    for (Class<?> service : Services.interfaces()) {
      for (Method method : service.getMethods()) {
        String name = service.getSimpleName() + "." + method.getName();
        if (Modifier.isAbstract(method.getModifiers())
            && !SamplePipelineCalls.covers(name)
            && !SampleSecretCalls.covers(name)) {
          ByteArrayOutputStream bytes = new ByteArrayOutputStream();
          Wire.writeStruct(
              protocol(bytes),
              method.getGenericParameterTypes(),
              new SampleCalls(name, made).serviceArguments(method));
          calls.put(Outcome.methodName(service, method), bytes.toByteArray());
        }
      }
    }
    return calls;
  }

  private static byte[] header(String method) throws TException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    protocol(bytes).writeMessageBegin(new TMessage(method, TMessageType.CALL, 2));
    return bytes.toByteArray();
  }

  private static TProtocol protocol(ByteArrayOutputStream bytes) throws TException {
    return new TBinaryProtocol(new TIOStreamTransport(bytes));
  }

  private static String exchange(MetastoreServer server, byte[]... parts) throws IOException {
    try (Socket socket =
        new Socket(InetAddress.getLoopbackAddress(), URI.create(server.uri()).getPort())) {
      socket.setSoTimeout(60_000);
      socket.setTcpNoDelay(true);
      for (byte[] part : parts) {
        socket.getOutputStream().write(part);
      }
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
    } catch (SocketException resetWithBytesUnread) {
      return "";
    }
  }
}
