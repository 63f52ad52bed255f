package io.forager.compat.connector;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.forager.compat.Forager;
import io.forager.testing.Programs;
import io.forager.testing.SparkHome;
import io.forager.testing.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code sql --engine spark} on a standalone master with two workers, over tables in HDFS. */
@Timeout(600)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterTest {
  @TempDir static Path folder;
  private static MiniDFSCluster hdfs;
  private static SparkHome home;
  private static StandaloneCluster cluster;
  private static Forager server;
  private static final List<Process> COMMANDS = new ArrayList<>();

  @BeforeAll
  static void start() throws Exception {
    hdfs = new MiniDFSCluster.Builder(new Configuration(), folder.resolve("hdfs").toFile()).build();
    home = SparkHome.install(SparkHome.Release.SPARK_3, folder.resolve("spark"));
    cluster = new StandaloneCluster(home, folder, 2);
    server = Forager.serve(folder, "--warehouse=" + hdfs.getURI() + "/warehouse");
  }

  @AfterAll
  static void stop() {
    COMMANDS.forEach(Process::destroy);
    cluster.close();
    server.close();
    hdfs.close();
  }

  @Test
  @Order(1)
  void givesTheLocalEnginesAnswersToTpch() throws Exception {
    local(TpchText.load(folder.resolve("text")));
    String queries =
        IntStream.rangeClosed(1, 22).mapToObj(TpchQueries::text).collect(joining(";\n"));

    Path gate = Files.createDirectory(folder.resolve("straggler"));
    // It shares the application, whose start takes longer than it does.
    String straggling =
        "CREATE TABLE raced AS SELECT id, %s AS mark FROM range(0, 40000, 1, 4)"
            .formatted(Gate.at(gate, "passUnlessFirst", "id = 39000"));
    Process spark =
        onSpark(
            "tpch",
            queries + ";\n" + straggling,
            "speculation=true",
            "speculation.minTaskRuntime=3s",
            "speculation.efficiency.enabled=false");

    assertThat(spark.waitFor()).as(errors("tpch")).isZero();
    assertThat(Files.readAllLines(folder.resolve("tpch.out")))
        .hasSizeGreaterThan(500)
        .isEqualTo(local(queries));
    assertThat(errors("tpch")).contains("tasks done", "executor 0", "executor 1", "NODE_LOCAL");
  }

  @Test
  @Order(2)
  void keptEachRowOnceOfTheTaskThatWasSpeculated() throws Exception {
    assertThat(errors("tpch")).contains("as speculatable", "Killing attempt");
    assertThat(local("SELECT count(*), count(DISTINCT id) FROM raced")).endsWith("40000,40000");
  }

  @Test
  @Order(3)
  void keepsEachRowOnceWhenAWorkerIsKilledDuringAWrite() throws Exception {
    Path gate = Files.createDirectory(folder.resolve("gate"));
    local("CREATE TABLE counted (id BIGINT, mark STRING); INSERT INTO counted VALUES (-1, 'old')");
    String summary = "SELECT count(*), count(DISTINCT id), sum(id) FROM counted";

    // By then two tasks have finished, and each of the next two has begun a file.
    Process spark =
        onSpark(
            "kill",
            "INSERT OVERWRITE counted SELECT id, %s FROM range(0, 60000, 1, 6)"
                .formatted(Gate.at(gate, "pass", "id IN (29000, 39000)")));
    Programs.await(spark, folder.resolve("kill.err"), () -> Gate.holds(gate, 2));
    cluster.killWorker();
    assertThat(local(summary)).endsWith("1,1,-1");
    Files.createFile(gate.resolve("open"));

    assertThat(spark.waitFor()).as(errors("kill")).isZero();
    assertThat(errors("kill")).contains("Lost executor");
    assertThat(local(summary)).endsWith("60000,60000,1799970000");
    var table = new org.apache.hadoop.fs.Path("/warehouse/counted");
    List<String> files = new ArrayList<>();
    for (var all = hdfs.getFileSystem().listFiles(table, true); all.hasNext(); ) {
      files.add(all.next().getPath().toString());
    }
    assertThat(files).filteredOn(path -> !path.contains("replaced")).hasSize(6);
  }

  private static List<String> local(String script) throws Exception {
    return Forager.run(arguments(script).toArray(String[]::new)).lines().toList();
  }

  private static List<String> arguments(String script) {
    return List.of("sql", "--metastore=" + server.uri(), "--format=csv", "-e", script);
  }

  private static Process onSpark(String name, String script, String... settings)
      throws IOException {
    List<String> arguments = new ArrayList<>(arguments(script));
    arguments.addAll(List.of("--verbose", "--engine=spark", "--master=" + cluster.url()));
    Stream.concat(
            Stream.of(settings),
            Stream.of(
                "driver.host=127.0.0.1",
                "sql.shuffle.partitions=2",
                "sql.files.openCostInBytes=65536",
                "executor.extraClassPath=" + SparkHome.classPathOf(Gate.class),
                "driver.extraClassPath=" + SparkHome.classPathOf(Gate.class),
                "scheduler.minRegisteredResourcesRatio=1",
                "cores.max=2"))
        .forEach(setting -> arguments.add("--conf=spark." + setting));
    ProcessBuilder command = new ProcessBuilder(Forager.command(arguments.toArray(String[]::new)));
    command.environment().put("SPARK_HOME", home.folder().toString());
    Process started =
        command
            .redirectOutput(folder.resolve(name + ".out").toFile())
            .redirectError(folder.resolve(name + ".err").toFile())
            .start();
    COMMANDS.add(started);
    return started;
  }

  private static String errors(String name) throws IOException {
    return Files.readString(folder.resolve(name + ".err"));
  }
}
