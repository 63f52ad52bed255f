package io.forager.app.gateway;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.jdbc.internal.SessionMetaData;
import io.forager.shaded.hiveserver.TGetInfoType;
import io.forager.shaded.hiveserver.TGetInfoValue;
import io.forager.sql.Result;
import io.forager.sql.Session;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The protocol's catalog calls, answered by the JDBC driver's listings. */
final class Listings {
  /** One of DatabaseMetaData's methods. */
  interface Listing {
    ResultSet of(DatabaseMetaData catalog) throws SQLException;
  }

  private Listings() {}

  static Result read(Session session, Listing listing) {
    try (ResultSet results = listing.of(SessionMetaData.of(session))) {
      ResultSetMetaData shape = results.getMetaData();
      List<Field> columns = new ArrayList<>();
      for (int column = 1; column <= shape.getColumnCount(); column++) {
        columns.add(
            new Field(
                shape.getColumnLabel(column), DataType.parse(shape.getColumnTypeName(column))));
      }
      List<List<@Nullable Object>> rows = new ArrayList<>();
      while (results.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= columns.size(); column++) {
          row.add(results.getObject(column));
        }
        rows.add(row);
      }
      return new ListedResult(columns, rows);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Hive's catalog is called "", and its clients send that or nothing when they mean any name. */
  static @Nullable String name(@Nullable String given) {
    return given == null || given.isEmpty() ? null : given;
  }

  /** Hive also reads {@code *} and {@code .*} as any text, and impyla relies on it. */
  static @Nullable String pattern(@Nullable String given) {
    String name = name(given);
    return name == null ? null : name.replace(".*", "%").replace('*', '%');
  }

  /** Clients ask by JDBC's names or by the metastore's. */
  static String @Nullable [] tableTypes(@Nullable List<String> given) {
    if (given == null || given.isEmpty()) {
      return null;
    }
    return given.stream()
        .map(
            type ->
                switch (type.toUpperCase(Locale.ROOT)) {
                  case "MANAGED_TABLE", "EXTERNAL_TABLE" -> "TABLE";
                  case "VIRTUAL_VIEW" -> "VIEW";
                  default -> type.replace('_', ' ');
                })
        .toArray(String[]::new);
  }

  static TGetInfoValue info(ClientSession session, TGetInfoType type) {
    try {
      DatabaseMetaData facts = SessionMetaData.of(session.sql());
      return switch (type) {
        case CLI_SERVER_NAME, CLI_DBMS_NAME ->
            TGetInfoValue.stringValue(facts.getDatabaseProductName());
        // Drivers choose features by this, so it is the release whose protocol the gateway speaks.
        case CLI_DBMS_VER -> TGetInfoValue.stringValue("4.1.0");
        case CLI_USER_NAME -> TGetInfoValue.stringValue(session.user().name());
        case CLI_ODBC_KEYWORDS -> TGetInfoValue.stringValue(facts.getSQLKeywords());
        case CLI_IDENTIFIER_QUOTE_CHAR ->
            TGetInfoValue.stringValue(facts.getIdentifierQuoteString());
        case CLI_SEARCH_PATTERN_ESCAPE -> TGetInfoValue.stringValue(facts.getSearchStringEscape());
        case CLI_MAX_CATALOG_NAME_LEN -> TGetInfoValue.lenValue(facts.getMaxCatalogNameLength());
        case CLI_MAX_SCHEMA_NAME_LEN -> TGetInfoValue.lenValue(facts.getMaxSchemaNameLength());
        case CLI_MAX_TABLE_NAME_LEN -> TGetInfoValue.lenValue(facts.getMaxTableNameLength());
        case CLI_MAX_COLUMN_NAME_LEN -> TGetInfoValue.lenValue(facts.getMaxColumnNameLength());
        default ->
            throw new ForagerException(
                ErrorCode.UNSUPPORTED, "The gateway does not report " + type);
      };
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static ForagerException failure(SQLException e) {
    return e.getCause() instanceof ForagerException known
        ? known
        : new ForagerException(ErrorCode.INVALID_ARGUMENT, String.valueOf(e.getMessage()), e);
  }
}
