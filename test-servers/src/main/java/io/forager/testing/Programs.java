package io.forager.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs programs, with their output in a log file. */
public final class Programs {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private Programs() {}

  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Runs in the log's folder, and fails with the end of the log unless the program succeeds. */
  static void run(Path log, List<String> command) throws IOException {
    if (start(log, command).onExit().join().exitValue() != 0) {
      throw failure(command.get(0) + " failed", log);
    }
  }

  public static Process start(Path log, List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(requireNonNull(log.getParent()).toFile())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
        .start();
  }

  /** Waits until a server that was just started is ready. */
  public static void await(Process server, Path log, BooleanSupplier ready) throws IOException {
    long start = System.nanoTime();
    while (!ready.getAsBoolean()) {
      if (!server.isAlive() || System.nanoTime() - start > PATIENCE.toNanos()) {
        server.destroyForcibly();
        throw failure("The server did not start", log);
      }
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  /** Whether a metastore, Hive's or Forager's, answers fb303's {@code getStatus}. */
  public static boolean metastoreAnswers(int port) {
    String method = "getStatus";
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout((int) PATIENCE.toMillis());
      socket
          .getOutputStream()
          .write(
              ByteBuffer.allocate(13 + method.length())
                  .putInt(0x80010001)
                  .putInt(method.length())
                  .put(method.getBytes(UTF_8))
                  .array());
      return socket.getInputStream().read() >= 0;
    } catch (IOException notYet) {
      return false;
    }
  }

  public static void stop(Process server) {
    server.destroy();
    server.onExit().join();
  }

  public static void deleteTree(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }

  static IOException failure(String what, Path log) throws IOException {
    List<String> lines = Files.readAllLines(log, ISO_8859_1);
    return new IOException(
        what
            + ":\n"
            + String.join("\n", lines.subList(Math.max(0, lines.size() - 30), lines.size())));
  }
}
