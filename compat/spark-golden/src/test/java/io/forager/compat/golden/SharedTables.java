package io.forager.compat.golden;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The tables that Spark's suite makes before it runs any file. */
final class SharedTables {
  private static final String WISCONSIN =
      "unique1 INT, unique2 INT, two INT, four INT, ten INT, twenty INT, hundred INT, thousand INT,"
          + " twothousand INT, fivethous INT, tenthous INT, odd INT, even INT, stringu1 STRING,"
          + " stringu2 STRING, string4 STRING";

  private SharedTables() {}

  /** Unpacks their rows into {@code folder}, and returns the statements that define them. */
  static List<String> definitions(FileSystem jar, Path folder) throws IOException {
    List<String> statements = new ArrayList<>();
    statements.add(
        "CREATE VIEW testdata AS SELECT int(id) AS key, string(id) AS value FROM range(1, 101)");
    statements.add(table(jar, folder, "aggtest", "agg", "a INT, b FLOAT"));
    statements.add(table(jar, folder, "onek", "onek", WISCONSIN));
    statements.add(table(jar, folder, "tenk1", "tenk", WISCONSIN));
    return statements;
  }

  private static String table(FileSystem jar, Path folder, String name, String file, String columns)
      throws IOException {
    Path location = Files.createDirectories(folder.resolve(name));
    Files.copy(jar.getPath("/test-data/postgresql", file + ".data"), location.resolve("rows"));
    return "CREATE TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '%s'"
        .formatted(name, columns, location);
  }
}
