package io.forager.benchmarks.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.testing.Programs;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs {@link Client} in a JVM of its own, so that what it uses can be told from what HDFS does.
 */
final class ClientProcess implements AutoCloseable {
  private static final Duration LAST_CHECKS = Duration.ofMinutes(5);

  private final Path scratch;
  private final Process process;
  private final PrintStream orders;

  ClientProcess(Path folder, Addresses addresses) throws IOException {
    scratch = Files.createDirectory(folder.resolve("client-tmp"));
    List<String> command =
        new ArrayList<>(
            List.of(
                Programs.java(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Client.class.getName()));
    command.addAll(addresses.arguments());
    process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.INHERIT)
            .redirectError(folder.resolve("client.log").toFile())
            .start();
    orders = new PrintStream(process.getOutputStream(), true, UTF_8);
  }

  long pid() {
    return process.pid();
  }

  Path scratch() {
    return scratch;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  Duration cpu() {
    return Usage.cpu(process.toHandle());
  }

  void tell(String line) {
    orders.println(line);
  }

  /** Ends the load, and says whether the client's checks have passed. */
  boolean finish() throws InterruptedException {
    orders.close();
    return process.waitFor(LAST_CHECKS.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
