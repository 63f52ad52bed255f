package io.forager.compat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@code bin/forager serve} process, on free ports of the loopback address. */
public final class Forager implements AutoCloseable {
  private static final Pattern READY =
      Pattern.compile("listens on (thrift://\\S+) and (jdbc:\\S+)?.*\n");

  private final Process process;
  private final String uri;

  private final String gatewayUrl;

  private Forager(Process process, String uri, String gatewayUrl) {
    this.gatewayUrl = gatewayUrl;
    this.process = process;
    this.uri = uri;
  }

  /** Returns once the server answers. Its home and its output are kept in {@code folder}. */
  public static Forager serve(Path folder, String... options)
      throws IOException, InterruptedException {
    return serve(folder, Map.of(), options);
  }

  /** The same, with more environment variables. */
  public static Forager serve(Path folder, Map<String, String> environment, String... options)
      throws IOException, InterruptedException {
    Path output = Files.createDirectories(folder).resolve("serve.out");
    List<String> command =
        command("serve", "--home=" + folder.resolve("home"), "--port=0", "--http-port=0");
    command.add("--sql-port=0");
    command.addAll(List.of(options));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    while (process.isAlive()) {
      Matcher ready = READY.matcher(Files.readString(output));
      if (ready.find()) {
        return new Forager(process, ready.group(1), ready.group(2));
      }
      Thread.sleep(20);
    }
    throw new IOException("The server did not start: " + Files.readString(output));
  }

  /** Runs a command to its end, and returns its standard output. It must succeed. */
  public static String run(String... arguments) throws IOException, InterruptedException {
    return run(Map.of(), arguments);
  }

  /** The same, with more environment variables. */
  public static String run(Map<String, String> environment, String... arguments)
      throws IOException, InterruptedException {
    return finish(new ProcessBuilder(command(arguments)), environment);
  }

  /** Runs a bash script in a folder, with {@code forager} on its path. Every step must succeed. */
  public static String script(Path folder, Map<String, String> environment, String script)
      throws IOException, InterruptedException {
    ProcessBuilder bash = new ProcessBuilder("bash", "-euo", "pipefail", "-c", script);
    Path launchers = Path.of(command().get(0)).getParent();
    bash.environment().merge("PATH", launchers + ":", (path, first) -> first + path);
    return finish(bash.directory(folder.toFile()), environment);
  }

  private static String finish(ProcessBuilder builder, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path errors = Files.createTempFile("forager", ".err");
    try {
      builder.environment().putAll(environment);
      Process process = builder.redirectError(errors.toFile()).start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(builder.command() + " failed: " + output + Files.readString(errors));
      }
      return output;
    } finally {
      Files.delete(errors);
    }
  }

  /** As {@code thrift://HOST:PORT}. */
  public String uri() {
    return uri;
  }

  /** As {@code jdbc:hive2://HOST:PORT}. */
  public String gatewayUrl() {
    return gatewayUrl;
  }

  /** The rows that Forager's own engine finds through this server, as CSV with no heading. */
  public List<String> query(String sql) throws IOException, InterruptedException {
    return run("sql", "--metastore", uri, "--format=csv", "-e", sql).lines().skip(1).toList();
  }

  /** Sends SIGKILL, which gives the server no time for anything. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }

  /** For a caller that starts the command itself. */
  public static List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(System.getProperty("forager.launcher")));
    command.addAll(List.of(arguments));
    return command;
  }
}
