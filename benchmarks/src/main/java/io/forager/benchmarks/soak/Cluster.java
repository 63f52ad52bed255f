package io.forager.benchmarks.soak;

import io.forager.catalog.access.Principal;
import io.forager.scan.Warehouse;
import io.forager.testing.LocalPostgres;
import io.forager.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** {@code bin/forager serve} on PostgreSQL, with its warehouse on an HDFS that this JVM runs. */
final class Cluster implements AutoCloseable {
  /** A cache that is still filling would look like a leak. This one is full within minutes. */
  static final String SMALL_CACHE = "forager.scan.footer-cache=512k";

  private static final int DATA_NODES = 3;
  private static final Duration DOWN = Duration.ofSeconds(4);

  /** Longer than the retention, and than the 20 leases for which a staging folder is spared. */
  private static final Duration TIDYING = Duration.ofSeconds(150);

  private static final String WAREHOUSE = "/warehouse";

  private final Path folder;
  private final Path home;
  private final LocalPostgres database = new LocalPostgres();
  private final MiniDFSCluster hdfs;
  private final Addresses addresses;
  private final Thread stopAtExit = new Thread(this::killServer);
  private volatile Process server;
  private Duration cpuOfFormerServers = Duration.ZERO;

  Cluster(Path folder) throws IOException {
    this.folder = folder;
    home = Files.createDirectory(folder.resolve("home"));
    Files.createDirectory(serverScratch());
    hdfs =
        new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile())
            .numDataNodes(DATA_NODES)
            .build();
    Files.writeString(
        home.resolve("forager.properties"),
        """
        forager.db.url=%s
        forager.warehouse=%s
        forager.retention=20s
        forager.write.lease=5s
        %s
        """
            .formatted(database.createDatabase("soak"), hdfs.getURI() + WAREHOUSE, SMALL_CACHE));
    try (Warehouse warehouse = Warehouse.embedded(home)) {
      addresses =
          new Addresses(
              Programs.freePort(),
              Programs.freePort(),
              Programs.freePort(),
              warehouse
                  .catalog()
                  .principals()
                  .createToken(Principal.ADMIN, Duration.ofDays(30).toSeconds(), ""));
    }
    server = serve();
    Runtime.getRuntime().addShutdownHook(stopAtExit);
  }

  private Process serve() throws IOException {
    Path log = folder.resolve("server.log");
    Process started =
        Programs.start(
            log,
            List.of(
                "env",
                "FORAGER_JAVA_OPTS=-Xmx512m -Djava.io.tmpdir=" + serverScratch(),
                Path.of(System.getProperty("forager.checkout"), "bin", "forager").toString(),
                "serve",
                "--home=" + home,
                "--port=" + addresses.thrift(),
                "--sql-port=" + addresses.gateway(),
                "--http-port=" + addresses.http()));
    Programs.await(started, log, () -> new RestClient(addresses).isHealthy());
    return started;
  }

  Addresses addresses() {
    return addresses;
  }

  long serverPid() {
    return server.pid();
  }

  Path serverScratch() {
    return folder.resolve("server-tmp");
  }

  /** The processor time of the servers and of HDFS. */
  Duration cpu() {
    return cpuOfFormerServers
        .plus(Usage.cpu(server.toHandle()))
        .plus(Usage.cpu(ProcessHandle.current()));
  }

  void restart(Restart restart) throws IOException, InterruptedException {
    switch (restart) {
      case SERVER_KILLED, SERVER_STOPPED -> {
        cpuOfFormerServers = cpuOfFormerServers.plus(Usage.cpu(server.toHandle()));
        if (restart == Restart.SERVER_KILLED) {
          killServer();
        }
        Programs.stop(server);
        server = serve();
      }
      case DATABASE -> {
        database.stop();
        Thread.sleep(DOWN.toMillis());
        database.start();
      }
      case DATA_NODE -> {
        // A node comes back as the last, so each has its turn.
        MiniDFSCluster.DataNodeProperties node = hdfs.stopDataNode(0);
        Thread.sleep(DOWN.toMillis());
        hdfs.restartDataNode(node, true);
      }
    }
  }

  private void killServer() {
    server.destroyForcibly();
  }

  /** The staged and retained files that the idle server does not delete. */
  List<String> leftovers() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(TIDYING);
    while (true) {
      List<String> found = new ArrayList<>();
      findLeftovers(new org.apache.hadoop.fs.Path(WAREHOUSE), found);
      if (found.isEmpty() || Instant.now().isAfter(deadline)) {
        return found;
      }
      Thread.sleep(DOWN.toMillis());
    }
  }

  private void findLeftovers(org.apache.hadoop.fs.Path parent, List<String> found)
      throws IOException {
    // Unlike a listing, a pattern tolerates a folder that has just been deleted.
    for (FileStatus entry :
        hdfs.getFileSystem().globStatus(new org.apache.hadoop.fs.Path(parent, "*"))) {
      if (entry.getPath().getName().startsWith(".forager-staging")
          || parent.getName().startsWith(".forager-")) {
        found.add(entry.getPath().toString());
      } else if (entry.isDirectory()) {
        findLeftovers(entry.getPath(), found);
      }
    }
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(stopAtExit);
    try (database;
        hdfs) {
      Programs.stop(server);
    }
  }
}
