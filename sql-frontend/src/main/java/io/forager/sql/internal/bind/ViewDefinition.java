package io.forager.sql.internal.bind;

import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A view as Hive or Spark stores it. Forager stores its own as Spark does.
 *
 * @param database where its unqualified names are looked up
 * @param queryColumns what its query called the columns when it was made; none in a Hive view
 * @param lenient whether failed casts give NULL, as in Hive and in Spark outside ANSI mode
 */
public record ViewDefinition(
    TableName name,
    String text,
    DatabaseName database,
    List<String> columns,
    List<String> queryColumns,
    boolean lenient) {
  private static final String PREFIX = "view.";
  private static final String ANSI = PREFIX + "sqlConfig.spark.sql.ansi.enabled";
  private static final String NAMESPACE = PREFIX + "catalogAndNamespace.";
  private static final String OUTPUT = PREFIX + "query.out.";

  public static ViewDefinition of(Table table) {
    Table.ViewText stored = table.view();
    Map<String, String> properties = table.parameters();
    String text =
        stored == null ? null : stored.expanded() != null ? stored.expanded() : stored.original();
    if (properties.containsKey("presto_view")) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "View "
              + table.name()
              + " is written in Trino's or Presto's SQL, which is not supported");
    }
    if (text == null) {
      throw new ForagerException(ErrorCode.INVALID_OBJECT, "View " + table.name() + " has no text");
    }
    List<String> queryColumns = numbered(properties, OUTPUT + "col.");
    List<String> columns =
        Stream.concat(table.layout().columns().stream(), table.partitionKeys().stream())
            .map(column -> column.name())
            .toList();
    return new ViewDefinition(
        table.name(),
        text,
        database(table),
        columns.isEmpty() ? queryColumns : columns,
        queryColumns,
        !Boolean.parseBoolean(properties.get(ANSI)));
  }

  /** The properties that record how a new view's query is to be read. */
  public static Map<String, String> properties(DatabaseName database, List<String> queryColumns) {
    Map<String, String> properties = new HashMap<>();

    properties.put(ANSI, "true");
    properties.put(NAMESPACE + "numParts", "2");
    properties.put(NAMESPACE + "part.0", SessionState.sparkCatalog(database));
    properties.put(NAMESPACE + "part.1", database.name());
    properties.put(OUTPUT + "numCols", Integer.toString(queryColumns.size()));
    for (int i = 0; i < queryColumns.size(); i++) {
      properties.put(OUTPUT + "col." + i, queryColumns.get(i));
    }
    return properties;
  }

  /** Whether a property describes a view's query, rather than being a user's own. */
  public static boolean isOwnProperty(String key) {
    return key.startsWith(PREFIX);
  }

  /**
   * Where the query has each of the view's columns today. Under {@code SELECT *} they move when a
   * table gains columns.
   */
  public List<Integer> positionsIn(List<String> names) {
    List<String> unused = new ArrayList<>(names.stream().map(Syntax::lower).toList());
    List<Integer> positions = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      int position =
          i < queryColumns.size() ? unused.indexOf(Syntax.lower(queryColumns.get(i))) : -1;
      // Spark names an unaliased expression in its own way; that leaves the position to go by.
      if (position < 0 && names.size() == columns.size() && !isPlainName(i)) {
        position = i;
      }
      if (position < 0) {
        throw new ForagerException(
            ErrorCode.INVALID_OBJECT,
            "The query of view %s no longer gives its column %s".formatted(name, columns.get(i)));
      }
      unused.set(position, "");
      positions.add(position);
    }
    return positions;
  }

  private boolean isPlainName(int column) {
    return column < queryColumns.size()
        && queryColumns.get(column).matches("[\\p{L}_][\\p{L}\\w]*");
  }

  private static DatabaseName database(Table table) {
    List<String> namespace = numbered(table.parameters(), NAMESPACE + "part.");
    DatabaseName own = table.name().database();
    return namespace.size() == 2
        ? SessionState.databaseName(namespace)
        : new DatabaseName(
            own.catalog(),
            table.parameters().getOrDefault(PREFIX + "default.database", own.name()));
  }

  private static List<String> numbered(Map<String, String> properties, String prefix) {
    List<String> values = new ArrayList<>();
    while (properties.containsKey(prefix + values.size())) {
      values.add(properties.get(prefix + values.size()));
    }
    return values;
  }
}
