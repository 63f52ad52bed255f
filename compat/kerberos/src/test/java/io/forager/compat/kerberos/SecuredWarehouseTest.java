package io.forager.compat.kerberos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.forager.compat.Forager;
import io.forager.compat.SiteFile;
import io.forager.testing.SparkHome;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command line, set up as a user of a secured cluster has it: site files and a ticket. */
@Timeout(600)
class SecuredWarehouseTest {
  private static final String SERVICE = "hive/localhost@EXAMPLE.COM";
  private static final String QUERY = "SELECT sum(amount) FROM sales";
  private static final Map<String, String> SITE = new HashMap<>();

  @TempDir private static File folder;
  private static Realm realm;
  private static MiniDFSCluster cluster;
  private static int port;

  @BeforeAll
  @Timeout(600)
  static void start() throws Exception {
    realm = new Realm(folder, "alice", "bob");
    SITE.put("hadoop.security.authentication", "kerberos");
    SITE.put("hadoop.rpc.protection", "privacy");
    SITE.put("dfs.namenode.kerberos.principal", SERVICE);
    SITE.put("dfs.data.transfer.protection", "privacy");
    SITE.put("hive.metastore.sasl.enabled", "true");
    SITE.put("hive.metastore.kerberos.principal", "hive/_HOST@EXAMPLE.COM");
    Configuration server = MetastoreConf.newMetastoreConf();
    SITE.forEach(server::set);
    startHdfs(server);
    startMetastore(server);

    FileSystem files = cluster.getFileSystem();
    try (OutputStream out = files.create(new Path("/sales/part"))) {
      out.write("40\n2\n".getBytes(UTF_8));
    }
    files.setOwner(new Path("/sales"), "alice", null);
    files.setPermission(new Path("/sales"), new FsPermission("700"));
    sql(
        "alice",
        Map.of(),
        "CREATE EXTERNAL TABLE sales (amount INT) STORED AS TEXTFILE LOCATION '%s/sales'"
            .formatted(cluster.getURI()));
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.shutdown();
    realm.close();
  }

  @Test
  void readsWithATicket() throws Exception {
    assertThat(sql("alice", Map.of(), QUERY)).endsWith("42\n");
  }

  @Test
  void readsWithAKeytab() throws Exception {
    Map<String, String> login =
        Map.of(
            "forager.kerberos.principal",
            "alice",
            "forager.kerberos.keytab",
            realm.keytab("alice"));
    assertThat(sql("nobody", login, QUERY)).endsWith("42\n");
  }

  @Test
  void hdfsPermissionsApply() {
    assertThatIOException()
        .isThrownBy(() -> sql("bob", Map.of(), QUERY))
        .withMessageContaining("Permission denied: user=bob");
  }

  @Test
  void anExecutorWithNoTicketReadsAndWritesByDelegationTokens() throws Exception {
    cluster.getFileSystem().mkdirs(new Path("/copies"), new FsPermission("700"));
    cluster.getFileSystem().setOwner(new Path("/copies"), "alice", null);
    SiteFile.write(folder.toPath().resolve("core-site.xml"), SITE);
    SparkHome spark =
        SparkHome.install(SparkHome.Release.SPARK_4, folder.toPath().resolve("spark"));
    Map<String, String> environment = new HashMap<>(realm.environment("alice", folder));
    environment.put("JAVA_TOOL_OPTIONS", environment.get("FORAGER_JAVA_OPTS"));
    environment.put("SPARK_HOME", spark.folder().toString());

    String sum =
        Forager.run(
            environment,
            "sql",
            "--home=" + new File(folder, "home"),
            "--warehouse=" + cluster.getURI() + "/copies",
            "--conf=hive.metastore.sasl.enabled=false",
            "--format=csv",
            "--engine=spark",
            "--master=local-cluster[1,1,1024]",
            "--conf=spark.executorEnv.KRB5CCNAME=FILE:" + new File(folder, "nobody.cache"),
            "-e",
            """
            CREATE EXTERNAL TABLE sales (amount INT) STORED AS TEXTFILE LOCATION '%s/sales';
            CREATE TABLE copied AS SELECT * FROM sales; SELECT sum(amount) FROM copied"""
                .formatted(cluster.getURI()));

    assertThat(sum).endsWith("42\n");
  }

  @Test
  void failuresSayWhatToDo() {
    assertThatIOException()
        .isThrownBy(() -> sql("nobody", Map.of(), QUERY))
        .withMessageContaining("kinit");
    Map<String, String> wrongService =
        Map.of("hive.metastore.kerberos.principal", "other/_HOST@EXAMPLE.COM");
    assertThatIOException()
        .isThrownBy(() -> sql("alice", wrongService, QUERY))
        .withMessageContainingAll("alice@EXAMPLE.COM", "other/localhost", "not know the service");
    assertThatIOException()
        .isThrownBy(() -> sql("alice", Map.of("hive.metastore.sasl.enabled", "false"), QUERY))
        .withMessageContaining("authentication");
  }

  @Test
  void foragersServerReachesHdfsWithItsKeytab() throws Exception {
    Map<String, String> site = new HashMap<>(SITE);
    site.put("hive.metastore.kerberos.principal", SERVICE);
    site.put("hive.metastore.kerberos.keytab.file", realm.keytab("hive"));
    File own = Files.createDirectory(folder.toPath().resolve("forager")).toFile();
    SiteFile.write(own.toPath().resolve("core-site.xml"), site);
    Map<String, String> alice = realm.environment("alice", own);

    try (Forager server =
        Forager.serve(
            own.toPath(),
            realm.environment("nobody", own),
            "--warehouse=" + cluster.getURI() + "/forager")) {
      Forager.run(alice, "sql", "--metastore=" + server.uri(), "-e", "CREATE TABLE made (id INT)");
    }

    assertThat(cluster.getFileSystem().getFileStatus(new Path("/forager/made")).getOwner())
        .isEqualTo("hive");
  }

  private static String sql(String user, Map<String, String> settings, String sql)
      throws Exception {
    Map<String, String> site = new HashMap<>(SITE);
    site.putAll(settings);
    SiteFile.write(folder.toPath().resolve("core-site.xml"), site);
    return Forager.run(
        realm.environment(user, folder),
        "sql",
        "--metastore=thrift://localhost:" + port,
        "--format=csv",
        "-e",
        sql);
  }

  private static void startHdfs(Configuration server) throws IOException {
    server.set("dfs.datanode.kerberos.principal", SERVICE);
    server.set("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
    server.set("dfs.namenode.keytab.file", realm.keytab("hive"));
    server.set("dfs.datanode.keytab.file", realm.keytab("hive"));
    server.set("hadoop.proxyuser.hive.hosts", "*");
    server.set("hadoop.proxyuser.hive.users", "*");
    server.setBoolean("dfs.block.access.token.enable", true);
    server.setBoolean("ignore.secure.ports.for.testing", true);
    cluster = new MiniDFSCluster.Builder(server, new File(folder, "dfs")).build();
  }

  private static void startMetastore(Configuration server) throws Exception {
    server.set("metastore.kerberos.principal", SERVICE);
    server.set("metastore.kerberos.keytab.file", realm.keytab("hive"));
    server.set("metastore.thrift.bind.host", "127.0.0.1");
    server.set("metastore.warehouse.dir", cluster.getURI() + "/warehouse");
    server.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:hive;create=true");
    server.set("metastore.task.threads.always", "");
    server.setBoolean("datanucleus.schema.autoCreateAll", true);
    server.setBoolean("metastore.schema.verification", false);
    port = Realm.freePort();
    FutureTask<Void> serving =
        new FutureTask<>(
            () -> {
              try {
                HiveMetaStore.startMetaStore(port, HadoopThriftAuthBridge.getBridge(), server);
                return null;
              } catch (Throwable failure) {
                throw new IOException("Hive's metastore did not start", failure);
              }
            });
    Thread thread = new Thread(serving);
    thread.setDaemon(true);
    thread.start();
    awaitPort(serving);
  }

  private static void awaitPort(Future<Void> serving) throws Exception {
    while (!serving.isDone()) {
      try {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
        return;
      } catch (IOException notYet) {
        Thread.sleep(100);
      }
    }
    serving.get();
  }
}
