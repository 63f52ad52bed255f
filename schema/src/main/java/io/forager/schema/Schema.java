package io.forager.schema;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Inspects and migrates a database. Only {@link #upgrade} loads Flyway, which is slow to start. */
public final class Schema {
  /** The version of the last migration. */
  public static final int CURRENT_VERSION = 9;

  private static final String HISTORY = "forager_schema_history";

  private Schema() {}

  /** The version that a database holds; 0 if it holds nothing of Forager's. */
  public static int installedVersion(Connection connection) throws SQLException {
    if (!hasTable(connection, HISTORY)) {
      return 0;
    }
    int version = 0;
    try (Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT version FROM " + HISTORY + " WHERE success AND version IS NOT NULL")) {
      while (rows.next()) {
        version = Math.max(version, Integer.parseInt(rows.getString(1)));
      }
    }
    return version;
  }

  /** Whether the database is that of a stock Hive metastore. */
  public static boolean holdsHiveSchema(Connection connection) throws SQLException {
    return (hasTable(connection, "TBLS") && hasTable(connection, "SDS"))
        || (hasTable(connection, "tbls") && hasTable(connection, "sds"));
  }

  /** Applies the migrations that the database lacks, up to {@code version}. */
  public static void upgrade(DataSource database, Dialect dialect, int version) {
    Flyway.configure(Schema.class.getClassLoader())
        .dataSource(database)
        .locations("classpath:io/forager/schema")
        .table(HISTORY)
        .target(Integer.toString(version))
        .placeholders(dialect.placeholders())
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }

  private static boolean hasTable(Connection connection, String name) throws SQLException {
    try (ResultSet tables =
        connection
            .getMetaData()
            .getTables(connection.getCatalog(), connection.getSchema(), name, null)) {
      return tables.next();
    }
  }
}
