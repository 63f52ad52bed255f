package io.forager.sql.internal.bind;

import io.forager.catalog.Catalog;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.FunctionDefinition;
import io.forager.catalog.Owner;
import io.forager.catalog.Partition;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Grant;
import io.forager.catalog.access.Securable;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkFunctions;
import io.forager.sql.internal.session.SparkTables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the tables that describe a catalog. Each starts with the names of the catalog, database
 * and table, and a condition on those alone saves fetching the others.
 */
final class InformationSchema {
  static final String NAME = "information_schema";

  private static final String TABLE = "table_catalog table_schema table_name ";
  private static final Map<String, String> COLUMNS =
      Map.of(
          "catalogs", "catalog_name",
          "routines",
              "routine_catalog routine_schema routine_name routine_owner routine_body routine_definition",
          "schemata", "catalog_name schema_name schema_owner comment location",
          "tables", TABLE + "table_type table_owner comment location",
          "table_privileges", TABLE + "grantee privilege_type inherited_from",
          "views", TABLE + "view_definition",
          "columns", TABLE + "column_name ordinal_position data_type is_partition_key comment",
          "partitions", TABLE + "partition_name location");

  private final Compilation compilation;
  private final Catalog catalog;
  private final TableName listing;
  private final List<Column> columns = new ArrayList<>();

  private InformationSchema(Compilation compilation, TableName listing) {
    this.compilation = compilation;
    this.catalog = compilation.session().catalog();
    this.listing = listing;
  }

  static BoundQuery bind(Context context, TableName name) {
    String definition = COLUMNS.get(name.name());
    if (definition == null) {
      throw new ForagerException(
          ErrorCode.TABLE_NOT_FOUND,
          "The tables of " + NAME + " are " + String.join(", ", new TreeSet<>(COLUMNS.keySet())));
    }
    InformationSchema table = new InformationSchema(context.compilation(), name);
    List<String> names = List.of(definition.split(" ", -1));
    names.forEach(column -> table.columns.add(context.columns().create(column, type(column))));
    return new BoundQuery(new Node.Metadata(table.columns, table::read), table.columns, names);
  }

  private static DataType type(String column) {
    return switch (column) {
      case "ordinal_position" -> DataType.INT;
      case "is_partition_key" -> DataType.BOOLEAN;
      default -> DataType.STRING;
    };
  }

  private List<List<@Nullable Object>> read(List<Expr> conditions) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (listing.name().equals("catalogs")) {
      return catalog.catalogNames().stream().map(name -> row(List.of(name))).toList();
    }
    String catalogName = listing.database().catalog();
    for (String name : catalog.databaseNames(catalogName)) {
      DatabaseName database = new DatabaseName(catalogName, name);
      if (!mayPass(conditions, List.of(catalogName, name))) {
        continue;
      }
      if (listing.name().equals("schemata")) {
        Database found = catalog.database(database);
        rows.add(
            row(
                List.of(catalogName, name),
                owner(found.owner()),
                found.comment(),
                found.location()));
        continue;
      }
      if (listing.name().equals("routines")) {
        addRoutines(database, conditions, rows);
        continue;
      }
      for (String table : catalog.tableNames(database)) {
        List<String> names = List.of(catalogName, name, table);
        if (mayPass(conditions, names)) {
          addRows(database.table(table), names, rows);
        }
      }
    }
    return rows;
  }

  private void addRoutines(
      DatabaseName database, List<Expr> conditions, List<List<@Nullable Object>> rows) {
    for (String name : catalog.functionNames(database)) {
      List<String> names = List.of(database.catalog(), database.name(), name);
      if (mayPass(conditions, names)) {
        FunctionDefinition function = catalog.function(database, name);
        boolean isSql = SparkFunctions.isSql(function);
        rows.add(
            row(
                names,
                owner(function.owner()),
                isSql ? "SQL" : "EXTERNAL",
                isSql ? SparkFunctions.body(function) : function.className()));
      }
    }
  }

  private void addRows(TableName name, List<String> names, List<List<@Nullable Object>> rows) {
    try {
      Table table = catalog.table(name);
      switch (listing.name()) {
        case "tables" -> {
          Dataset.Kind dataset = Dataset.Kind.of(table);
          String type =
              dataset != null
                  ? dataset.name()
                  : table.view() != null ? "VIEW" : table.kind().name().replace("_TABLE", "");
          String comment = table.parameters().get("comment");
          rows.add(row(names, type, owner(table.owner()), comment, table.location()));
        }
        case "views" ->
            Stream.ofNullable(table.view()).forEach(view -> rows.add(row(names, view.expanded())));
        case "table_privileges" -> addGrants(name, names, rows);
        case "columns" -> addColumns(table, names, rows);
        default -> {
          if (!table.partitionKeys().isEmpty() && !Policies.protect(table)) {
            for (Partition each : catalog.partitions(table, Map.of())) {
              rows.add(row(names, PartitionNames.of(table, each.values()), each.location()));
            }
          }
        }
      }
    } catch (ForagerException e) {
      // A table may be dropped after it was listed, and be seen by one who may not read it.
      if (e.code() != ErrorCode.TABLE_NOT_FOUND && e.code() != ErrorCode.PERMISSION_DENIED) {
        throw e;
      }
    }
  }

  private void addGrants(TableName table, List<String> names, List<List<@Nullable Object>> rows) {
    Securable own = Securable.table(table);
    for (Grant grant : catalog.governance().grants(own, null)) {
      if (grant.partition().isEmpty()) {
        rows.add(
            row(
                names,
                grant.principal(),
                grant.privilege().words(),
                grant.on().equals(own) ? null : grant.on().toString()));
      }
    }
  }

  private void addColumns(Table table, List<String> names, List<List<@Nullable Object>> rows) {
    var all = new ArrayList<>(SparkTables.columns(compilation, table));
    int dataColumns = all.size();
    all.addAll(table.partitionKeys());
    for (int i = 0; i < all.size(); i++) {
      var column = all.get(i);
      rows.add(
          row(names, column.name(), i + 1, column.typeName(), i >= dataColumns, column.comment()));
    }
  }

  /** False if a row that starts with these names fails a condition, whatever else it holds. */
  private boolean mayPass(List<Expr> conditions, List<String> names) {
    Exprs exprs = compilation.exprs();
    Map<Integer, Expr> known =
        Expressions.pair(
            columns.subList(0, names.size()), names.stream().map(exprs::literal).toList());
    return !exprs
        .fold(Expressions.substitute(Expressions.and(conditions), known))
        .equals(Exprs.FALSE);
  }

  private static @Nullable String owner(@Nullable Owner owner) {
    return owner == null ? null : owner.name();
  }

  private static List<@Nullable Object> row(List<String> names, @Nullable Object... facts) {
    List<@Nullable Object> row = new ArrayList<>(names);
    row.addAll(Arrays.asList(facts));
    return row;
  }
}
