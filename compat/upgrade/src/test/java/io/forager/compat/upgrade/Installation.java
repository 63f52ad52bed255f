package io.forager.compat.upgrade;

import io.forager.compat.Forager;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;

/** A home, and an HDFS that is always called {@code hdfs://saved}, so that stored paths hold. */
final class Installation implements AutoCloseable {
  private final Path folder;
  private final MiniDFSCluster hdfs;

  Installation(Path folder) throws IOException {
    this.folder = folder;
    hdfs = new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile()).build();
    Files.createDirectories(database().getParent());
    Files.writeString(
        home().resolve("forager.properties"),
        """
        forager.warehouse=hdfs://saved/warehouse
        forager.retention=36500d
        forager.audit.retention=36500d
        dfs.nameservices=saved
        dfs.ha.namenodes.saved=only
        dfs.namenode.rpc-address.saved.only=127.0.0.1:%d
        dfs.client.failover.proxy.provider.saved=%s
        """
            .formatted(hdfs.getNameNodePort(), ConfiguredFailoverProxyProvider.class.getName()));
  }

  Path home() {
    return folder.resolve("home");
  }

  Path database() {
    return home().resolve("metastore/catalog.db");
  }

  FileSystem files() throws IOException {
    return hdfs.getFileSystem();
  }

  /** Runs a script in the home, and gives what it prints. */
  String run(Path script) throws IOException, InterruptedException {
    return Forager.script(
        home(), Map.of("FORAGER_HOME", home().toString(), "TZ", "UTC"), Files.readString(script));
  }

  @Override
  public void close() {
    hdfs.close();
  }
}
