package io.forager.app.rest;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.access.Governance;
import io.forager.catalog.access.Securable;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.metastore.internal.model.Caller;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Catalogs, schemas and tables, read as Unity Catalog shows them. SQL changes them. */
final class CatalogRoutes {
  static final String PREFIX = "/api/2.1/unity-catalog/";

  private static final String VISIBLE = "Shows those that the caller may see";
  private static final String CATALOG = "catalog_name";
  private static final String CATALOG_HELP = "The catalog's name";

  record CatalogInfo(
      String name, String fullName, @Nullable String comment, @Nullable String owner) {}

  record CatalogList(List<CatalogInfo> catalogs, @Nullable String nextPageToken) {}

  record SchemaInfo(
      String name,
      String catalogName,
      String fullName,
      @Nullable String comment,
      @Nullable String owner,
      @Nullable String storageLocation,
      long createdAt,
      Map<String, String> properties) {}

  record SchemaList(List<SchemaInfo> schemas, @Nullable String nextPageToken) {}

  enum TableType {
    MANAGED,
    EXTERNAL,
    VIEW,
    MATERIALIZED_VIEW,
    STREAMING_TABLE
  }

  record ColumnInfo(
      String name,
      String typeText,
      @Nullable String typeName,
      int position,
      @Nullable Integer partitionIndex,
      @Nullable String comment) {}

  /** Has no location or properties, which would tell of rows that a filter or mask hides. */
  record TableInfo(
      String name,
      String catalogName,
      String schemaName,
      String fullName,
      TableType tableType,
      List<ColumnInfo> columns,
      @Nullable String comment,
      @Nullable String owner,
      @Nullable String viewDefinition,
      @Nullable String pipelineId,
      long createdAt) {}

  record TableList(List<TableInfo> tables, @Nullable String nextPageToken) {}

  private CatalogRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.get(PREFIX + "catalogs", "List catalogs")
            .needs(VISIBLE)
            .query(Paging.PARAMETERS)
            .gives(CatalogList.class, CatalogRoutes::catalogs),
        Route.get(PREFIX + "catalogs/{name}", "Get a catalog")
            .needs("USE CATALOG")
            .gives(CatalogInfo.class, request -> catalogInfo(request, request.path("name"))),
        Route.get(PREFIX + "schemas", "List a catalog's schemas")
            .needs(VISIBLE)
            .query(CATALOG, CATALOG_HELP)
            .query(Paging.PARAMETERS)
            .gives(SchemaList.class, CatalogRoutes::schemas),
        Route.get(PREFIX + "schemas/{full_name}", "Get a schema")
            .needs("USE CATALOG and USE SCHEMA")
            .gives(
                SchemaInfo.class,
                request -> schemaInfo(request, database(named(request, Securable.Kind.SCHEMA)))),
        Route.get(PREFIX + "tables", "List a schema's tables and views")
            .needs(VISIBLE)
            .query(CATALOG, CATALOG_HELP)
            .query("schema_name", "The schema's name")
            .query(Paging.PARAMETERS)
            .gives(TableList.class, CatalogRoutes::tables),
        Route.get(PREFIX + "tables/{full_name}", "Get a table or view")
            .needs("Any privilege on it. A dataset's pipeline_id takes REFRESH and CAN_VIEW")
            .gives(
                TableInfo.class,
                request -> {
                  List<String> parts = named(request, Securable.Kind.TABLE);
                  return tableInfo(request, database(parts).table(parts.get(2)));
                }));
  }

  static Securable securable(Securable.Kind kind, String fullName) {
    return new Securable(kind, List.of(fullName.split("\\.", -1)));
  }

  private static List<String> named(Request request, Securable.Kind kind) {
    return securable(kind, request.path("full_name")).name();
  }

  private static DatabaseName database(List<String> parts) {
    return new DatabaseName(parts.get(0), parts.get(1));
  }

  /** As the gateway's, since a remote reader is not shown a masked table's columns. */
  private static Catalog catalog(Request request) {
    return request.requester().metastore().catalogFor(request.caller().as(Caller.Standing.DEPUTY));
  }

  private static CatalogList catalogs(Request request) {
    Paging.Page<String> page = Paging.of(request).among(catalog(request).catalogNames());
    return new CatalogList(described(page, name -> catalogInfo(request, name)), page.nextToken());
  }

  private static SchemaList schemas(Request request) {
    String catalog = request.required(CATALOG);
    Paging.Page<String> page = Paging.of(request).among(catalog(request).databaseNames(catalog));
    return new SchemaList(
        described(page, name -> schemaInfo(request, new DatabaseName(catalog, name))),
        page.nextToken());
  }

  private static TableList tables(Request request) {
    DatabaseName schema =
        new DatabaseName(request.required(CATALOG), request.required("schema_name"));
    Paging.Page<String> page = Paging.of(request).among(catalog(request).tableNames(schema));
    return new TableList(
        described(page, name -> tableInfo(request, schema.table(name))), page.nextToken());
  }

  private static <T> List<T> described(Paging.Page<String> names, Function<String, T> describe) {
    return names.items().stream()
        .flatMap(name -> Shapes.unlessGone(() -> describe.apply(name)).stream())
        .toList();
  }

  private static CatalogInfo catalogInfo(Request request, String name) {
    Governance governance = request.service(Governance.class);
    Governance.CatalogInfo found = governance.catalog(name);
    return new CatalogInfo(
        found.name(), found.name(), found.comment(), governance.owner(Securable.catalog(name)));
  }

  private static SchemaInfo schemaInfo(Request request, DatabaseName name) {
    Database database = catalog(request).database(name);
    return new SchemaInfo(
        name.name(),
        name.catalog(),
        Securable.schema(name).fullName(),
        database.comment(),
        database.owner() == null ? null : database.owner().name(),
        database.location(),
        database.createTime() * 1000L,
        database.parameters());
  }

  private static TableInfo tableInfo(Request request, TableName name) {
    Table table = catalog(request).table(name);
    return new TableInfo(
        name.name(),
        name.database().catalog(),
        name.database().name(),
        Securable.table(name).fullName(),
        type(table),
        columns(table),
        table.parameters().get("comment"),
        table.owner() == null ? null : table.owner().name(),
        table.view() == null ? null : table.view().original(),
        Dataset.Kind.of(table) == null
            ? null
            : Pipelines.of(catalog(request)).lineage(name).pipelineId(),
        table.createTime() * 1000L);
  }

  private static TableType type(Table table) {
    Dataset.Kind dataset = Dataset.Kind.of(table);
    if (dataset != null) {
      return TableType.valueOf(dataset.name());
    }
    return switch (table.kind()) {
      case MANAGED_TABLE -> TableType.MANAGED;
      case EXTERNAL_TABLE -> TableType.EXTERNAL;
      case VIRTUAL_VIEW -> TableType.VIEW;
      case MATERIALIZED_VIEW -> TableType.MATERIALIZED_VIEW;
    };
  }

  private static List<ColumnInfo> columns(Table table) {
    List<Column> all = new ArrayList<>(table.layout().columns());
    int firstKey = all.size();
    all.addAll(table.partitionKeys());
    List<ColumnInfo> columns = new ArrayList<>();
    for (Column column : all) {
      int position = columns.size();
      columns.add(
          new ColumnInfo(
              column.name(),
              column.typeName(),
              typeName(column),
              position,
              position < firstKey ? null : position - firstKey,
              column.comment()));
    }
    return columns;
  }

  /** Unity Catalog's word for the type's kind; null for a Hive type that Forager cannot read. */
  private static @Nullable String typeName(Column column) {
    DataType.Kind kind;
    try {
      kind = column.type().kind();
    } catch (ForagerException e) {
      return null;
    }
    return switch (kind) {
      case VOID -> "NULL";
      case TINYINT -> "BYTE";
      case SMALLINT -> "SHORT";
      case BIGINT -> "LONG";
      case VARCHAR -> "STRING";
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> "INTERVAL";
      default -> kind.name();
    };
  }
}
