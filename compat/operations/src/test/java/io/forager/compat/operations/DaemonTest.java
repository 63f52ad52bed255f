package io.forager.compat.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.forager.compat.Forager;
import io.forager.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DaemonTest {
  @TempDir private Path folder;

  @AfterEach
  void stop() throws Exception {
    run("stop");
  }

  @Test
  void startsAnswersAndStops() throws Exception {
    int httpPort = Programs.freePort();
    assertThatThrownBy(() -> run("status")).hasMessageContaining("No server runs");
    assertThat(run("start", "--port=0", "--http-port=" + httpPort)).contains("runs at thrift://");
    assertThat(run("start")).contains("already runs");
    assertThat(run("status")).contains("runs at thrift://127.0.0.1:");
    run("sql", "-e", "CREATE DATABASE through_the_server");

    assertThat(get(httpPort, "/health")).isEqualTo("200 {\"status\":\"UP\"}\n");
    assertThat(get(httpPort, "/metrics"))
        .containsPattern("forager_thrift_call_seconds_count\\{method=\"create_database\\w*\"} 1\n");
    assertThat(get(httpPort, "/other")).startsWith("404");

    assertThat(run("stop")).contains("stopped");
    assertThatThrownBy(() -> get(httpPort, "/health")).isInstanceOf(IOException.class);
    assertThat(home().resolve("logs/server.0.log")).content().contains("listens on", "Stopped");
    assertThat(run("sql", "-e", "SHOW DATABASES")).contains("through_the_server");
  }

  @Test
  void startsAgainAfterACrash() throws Exception {
    try (Forager crashed = Forager.serve(folder)) {
      crashed.kill();
    }
    assertThatThrownBy(() -> run("status")).hasMessageContaining("No server runs");
    assertThat(run("start", "--port=0", "--http-port=0")).startsWith("Forager runs");
  }

  @Test
  void runsUpdatesAndKeepsTheirSchedules() throws Exception {
    run("start", "--port=0", "--http-port=0");
    run(
        "sql",
        "-e",
        """
        CREATE TABLE t AS SELECT 1 AS n;
        CREATE STREAMING TABLE s SCHEDULE EVERY 1 SECOND AS SELECT * FROM STREAM t;
        INSERT INTO t VALUES (41)""");
    long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos();
    while (!run("sql", "-e", "SELECT sum(n) FROM s").contains(" 42 ")) {
      assertThat(System.nanoTime() - deadline).as("the time waited").isNegative();
    }
  }

  @Test
  void saysWhyItCannotStart() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> run("start", "--port=" + taken.getLocalPort(), "--http-port=0"))
          .hasMessageContaining("Cannot listen on 127.0.0.1:" + taken.getLocalPort());
    }
  }

  @Test
  void backsUpTheDatabaseThatTheServerWasGiven() throws Exception {
    String backup = folder.resolve("catalog.backup").toString();
    run("start", "--port=0", "--http-port=0", "--db-url=jdbc:sqlite:" + folder.resolve("other.db"));
    run("sql", "-e", "CREATE TABLE saved (a INT)");
    assertThat(run("backup", backup)).contains("other.db", "tables: 1");
    assertThatThrownBy(() -> run("restore", backup, "--replace")).hasMessageContaining("in use");
    run("stop");
    run("restore", backup);
    assertThat(run("sql", "-e", "SHOW TABLES")).contains("saved");
  }

  @Test
  void theLauncherWorksThroughALinkAndGivesAClassPath() throws Exception {
    Path link = folder.resolve("link");
    Files.createSymbolicLink(link, Path.of(System.getProperty("forager.launcher")));
    Files.writeString(
        folder.resolve("Count.java"),
        """
        class Count {
          public static void main(String[] unused) throws Exception {
            try (var forager = java.sql.DriverManager.getConnection("jdbc:forager:embedded:home")) {
              var rows = forager.createStatement().executeQuery("SELECT 6 * 7");
              System.out.print(rows.next() ? rows.getInt(1) : 0);
            }
          }
        }""");
    String java = Programs.java();
    Process program =
        new ProcessBuilder(
                "sh",
                "-c",
                "\"$0\" --enable-native-access=ALL-UNNAMED -cp \"$(./link classpath)\" Count.java",
                java)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    assertThat(program.getInputStream()).hasContent("42");
    assertThat(program.waitFor()).isZero();
  }

  private Path home() {
    return folder.resolve("home");
  }

  private String run(String... arguments) throws Exception {
    return Forager.run(
        Stream.concat(Stream.of("--home=" + home()), Stream.of(arguments)).toArray(String[]::new));
  }

  private static String get(int port, String path) throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path)).build();
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    return response.statusCode() + " " + response.body();
  }
}
