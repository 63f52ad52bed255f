package io.forager.app;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Secrets from a terminal, and the life of the key that encrypts them. */
class SecretCommandTest {
  private static final String VALUE = "correct-horse-battery";

  @TempDir private Path folder;

  @BeforeEach
  void putASecret() {
    ok("a", "secret", "create-scope", "etl");
    assertThat(
            Run.withInput(
                    (VALUE + "\r\n").getBytes(UTF_8),
                    "secret",
                    "put",
                    "etl",
                    "salt",
                    "--home",
                    path("a"))
                .status())
        .isZero();
  }

  @Test
  void managesScopesValuesAndPermissions() throws IOException {
    Files.writeString(folder.resolve("pem"), "line\n");
    ok("a", "secret", "put", "etl", "pem", "--file", path("pem"));
    assertThat(ok("a", "secret", "get", "etl", "pem").output()).isEqualTo("line\n");
    ok("a", "secret", "delete", "etl", "pem");
    assertThat(ok("a", "secret", "list", "etl").output())
        .contains("salt")
        .doesNotContain("pem", VALUE);
    assertThat(run("a", "secret", "put", "etl", "blank").errors()).contains("empty");
    assertThat(
            ok("a", "sql", "--format", "jsonl", "-e", "SELECT secret('etl', 'salt') AS s").output())
        .isEqualTo("{\"s\":\"[REDACTED]\"}\n");
    assertThat(run("a", "sql", "--verbose", "-e", "SELECT int(secret('etl', 'salt'))").errors())
        .contains("[REDACTED]")
        .doesNotContain(VALUE);

    ok("a", "sql", "-e", "CREATE USER bob");
    assertThat(run("a", "secret", "get", "etl", "salt", "--as", "bob").errors())
        .contains("PERMISSION_DENIED");
    assertThat(run("a", "secret", "rotate-key", "--as", "bob").errors())
        .contains("PERMISSION_DENIED");
    ok("a", "secret", "put-acl", "etl", "bob", "read");
    assertThat(ok("a", "secret", "get", "etl", "salt", "--as", "bob").output()).isEqualTo(VALUE);
    assertThat(ok("a", "secret", "list-scopes", "--as", "bob", "--format", "csv").output())
        .contains("etl,READ");
    ok("a", "secret", "delete-acl", "etl", "bob");
    assertThat(ok("a", "secret", "list-acls", "etl").output())
        .contains("admin", "MANAGE")
        .doesNotContain("bob");
    ok("a", "secret", "delete-scope", "etl");
    assertThat(run("a", "secret", "get", "etl", "salt").errors()).contains("does not exist");
  }

  @Test
  void aBackupIsUselessWithoutTheKeyWhichOutlivesARotation() throws IOException {
    ok(
        "a",
        "sql",
        "-e",
        "CREATE CONNECTION c TYPE mysql OPTIONS (host '127.0.0.1', user 'u', password '"
            + VALUE
            + "')");
    assertThat(ok("a", "backup", path("backup")).errors()).contains("backup-key");
    Path keys = folder.resolve("a/keys/secrets.key");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keys)))
        .isEqualTo("rw-------");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("backup")))) {
      assertThat(new String(in.readAllBytes(), ISO_8859_1))
          .doesNotContain(VALUE, Files.readAllLines(keys).get(2));
    }
    assertThat(run("a", "sql", "-e", "SELECT * FROM csv.`" + keys + "`").errors())
        .contains("PERMISSION_DENIED");
    assertThat(ok("a", "secret", "rotate-key").output()).contains("(2)");
    ok("a", "secret", "backup-key", path("keys"));

    assertThat(ok("b", "restore", path("backup")).errors()).contains("restore-key");
    assertThat(run("b", "sql", "-e", "SELECT try_secret('etl', 'salt')").errors())
        .contains("restore-key");
    ok("b", "secret", "restore-key", path("keys"));
    assertThat(ok("b", "secret", "get", "etl", "salt").output()).isEqualTo(VALUE);

    // The old key is no longer needed. An editor may save the file in its own way.
    Files.writeString(keys, "\uFEFF" + Files.readAllLines(keys).get(4) + " \r\n");
    assertThat(ok("a", "secret", "get", "etl", "salt").output()).isEqualTo(VALUE);
    Files.writeString(keys, "# notes\n" + VALUE);
    assertThat(run("a", "secret", "rotate-key").errors()).contains("Line 2").doesNotContain(VALUE);
  }

  @Test
  void serversOfOneDatabaseNeedTheSameKeys() throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("b")).resolve("forager.properties"),
        "forager.db.url=" + database() + "\nforager.secrets.key.file=" + path("outside.key"));
    assertThat(run("b", "secret", "put", "etl", "more", "--string-value", "x").errors())
        .contains("restore-key");
    assertThat(folder.resolve("outside.key")).doesNotExist();

    String next = ok("a", "secret", "rotate-key", "--prepare").output().strip();
    ok("b", "secret", "restore-key", path("a/keys/secrets.key"));
    ok("b", "secret", "put", "etl", "more", "--string-value", "x");
    assertThat(run("a", "secret", "rotate-key", "--to", "0123").errors()).contains("no key 0123");
    ok("a", "secret", "rotate-key", "--to", next);
    assertThat(ok("a", "secret", "get", "etl", "more").output()).isEqualTo("x");
    assertThat(ok("b", "secret", "get", "etl", "salt").output()).isEqualTo(VALUE);
  }

  @Test
  void aValueMovedWithinTheDatabaseIsRefused() throws SQLException {
    try (Connection connection = DriverManager.getConnection(database());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate("UPDATE forager_secrets SET folded_name = 'other'");
    }
    assertThat(run("a", "secret", "get", "etl", "other").errors()).contains("altered");
  }

  private String database() {
    return "jdbc:sqlite:" + path("a/metastore/catalog.db");
  }

  private String path(String name) {
    return folder.resolve(name).toString();
  }

  private Run run(String home, String... arguments) {
    return Run.of(
        Stream.concat(Stream.of(arguments), Stream.of("--home", path(home)))
            .toArray(String[]::new));
  }

  private Run ok(String home, String... arguments) {
    Run run = run(home, arguments);
    assertThat(run.status()).as(run.errors()).isZero();
    return run;
  }
}
