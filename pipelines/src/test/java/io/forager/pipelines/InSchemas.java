package io.forager.pipelines;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share a home, each in a schema of its own in the open catalog. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class InSchemas {
  TestHome home;
  TestHome.User admin;
  String schema;
  private int schemas;

  @BeforeAll
  void open(@TempDir Path folder) {
    home = new TestHome(folder);
    admin = home.admin;
  }

  @BeforeEach
  void useNewSchema() {
    schema = "hive.s" + ++schemas;
    admin.sql("CREATE SCHEMA " + schema + "; USE " + schema);
  }

  @AfterAll
  void close() {
    home.close();
  }

  String pipeline(String source) {
    return admin.create(schema, source);
  }

  /** A table's rows, in order. */
  List<String> rows(String table) {
    return admin.sql("SELECT * FROM " + table).stream().sorted().toList();
  }
}
