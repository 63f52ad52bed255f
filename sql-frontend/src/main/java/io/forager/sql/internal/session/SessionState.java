package io.forager.sql.internal.session;

import io.forager.catalog.Catalog;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.Failures;
import io.forager.catalog.secret.Redaction;
import io.forager.scan.internal.function.SuppliedFunction;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.remote.ForeignCatalog;
import io.forager.sql.internal.syntax.Suggestions;
import io.forager.sql.internal.syntax.Syntax;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What statements leave behind for later ones. */
public final class SessionState {
  private final SessionTransaction transaction;
  private final Variables variables;
  private final Map<String, Table> temporaryViews = new TreeMap<>();
  private final Map<String, SqlFunction> functions = new HashMap<>();
  private final Map<String, SuppliedFunction> javaFunctions = new HashMap<>();
  private volatile Redaction redaction = new Redaction();
  private volatile DatabaseName database = DatabaseName.DEFAULT;

  public SessionState(Catalog catalog, ZoneId zone) {
    this.transaction = new SessionTransaction(catalog);
    this.variables = new Variables(zone);
  }

  /** Starts in a database that need not exist yet. */
  public SessionState(Catalog catalog, ZoneId zone, DatabaseName database) {
    this(catalog, zone);
    this.database = database;
  }

  public Catalog catalog() {
    return transaction.catalog();
  }

  public SessionTransaction transaction() {
    return transaction;
  }

  /** Where the secrets that are read get noted. */
  public Redaction redaction() {
    return redaction;
  }

  public void redactWith(Redaction next) {
    redaction = next;
  }

  public Variables variables() {
    return variables;
  }

  /** By name, in order. */
  public Map<String, Table> temporaryViews() {
    return temporaryViews;
  }

  /** The temporary SQL functions, by name. */
  public Map<String, SqlFunction> functions() {
    return functions;
  }

  /** The functions that the embedding program registered, by name. */
  public Map<String, SuppliedFunction> javaFunctions() {
    return javaFunctions;
  }

  public DatabaseName database() {
    return database;
  }

  public void use(DatabaseName name) {
    ForeignCatalog foreign = ForeignCatalog.find(catalog(), name.catalog());
    if (foreign != null && !foreign.schemaNames().contains(name.name())) {
      throw Failures.missing(name);
    }
    database = foreign == null ? database(name).name() : name;
  }

  /** The databases of a catalog, which may be foreign. */
  public List<String> databaseNames(String catalog) {
    ForeignCatalog foreign = ForeignCatalog.find(catalog(), catalog);
    return foreign == null ? catalog().databaseNames(catalog) : foreign.schemaNames();
  }

  /** As {@link #table(QualifiedNameContext)}, but it may be foreign, and is only to be shown. */
  public Table shownTable(QualifiedNameContext written) {
    TableName name = tableName(written);
    ForeignCatalog foreign =
        temporaryView(written) == null
            ? ForeignCatalog.find(catalog(), name.database().catalog())
            : null;
    return foreign == null ? table(written) : ForeignCatalog.definition(name, foreign.table(name));
  }

  /** Its {@code default} database need not exist, nor be open to the caller. */
  public void useCatalog(String name) {
    database = new DatabaseName(name, DatabaseName.DEFAULT.name());
  }

  public Database database(DatabaseName name) {
    return database(catalog(), name);
  }

  private static Database database(Catalog catalog, DatabaseName name) {
    try {
      return catalog.database(name);
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.DATABASE_NOT_FOUND) {
        throw e;
      }
      if (ForeignCatalog.find(catalog, name.catalog()) != null) {
        throw new ForagerException(
            ErrorCode.UNSUPPORTED,
            "Catalog " + name.catalog() + " is foreign, so it can only be read",
            e);
      }
      String hint = Suggestions.nearest(name.name(), catalog.databaseNames(name.catalog()));
      throw new ForagerException(e.code(), "Database " + name + " does not exist" + hint, e);
    }
  }

  public Table table(TableName name) {
    return table(catalog(), name);
  }

  public static Table table(Catalog catalog, TableName name) {
    return suggesting(catalog, name, catalog::table);
  }

  /** Looks a table up, and suggests another name if there is no such table. */
  public static <T> T suggesting(Catalog catalog, TableName name, Function<TableName, T> lookUp) {
    try {
      return lookUp.apply(name);
    } catch (ForagerException e) {
      if (e.code() != ErrorCode.TABLE_NOT_FOUND && e.code() != ErrorCode.DATABASE_NOT_FOUND) {
        throw e;
      }
      String hint =
          Suggestions.nearest(
              name.name(), catalog.tableNames(database(catalog, name.database()).name()));
      throw new ForagerException(e.code(), "Table " + name + " does not exist" + hint, e);
    }
  }

  /** The temporary view or else the table that a statement names. */
  public Table table(QualifiedNameContext name) {
    Table temporary = temporaryView(name);
    return temporary != null ? temporary : Syntax.at(name.start, () -> table(tableName(name)));
  }

  public @Nullable Table temporaryView(QualifiedNameContext name) {
    return name.word().isEmpty() ? temporaryViews.get(Syntax.lowerName(name.identifier())) : null;
  }

  public TableName tableName(QualifiedNameContext name) {
    return tableName(name, database);
  }

  public static TableName tableName(QualifiedNameContext name, DatabaseName current) {
    List<String> parts = Syntax.parts(name);
    // Hive's scripts often quote a table together with its database: `sales.orders`.
    if (parts.size() == 1 && parts.get(0).indexOf('.') > 0) {
      parts = List.of(parts.get(0).split("\\.", 2));
    }
    if (parts.size() > 3) {
      throw Syntax.error(
          name, ErrorCode.SYNTAX_ERROR, "A table's name is [[catalog.]database.]table");
    }
    return objectName(parts, current);
  }

  /** The table or stored function that some parts name. */
  public static TableName objectName(List<String> parts, DatabaseName current) {
    return switch (parts.size()) {
      case 1 -> current.table(parts.get(0));
      case 2 -> new DatabaseName(current.catalog(), parts.get(0)).table(parts.get(1));
      case 3 -> databaseName(parts).table(parts.get(2));
      default ->
          throw new ForagerException(ErrorCode.SYNTAX_ERROR, "A name is [[catalog.]database.]name");
    };
  }

  public DatabaseName databaseName(QualifiedNameContext name) {
    List<String> parts = Syntax.parts(name);
    return switch (parts.size()) {
      case 1 -> new DatabaseName(database.catalog(), parts.get(0));
      case 2 -> databaseName(parts);
      default ->
          throw Syntax.error(
              name, ErrorCode.SYNTAX_ERROR, "A database's name is [catalog.]database");
    };
  }

  /** Spark's name for the catalog that Hive calls {@code hive} means that one. */
  public static DatabaseName databaseName(List<String> parts) {
    return parts.get(0).equalsIgnoreCase("spark_catalog")
        ? DatabaseName.of(parts.get(1))
        : new DatabaseName(parts.get(0), parts.get(1));
  }

  /** What Spark calls a database's catalog. */
  public static String sparkCatalog(DatabaseName database) {
    return database.catalog().equals(DatabaseName.DEFAULT_CATALOG)
        ? "spark_catalog"
        : database.catalog();
  }
}
