package io.forager.jdbc.internal;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.sql.Session;
import io.forager.sql.SqlText;
import io.forager.sql.internal.session.SparkTables;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of DatabaseMetaData that look at their arguments or the catalog. */
interface CatalogListings extends DatabaseMetaData, SelfWrapper {
  /** Fails if the connection is closed. */
  Session session() throws SQLException;

  @Override
  default ResultSet getCatalogs() throws SQLException {
    return ListResult.of(
        "TABLE_CAT", catalogs(null).stream().map(name -> Map.of("TABLE_CAT", name)).toList());
  }

  @Override
  default ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  default ResultSet getSchemas(@Nullable String catalog, @Nullable String pattern)
      throws SQLException {
    return ListResult.of(
        "TABLE_SCHEM TABLE_CATALOG",
        databases(catalog, pattern).stream()
            .map(name -> Map.of("TABLE_SCHEM", name.name(), "TABLE_CATALOG", name.catalog()))
            .toList());
  }

  @Override
  default String getUserName() throws SQLException {
    Catalog catalog = catalog();
    return SqlErrors.call(() -> catalog.permissions().identity().name());
  }

  @Override
  default ResultSet getTableTypes() {
    return ListResult.of(
        "TABLE_TYPE",
        Stream.of("MATERIALIZED VIEW", "TABLE", "VIEW")
            .map(type -> Map.of("TABLE_TYPE", type))
            .toList());
  }

  @Override
  default ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      String @Nullable [] types)
      throws SQLException {
    List<Map<String, Object>> rows = new ArrayList<>();
    List<Table> tables = tables(catalog, schemaPattern, tablePattern);
    tables.sort(Comparator.comparing(CatalogListings::tableType));
    for (Table table : tables) {
      if (types == null || Arrays.stream(types).anyMatch(tableType(table)::equalsIgnoreCase)) {
        Map<String, Object> row = row(table.name(), table.parameters().get("comment"));
        row.put("TABLE_TYPE", tableType(table));
        rows.add(row);
      }
    }
    return ListResult.of(
        """
        TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
        SELF_REFERENCING_COL_NAME REF_GENERATION
        """,
        rows);
  }

  @Override
  default ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    NamePattern pattern = new NamePattern(columnPattern);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Table table : tables(catalog, schemaPattern, tablePattern)) {
      List<Column> columns = columns(table);
      for (int index = 0; index < columns.size(); index++) {
        if (pattern.matches(columns.get(index).name())) {
          rows.add(columnRow(table.name(), columns.get(index), index + 1));
        }
      }
    }
    return ListResult.of(
        """
        TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int
        BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF
        SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int
        IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:smallint
        IS_AUTOINCREMENT IS_GENERATEDCOLUMN
        """,
        rows);
  }

  @Override
  default ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return KeyListings.primary(constraints(catalog, schema, table, catalog()::constraints));
  }

  @Override
  default ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return KeyListings.foreign(
        constraints(catalog, schema, table, catalog()::constraints), KeyListings::parent);
  }

  @Override
  default ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return KeyListings.foreign(
        constraints(catalog, schema, table, catalog()::references), Constraint::table);
  }

  /** Hive's driver leaves out one side's table to ask for all keys of the other. */
  @Override
  default ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table)
      throws SQLException {
    if (parentTable == null || table == null) {
      return parentTable == null
          ? getImportedKeys(catalog, schema, table)
          : getExportedKeys(parentCatalog, parentSchema, parentTable);
    }
    List<TableName> parents = named(parentCatalog, parentSchema, parentTable);
    List<Constraint> keys = constraints(catalog, schema, table, catalog()::constraints);
    keys.removeIf(key -> key.reference() == null || !parents.contains(KeyListings.parent(key)));
    return KeyListings.foreign(keys, Constraint::table);
  }

  /** A function that is built in or temporary has no catalog or schema. */
  @Override
  default ResultSet getFunctions(
      @Nullable String catalogName, @Nullable String schemaPattern, @Nullable String namePattern)
      throws SQLException {
    Catalog catalog = catalog();
    NamePattern pattern = new NamePattern(namePattern);
    List<Map<String, Object>> rows = new ArrayList<>();
    if (new NamePattern(schemaPattern).matches("")) {
      session().functionNames().stream()
          .filter(pattern::matches)
          .forEach(name -> rows.add(functionRow(name)));
    }
    for (DatabaseName database : databases(catalogName, schemaPattern)) {
      for (String name : ifPresent(() -> catalog.functionNames(database)).orElse(List.of())) {
        if (pattern.matches(name)) {
          Map<String, Object> row = functionRow(name);
          row.putAll(Map.of("FUNCTION_CAT", database.catalog(), "FUNCTION_SCHEM", database.name()));
          rows.add(row);
        }
      }
    }
    return ListResult.of(
        "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:smallint SPECIFIC_NAME",
        rows);
  }

  @Override
  default ResultSet getTypeInfo() {
    return ListResult.of(
        """
        TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS
        NULLABLE:smallint CASE_SENSITIVE:boolean SEARCHABLE:smallint UNSIGNED_ATTRIBUTE:boolean
        FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:smallint
        MAXIMUM_SCALE:smallint SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int
        """,
        Stream.of(
                """
                boolean tinyint smallint int bigint float double decimal(38,38) string
                varchar(65535) char(255) binary date timestamp"""
                    .split("\\s", -1))
            .map(DataType::parse)
            .sorted(Comparator.comparingInt(JdbcTypes::code))
            .map(CatalogListings::typeRow)
            .toList());
  }

  @Override
  default boolean supportsResultSetType(int type) {
    return type == ResultSet.TYPE_FORWARD_ONLY;
  }

  @Override
  default boolean supportsResultSetConcurrency(int type, int concurrency) {
    return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  default boolean supportsResultSetHoldability(int holdability) {
    return holdability == ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  default boolean supportsTransactionIsolationLevel(int level) throws SQLException {
    return level == getDefaultTransactionIsolation();
  }

  /**
   * {@code supportsTransactions} stays false: rows cannot be written in a transaction, and loaders
   * that are told so leave auto-commit on.
   */
  @Override
  default int getDefaultTransactionIsolation() throws SQLException {
    return ServiceSource.isForager(catalog())
        ? Connection.TRANSACTION_READ_COMMITTED
        : Connection.TRANSACTION_NONE;
  }

  private Catalog catalog() throws SQLException {
    return session().catalog();
  }

  private List<String> catalogs(@Nullable String name) throws SQLException {
    return name == null ? SqlErrors.call(catalog()::catalogNames) : List.of(name);
  }

  private List<DatabaseName> databases(@Nullable String catalogName, @Nullable String schemaPattern)
      throws SQLException {
    Catalog catalog = catalog();
    NamePattern pattern = new NamePattern(schemaPattern);
    List<DatabaseName> databases = new ArrayList<>();
    for (String name : catalogs(catalogName)) {
      ifPresent(() -> catalog.databaseNames(name)).orElse(List.of()).stream()
          .filter(pattern::matches)
          .forEach(database -> databases.add(new DatabaseName(name, database)));
    }
    return databases;
  }

  /** The tables that exact names may mean, where null stands for any catalog or schema. */
  private List<TableName> named(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    if (table == null) {
      return List.of();
    }
    Stream<DatabaseName> databases =
        schema == null
            ? databases(catalog, null).stream()
            : catalogs(catalog).stream().map(name -> new DatabaseName(name, schema));
    return databases.map(database -> database.table(table)).toList();
  }

  private List<Constraint> constraints(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String table,
      Function<TableName, List<Constraint>> lookUp)
      throws SQLException {
    List<Constraint> constraints = new ArrayList<>();
    for (TableName name : named(catalog, schema, table)) {
      ifPresent(() -> lookUp.apply(name)).ifPresent(constraints::addAll);
    }
    return constraints;
  }

  /**
   * For a table of Spark's or with a SerDe's own schema, the metastore may list only placeholders.
   */
  private List<Column> columns(Table table) throws SQLException {
    List<Column> listed = new ArrayList<>(table.layout().columns());
    boolean areReal = !listed.isEmpty() && !SparkTables.isDataSource(table);
    listed.addAll(table.partitionKeys());
    if (areReal) {
      return listed;
    }
    DatabaseName database = table.name().database();
    String name =
        Stream.of(database.catalog(), database.name(), table.name().name())
            .map(SqlText::quote)
            .collect(Collectors.joining("."));
    try {
      return session().describe(SqlText.of("SELECT * FROM " + name), List.of()).stream()
          .map(field -> Column.of(field.name(), field.type()))
          .map(
              column ->
                  listed.stream()
                      .filter(
                          each ->
                              each.name().equals(column.name())
                                  && each.typeName().equals(column.typeName()))
                      .findFirst()
                      .orElse(column))
          .toList();
    } catch (ForagerException unreadable) {
      return listed;
    }
  }

  private static Map<String, Object> functionRow(String name) {
    return new HashMap<>(
        Map.of(
            "FUNCTION_NAME", name, "SPECIFIC_NAME", name, "FUNCTION_TYPE", functionResultUnknown));
  }

  private List<Table> tables(
      @Nullable String catalogName, @Nullable String schemaPattern, @Nullable String tablePattern)
      throws SQLException {
    Catalog catalog = catalog();
    NamePattern pattern = new NamePattern(tablePattern);
    List<Table> tables = new ArrayList<>();
    for (DatabaseName database : databases(catalogName, schemaPattern)) {
      for (String name : ifPresent(() -> catalog.tableNames(database)).orElse(List.of())) {
        if (pattern.matches(name)) {
          ifPresent(() -> catalog.table(database.table(name))).ifPresent(tables::add);
        }
      }
    }
    return tables;
  }

  /** A listing skips what does not exist, is dropped while it runs, or is not for its caller. */
  private static <T> Optional<T> ifPresent(Supplier<T> lookUp) throws SQLException {
    try {
      return Optional.of(lookUp.get());
    } catch (ForagerException e) {
      return switch (e.code()) {
        case CATALOG_NOT_FOUND, DATABASE_NOT_FOUND, TABLE_NOT_FOUND, PERMISSION_DENIED ->
            Optional.empty();
        default -> throw SqlErrors.translate(e);
      };
    }
  }

  private static String tableType(Table table) {
    return switch (table.kind()) {
      case MANAGED_TABLE, EXTERNAL_TABLE -> "TABLE";
      case VIRTUAL_VIEW -> "VIEW";
      case MATERIALIZED_VIEW -> "MATERIALIZED VIEW";
    };
  }

  private static Map<String, Object> row(TableName table, @Nullable String comment) {
    Map<String, Object> row = new HashMap<>();
    row.put("TABLE_CAT", table.database().catalog());
    row.put("TABLE_SCHEM", table.database().name());
    row.put("TABLE_NAME", table.name());
    if (comment != null) {
      row.put("REMARKS", comment);
    }
    return row;
  }

  private static Map<String, Object> columnRow(TableName table, Column column, int position) {
    Map<String, Object> row = row(table, column.comment());
    row.putAll(Map.of("COLUMN_NAME", column.name(), "ORDINAL_POSITION", position));
    row.putAll(Map.of("NULLABLE", columnNullable, "IS_NULLABLE", "YES"));
    row.putAll(Map.of("IS_AUTOINCREMENT", "NO", "IS_GENERATEDCOLUMN", "NO"));
    try {
      DataType type = column.type();
      row.putAll(Map.of("DATA_TYPE", JdbcTypes.code(type), "TYPE_NAME", JdbcTypes.name(type)));
      row.putAll(Map.of("COLUMN_SIZE", JdbcTypes.precision(type), "NUM_PREC_RADIX", 10));
      row.put("DECIMAL_DIGITS", JdbcTypes.scale(type));
    } catch (ForagerException unreadableType) {
      row.putAll(Map.of("DATA_TYPE", Types.OTHER, "TYPE_NAME", column.typeName()));
    }
    return row;
  }

  private static Map<String, Object> typeRow(DataType type) {
    Map<String, Object> row = new HashMap<>();
    row.putAll(Map.of("TYPE_NAME", JdbcTypes.name(type), "DATA_TYPE", JdbcTypes.code(type)));
    row.putAll(Map.of("PRECISION", JdbcTypes.precision(type), "NUM_PREC_RADIX", 10));
    row.putAll(Map.of("MINIMUM_SCALE", 0, "MAXIMUM_SCALE", JdbcTypes.scale(type)));
    row.putAll(Map.of("NULLABLE", typeNullable, "SEARCHABLE", typeSearchable));
    row.putAll(Map.of("CASE_SENSITIVE", type.isText(), "UNSIGNED_ATTRIBUTE", false));
    row.putAll(Map.of("FIXED_PREC_SCALE", type.isDecimal(), "AUTO_INCREMENT", false));
    if (type.isText() || type.isTemporal()) {
      row.put("LITERAL_PREFIX", type.isText() ? "'" : type.kind() + " '");
      row.put("LITERAL_SUFFIX", "'");
    }
    if (type.precision() > 0) {
      row.put("CREATE_PARAMS", type.isDecimal() ? "precision,scale" : "length");
    }
    return row;
  }
}
