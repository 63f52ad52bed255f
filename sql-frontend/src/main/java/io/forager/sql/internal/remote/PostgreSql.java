package io.forager.sql.internal.remote;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PostgreSQL, through its own JDBC driver. */
final class PostgreSql implements Vendor {
  private static final int PORT = 5432;

  @Override
  public Connection connect(Map<String, String> options, @Nullable String database)
      throws SQLException {
    if (database == null) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT, "PostgreSQL needs a database, as in database => 'sales'");
    }
    Properties properties = Vendor.credentials(options);
    for (String option : List.of("sslmode", "sslrootcert")) {
      if (options.containsKey(option)) {
        properties.setProperty(option, options.get(option));
      }
    }
    properties.setProperty("ApplicationName", "Forager");
    properties.setProperty("loginTimeout", Integer.toString(CONNECT_SECONDS));
    properties.setProperty("tcpKeepAlive", "true");
    return DriverManager.getConnection(
        "jdbc:postgresql://"
            + Vendor.address(options, PORT)
            + "/"
            + URLEncoder.encode(database, StandardCharsets.UTF_8),
        properties);
  }

  @Override
  public RemoteColumn column(ResultSetMetaData columns, int position) throws SQLException {
    String name = columns.getColumnLabel(position);
    String type = columns.getColumnTypeName(position);
    boolean isArray = columns.getColumnType(position) == Types.ARRAY;
    RemoteColumn scalar =
        scalar(
            name,
            isArray ? type.substring(1) : type,
            columns.getPrecision(position),
            columns.getScale(position));
    return isArray ? scalar.inArrays() : scalar;
  }

  private static RemoteColumn scalar(String name, String type, int precision, int scale) {
    return switch (type) {
      case "bool" -> RemoteColumn.exact(name, DataType.BOOLEAN);
      case "int2", "smallserial" -> RemoteColumn.exact(name, DataType.SMALLINT);
      case "int4", "serial" -> RemoteColumn.exact(name, DataType.INT);
      case "int8", "bigserial" -> RemoteColumn.exact(name, DataType.BIGINT);
      case "float4" -> RemoteColumn.converted(name, DataType.FLOAT);
      case "float8" -> RemoteColumn.converted(name, DataType.DOUBLE);
      case "numeric" -> RemoteColumn.decimal(name, precision, scale);
      case "text", "varchar" -> RemoteColumn.exact(name, DataType.STRING);
      case "bytea" -> RemoteColumn.converted(name, DataType.BINARY);
      case "date" -> RemoteColumn.exact(name, DataType.DATE);
      case "timestamp" -> RemoteColumn.exact(name, DataType.TIMESTAMP);
      case "timestamptz" ->
          RemoteColumn.instant(name, (rows, at) -> rows.getObject(at, OffsetDateTime.class));
      default -> RemoteColumn.converted(name, DataType.STRING);
    };
  }

  @Override
  public String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  @Override
  public String tables() {
    return """
        SELECT n.nspname AS s, c.relname AS t FROM pg_catalog.pg_namespace n
        LEFT JOIN pg_catalog.pg_class c ON c.relnamespace = n.oid AND c.relkind IN ('r', 'p', 'v', 'm', 'f')
        WHERE n.nspname <> 'information_schema' AND n.nspname !~ '^pg_'""";
  }

  /**
   * A second statement could end the read-only transaction. A semicolon passes only in a string of
   * a text whose quoting leaves no doubt.
   */
  @Override
  public void checkOneStatement(String sql) {
    boolean isPlain = Stream.of("\\", "$", "\"", "--", "/*").noneMatch(sql::contains);
    if ((isPlain ? sql.replaceAll("'[^']*'", "") : sql).contains(";")) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "A remote query is one statement. For a semicolon in a string, write chr(59)");
    }
  }
}
