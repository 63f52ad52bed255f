package io.forager.scan.internal.commit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.server.namenode.EditLogFileOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HdfsFaultTest extends FaultContract {
  private static MiniDFSCluster cluster;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    EditLogFileOutputStream.setShouldSkipFsyncForTesting(true);
    Configuration configuration = new Configuration();
    // Otherwise closing a file may wait for the DataNode's report, in steps of 400 ms.
    configuration.setInt("dfs.namenode.file.close.num-committed-allowed", 1);
    cluster = new MiniDFSCluster.Builder(configuration, folder.toFile()).build();
  }

  @AfterAll
  static void stop() {
    cluster.shutdown();
  }

  @Override
  String root(Path folder) {
    return "hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/" + folder.getFileName();
  }

  /** An overwrite has every kind of step. The others take long, so they run on request. */
  static List<Statement> statements() {
    return Boolean.getBoolean("faults.all")
        ? List.of(Statement.values())
        : List.of(Statement.OVERWRITE);
  }

  @ParameterizedTest
  @MethodSource("statements")
  void everyReadIsTheOldTableOrTheNew(Statement statement, @TempDir Path folder) throws Exception {
    killAtEachStep(statement, folder);
  }
}
