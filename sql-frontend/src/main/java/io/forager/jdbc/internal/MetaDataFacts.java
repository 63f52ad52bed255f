package io.forager.jdbc.internal;

import static java.util.Map.entry;

import io.forager.sql.Session;
import io.forager.sql.SqlText;
import io.forager.sql.internal.Version;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Answers the 150 or so methods of DatabaseMetaData that give a constant, from tables. A feature
 * that is not listed is absent, and a limit that is not listed is 0, which means none. The other
 * methods are in {@link CatalogListings}.
 */
record MetaDataFacts(Session session, @Nullable ForagerConnection connection, @Nullable String url)
    implements InvocationHandler {
  private static final Set<String> FEATURES =
      Set.of(
          """
          allTablesAreSelectable isCatalogAtStart nullPlusNonNullIsNull nullsAreSortedLow
          storesLowerCaseIdentifiers storesLowerCaseQuotedIdentifiers supportsANSI92EntryLevelSQL
          supportsAlterTableWithAddColumn supportsBatchUpdates supportsCatalogsInDataManipulation
          supportsCatalogsInTableDefinitions supportsColumnAliasing supportsCorrelatedSubqueries
          supportsExpressionsInOrderBy supportsFullOuterJoins supportsGroupBy
          supportsGroupByBeyondSelect supportsGroupByUnrelated supportsLikeEscapeClause
          supportsLimitedOuterJoins supportsMinimumSQLGrammar supportsOpenCursorsAcrossCommit
          supportsOpenCursorsAcrossRollback supportsOpenStatementsAcrossCommit
          supportsOpenStatementsAcrossRollback supportsOrderByUnrelated supportsOuterJoins
          supportsSchemasInDataManipulation supportsSchemasInTableDefinitions
          supportsSubqueriesInComparisons supportsSubqueriesInExists supportsSubqueriesInIns
          supportsTableCorrelationNames supportsUnion supportsUnionAll"""
              .split("\\s+", -1));

  private static final Map<String, Object> CONSTANTS =
      Map.ofEntries(
          entry("getDatabaseProductName", "Forager"),
          entry("getDatabaseProductVersion", Version.TEXT),
          entry("getDatabaseMajorVersion", Version.part(0)),
          entry("getDatabaseMinorVersion", Version.part(1)),
          entry("getDriverName", "Forager JDBC"),
          entry("getDriverVersion", Version.TEXT),
          entry("getDriverMajorVersion", Version.part(0)),
          entry("getDriverMinorVersion", Version.part(1)),
          entry("getJDBCMajorVersion", 4),
          entry("getJDBCMinorVersion", 3),
          entry("getSQLKeywords", String.join(",", SqlText.keywords())),
          entry("getNumericFunctions", Escapes.NUMERIC_FUNCTIONS),
          entry("getStringFunctions", Escapes.STRING_FUNCTIONS),
          entry("getSystemFunctions", Escapes.SYSTEM_FUNCTIONS),
          entry("getTimeDateFunctions", Escapes.TIME_FUNCTIONS),
          entry("getIdentifierQuoteString", "`"),
          entry("getSearchStringEscape", "\\"),
          entry("getCatalogSeparator", "."),
          entry("getCatalogTerm", "catalog"),
          entry("getSchemaTerm", "database"),
          entry("getProcedureTerm", "procedure"),
          entry("getResultSetHoldability", ResultSet.HOLD_CURSORS_OVER_COMMIT),
          entry("getSQLStateType", DatabaseMetaData.sqlStateSQL),
          entry("getRowIdLifetime", RowIdLifetime.ROWID_UNSUPPORTED));

  private static final Map<Class<?>, Object> ABSENT = Map.of(int.class, 0, String.class, "");

  static DatabaseMetaData of(
      Session session, @Nullable ForagerConnection connection, @Nullable String url) {
    return (DatabaseMetaData)
        Proxy.newProxyInstance(
            CatalogListings.class.getClassLoader(),
            new Class<?>[] {CatalogListings.class},
            new MetaDataFacts(session, connection, url));
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.isDefault()) {
      return InvocationHandler.invokeDefault(proxy, method, arguments);
    }
    return switch (method.getName()) {
      case "session" -> {
        if (connection != null) {
          connection.requireOpen();
        }
        yield session;
      }
      case "getConnection" -> connection;
      case "getURL" -> url;
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      case "toString" -> "Forager's DatabaseMetaData";
      default -> fact(method.getName(), method.getReturnType());
    };
  }

  private static @Nullable Object fact(String name, Class<?> type) throws SQLException {
    if (type == ResultSet.class) {
      return ListResult.of(EmptyListings.heading(name), List.of());
    }
    return type == boolean.class
        ? FEATURES.contains(name)
        : CONSTANTS.getOrDefault(name, ABSENT.get(type));
  }
}
