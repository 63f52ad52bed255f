package io.forager.compat.connector;

import io.forager.testing.Programs;
import io.forager.testing.SparkHome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Spark's standalone master, and workers of one core each, as processes on the loopback address.
 */
final class StandaloneCluster implements AutoCloseable {
  private final SparkHome home;
  private final String url;
  private final Deque<Process> processes = new ArrayDeque<>();

  StandaloneCluster(SparkHome home, Path folder, int workers) throws IOException {
    this.home = home;
    int port = Programs.freePort();
    url = "spark://127.0.0.1:" + port;
    Path log = folder.resolve("master.log");
    start(log, "master.Master", "--host=127.0.0.1", "--port=" + port);
    Programs.await(processes.getLast(), log, () -> count(log, "elected leader") == 1);
    for (int i = 0; i < workers; i++) {
      Path work = folder.resolve("worker" + i);
      start(
          folder.resolve(work + ".log"),
          "worker.Worker",
          // Spark speculates only on another host.
          "--host=127.0.0." + (i + 1),
          "--cores=1",
          "--memory=1g",
          "--work-dir=" + work,
          url);
    }
    Programs.await(processes.getLast(), log, () -> count(log, "Registering worker") == workers);
  }

  private void start(Path log, String daemon, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(home.script("spark-class"), "org.apache.spark.deploy." + daemon));
    Stream.concat(Stream.of("--webui-port=0"), Stream.of(options))
        .forEach(option -> command.addAll(List.of(option.split("=", 2))));
    processes.add(Programs.start(log, command));
  }

  String url() {
    return url;
  }

  /** Sends SIGKILL to the newest worker and its executor. */
  void killWorker() {
    Process worker = processes.removeLast();
    List<ProcessHandle> executors = worker.descendants().toList();
    worker.destroyForcibly().onExit().join();
    executors.forEach(ProcessHandle::destroyForcibly);
  }

  /** How many lines of a log hold the text. */
  static long count(Path log, String text) {
    try (Stream<String> lines = Files.lines(log)) {
      return lines.filter(line -> line.contains(text)).count();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    while (!processes.isEmpty()) {
      killWorker();
    }
  }
}
