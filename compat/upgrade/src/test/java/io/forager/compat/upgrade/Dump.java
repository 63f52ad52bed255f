package io.forager.compat.upgrade;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;

/**
 * A stored home as text: {@code catalog.sql} has its database, and {@code files.tsv} the path, time
 * and base64 bytes of each file in HDFS.
 */
record Dump(Path folder) {
  /** Relative to the module's build folder, where tests run. */
  static final Path ALL = Path.of("../src/test/resources/saved");

  private static final List<String> HOME_FILES = List.of("keys/secrets.key", "token");
  private static final String FOLDER_MARK = "/";

  void save(Installation from) throws IOException, SQLException {
    Files.createDirectories(folder);
    try (Connection database = open(from)) {
      List<String> statements = new ArrayList<>();
      for (String definition :
          column(database, "SELECT sql FROM sqlite_schema WHERE sql NOT NULL")) {
        statements.add(definition + ";");
      }
      for (String table : tables(database)) {
        String values =
            column(database, "SELECT name FROM pragma_table_info('" + table + "')").stream()
                .map(name -> "quote(" + name + ")")
                .collect(Collectors.joining(" || ', ' || "));
        for (String row : column(database, "SELECT " + values + " FROM " + table)) {
          statements.add("INSERT INTO " + table + " VALUES (" + row + ");");
        }
      }
      Files.write(folder.resolve("catalog.sql"), statements);
    }
    List<String> entries = new ArrayList<>();
    list(from.files(), new org.apache.hadoop.fs.Path("/"), entries);
    Files.write(folder.resolve("files.tsv"), entries);
    copyHomeFiles(from.home(), folder);
  }

  void load(Installation into) throws IOException, SQLException {
    try (Connection database = open(into);
        Statement statement = database.createStatement()) {
      statement.executeUpdate(
          "BEGIN;" + Files.readString(folder.resolve("catalog.sql")) + "COMMIT");
      // No token outlives two years, and a dump must.
      statement.executeUpdate("UPDATE forager_access_tokens SET expires_millis = 4102444800000");
    }
    FileSystem files = into.files();
    for (String entry : Files.readAllLines(folder.resolve("files.tsv"))) {
      String[] fields = entry.split("\t", -1);
      org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(fields[0]);
      if (fields[0].endsWith(FOLDER_MARK)) {
        files.mkdirs(path);
        continue;
      }
      try (OutputStream content = files.create(path)) {
        content.write(Base64.getDecoder().decode(fields[2]));
      }
      files.setTimes(path, Long.parseLong(fields[1]), -1);
    }
    copyHomeFiles(folder, into.home());
  }

  static Connection open(Installation installation) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + installation.database());
  }

  static List<String> tables(Connection database) throws SQLException {
    return column(database, "SELECT name FROM sqlite_schema WHERE type = 'table'");
  }

  static String version(Connection database) throws SQLException {
    return column(database, "SELECT max(version + 0) FROM forager_schema_history").get(0);
  }

  static List<String> column(Connection database, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  private static void list(FileSystem files, org.apache.hadoop.fs.Path parent, List<String> entries)
      throws IOException {
    for (FileStatus entry : files.listStatus(parent)) {
      String path = entry.getPath().toUri().getPath();
      if (entry.isDirectory()) {
        entries.add(path + FOLDER_MARK);
        list(files, entry.getPath(), entries);
        continue;
      }
      try (InputStream content = files.open(entry.getPath())) {
        String bytes = Base64.getEncoder().encodeToString(content.readAllBytes());
        entries.add(path + "\t" + entry.getModificationTime() + "\t" + bytes);
      }
    }
  }

  private static void copyHomeFiles(Path from, Path to) throws IOException {
    for (String name : HOME_FILES) {
      Files.createDirectories(to.resolve(name).getParent());
      Files.copy(from.resolve(name), to.resolve(name));
    }
  }
}
