package io.forager.compat.manual;

import io.forager.compat.Forager;
import io.forager.testing.LocalPostgres;
import io.forager.testing.Programs;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Follows a page in a folder of its own, with local paths and ports for those in the text. */
final class Reader implements AutoCloseable {
  /** Relative to the module's build folder, where tests run. */
  private static final Path RESOURCES = Path.of("../src/test/resources");

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> standIns = new LinkedHashMap<>();

  Reader(Path checkout, Path folder, LocalPostgres postgres) throws IOException {
    this.folder = folder;
    Files.createSymbolicLink(folder.resolve("bin"), checkout.resolve("bin"));
    Path home = Files.createDirectory(folder.resolve("home"));
    int thrift = Programs.freePort();
    int http = Programs.freePort();
    Files.writeString(
        home.resolve("forager.properties"),
        "forager.port=%d\nforager.http.port=%d\nforager.gateway.port=off\n"
            .formatted(thrift, http));
    String database = postgres.createDatabase("page" + thrift);
    URI address = URI.create(database.substring("jdbc:".length()));
    environment.put("FORAGER_HOME", home.toString());
    environment.put("DATABASE", address.toString());
    standIns.put("metastore:9083", "127.0.0.1:" + thrift);
    standIns.put("127.0.0.1:9084", "127.0.0.1:" + http);
    standIns.put("jdbc:postgresql://db.example.com/forager?user=forager", database);
    standIns.put("'db.example.com', port 5432", "'127.0.0.1', port " + address.getPort());
    standIns.put("hdfs://", "");
    for (String root : new String[] {"/data/", "/tmp/try", "/safe/", "/new/"}) {
      standIns.put(root, folder + root);
    }
    standIns.put("'/landing", "'" + folder + "/landing");
    standIns.put("`/landing", "`" + folder + "/landing");
  }

  /** Makes what the page takes for granted, by the script of its name. */
  void prepareFor(Path page) throws IOException, InterruptedException {
    Path script = RESOURCES.resolve(page.getFileName().toString().replace(".md", ".sh"));
    if (Files.exists(script)) {
      shell(Files.readString(RESOURCES.resolve("common.sh")) + Files.readString(script));
    }
  }

  void follow(Example example) throws IOException, InterruptedException {
    String text = example.text();
    for (Map.Entry<String, String> standIn : standIns.entrySet()) {
      text = text.replace(standIn.getKey(), standIn.getValue());
    }
    switch (example.language()) {
      case "sh" -> shell(text);
      case "sql" -> sql(text);
      default -> java(text);
    }
  }

  /** A block that starts with a file's name is that file, which a later block uses. */
  private void sql(String text) throws IOException, InterruptedException {
    String title = text.lines().findFirst().orElseThrow();
    if (title.matches("-- \\w+\\.sql")) {
      Files.writeString(folder.resolve(title.substring("-- ".length())), text);
    } else {
      Files.writeString(folder.resolve("example.sql"), text);
      shell("forager sql -f example.sql");
    }
  }

  private void java(String text) throws IOException, InterruptedException {
    String program =
        Files.readString(RESOURCES.resolve("Program.java.txt"))
            .replace("// The example", text.replaceAll("(?m)^import .*", ""));
    Files.writeString(folder.resolve("Program.java"), program);
    shell("java -XX:TieredStopAtLevel=1 -cp \"$(forager classpath)\" Program.java");
  }

  private void shell(String script) throws IOException, InterruptedException {
    Forager.script(folder, environment, "exec </dev/null\n" + script);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    shell("[[ ! -e home/server.properties ]] || forager stop");
  }
}
