package io.forager.sql.internal.remote;

import io.forager.catalog.DataType;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB, through MariaDB's JDBC driver. */
final class MySql implements Vendor {
  private static final int PORT = 3306;
  private static final int UNSIGNED_LONG_DIGITS = 20;

  @Override
  public Connection connect(Map<String, String> options, @Nullable String database)
      throws SQLException {
    Properties properties = Vendor.credentials(options);
    if (database != null) {
      properties.setProperty("database", database);
    }
    if (options.containsKey("sslrootcert")) {
      properties.setProperty("serverSslCert", options.get("sslrootcert"));
    }
    properties.setProperty("connectTimeout", Integer.toString(CONNECT_SECONDS * 1000));
    // Otherwise the server may ask for any file of this host.
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("tinyInt1isBit", "false");
    properties.setProperty("yearIsDateType", "false");
    // The server gives up on a reader that pauses, as one that pages through a result does.
    properties.setProperty("initSql", "SET time_zone = '+00:00', net_write_timeout = 3600");
    String url = "jdbc:mariadb://" + Vendor.address(options, PORT) + "/";
    properties.setProperty(
        "sslMode", options.getOrDefault("sslmode", "require").replace("require", "trust"));
    try {
      return DriverManager.getConnection(url, properties);
    } catch (SQLException e) {
      // The driver has no mode that takes TLS where it is offered.
      if (options.containsKey("sslmode")
          || !String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
        throw e;
      }
      properties.setProperty("sslMode", "disable");
      return DriverManager.getConnection(url, properties);
    }
  }

  @Override
  public RemoteColumn column(ResultSetMetaData columns, int position) throws SQLException {
    String name = columns.getColumnLabel(position);
    String type = columns.getColumnTypeName(position).toUpperCase(Locale.ROOT);
    int precision = columns.getPrecision(position);
    return switch (type) {
      case "TINYINT" -> RemoteColumn.exact(name, DataType.TINYINT);
      case "TINYINT UNSIGNED", "SMALLINT" -> RemoteColumn.exact(name, DataType.SMALLINT);
      case "SMALLINT UNSIGNED", "MEDIUMINT", "MEDIUMINT UNSIGNED", "INT", "INTEGER" ->
          RemoteColumn.exact(name, DataType.INT);
      case "INT UNSIGNED", "INTEGER UNSIGNED", "BIGINT" ->
          RemoteColumn.exact(name, DataType.BIGINT);
      case "BIGINT UNSIGNED" -> RemoteColumn.decimal(name, UNSIGNED_LONG_DIGITS, 0);
      case "DECIMAL", "DECIMAL UNSIGNED" ->
          RemoteColumn.decimal(name, precision, columns.getScale(position));
      case "FLOAT", "FLOAT UNSIGNED" -> RemoteColumn.converted(name, DataType.FLOAT);
      case "DOUBLE", "DOUBLE UNSIGNED" -> RemoteColumn.converted(name, DataType.DOUBLE);
      case "BIT" ->
          RemoteColumn.converted(name, precision == 1 ? DataType.BOOLEAN : DataType.BINARY);
      case "YEAR" -> RemoteColumn.converted(name, DataType.SMALLINT);
      case "DATE" -> RemoteColumn.exact(name, DataType.DATE);
      case "DATETIME" -> RemoteColumn.exact(name, DataType.TIMESTAMP);
      case "TIMESTAMP" ->
          RemoteColumn.instant(
              name,
              (rows, at) -> {
                LocalDateTime utc = rows.getObject(at, LocalDateTime.class);
                return utc == null ? null : utc.atOffset(ZoneOffset.UTC);
              });
      case "VARCHAR", "TINYTEXT", "TEXT", "MEDIUMTEXT", "LONGTEXT" ->
          RemoteColumn.exact(name, DataType.STRING);
      default ->
          RemoteColumn.converted(
              name,
              Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB)
                      .contains(columns.getColumnType(position))
                  ? DataType.BINARY
                  : DataType.STRING);
    };
  }

  @Override
  public String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  public String tables() {
    return """
        SELECT * FROM (
          SELECT schema_name AS s, NULL AS t FROM information_schema.schemata
          UNION ALL SELECT table_schema, table_name FROM information_schema.tables) known
        WHERE s NOT IN ('information_schema', 'mysql', 'performance_schema', 'sys')
          AND (DATABASE() IS NULL OR BINARY s = DATABASE())""";
  }
}
