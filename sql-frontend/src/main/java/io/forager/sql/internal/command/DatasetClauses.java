package io.forager.sql.internal.command;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.pipeline.Dataset;
import io.forager.scan.internal.write.StoreAssignment;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.CommentClauseContext;
import io.forager.sql.internal.grammar.SqlParser.CreateDatasetContext;
import io.forager.sql.internal.grammar.SqlParser.DatasetColumnContext;
import io.forager.sql.internal.grammar.SqlParser.DatasetKindContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionColumnContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionedClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableClauseContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import io.forager.sql.internal.syntax.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The table that a dataset's statement declares.
 *
 * @param positions for each of the table's columns, partition keys last, the query's that fills it
 */
public record DatasetClauses(Table table, List<Integer> positions) {
  private static final Set<Integer> CLAUSES =
      Set.of(
          SqlParser.COMMENT,
          SqlParser.PARTITIONED,
          SqlParser.TBLPROPERTIES,
          SqlParser.WITH,
          SqlParser.STORED);

  public static Dataset.Kind kind(DatasetKindContext kind) {
    return kind.MATERIALIZED() != null
        ? Dataset.Kind.MATERIALIZED_VIEW
        : Dataset.Kind.STREAMING_TABLE;
  }

  /** The TBLPROPERTIES that a statement gives. */
  public static Map<String, String> properties(CreateDatasetContext create) {
    return new TableClauses(create, create.tableClause()).properties();
  }

  /** Reads the clauses of a statement whose query gives these rows. */
  public static DatasetClauses of(
      Compilation compilation, CreateDatasetContext create, TableName name, BoundQuery rows) {
    for (TableClauseContext clause : create.tableClause()) {
      if (!CLAUSES.contains(clause.start.getType())) {
        throw Syntax.unsupported(
            clause, "In a " + kind(create.datasetKind()).words() + ", this clause");
      }
    }
    TableClauses clauses = new TableClauses(create, create.tableClause());
    List<Column> all =
        columns(
            create.datasetColumn(),
            new TableFromQuery(compilation, create.query(), rows).columns());
    Clauses.checkDistinct(name, all.stream());
    List<Column> keys = new ArrayList<>();
    for (PartitionColumnContext key :
        clauses
            .find(PartitionedClauseContext.class)
            .map(PartitionedClauseContext::partitionColumn)
            .orElse(List.of())) {
      Column column = all.get(Clauses.position(all, key.word()));
      if (key.type() != null || column.type().isNested() || keys.contains(column)) {
        throw Syntax.error(
            key,
            ErrorCode.INVALID_OBJECT,
            "PARTITIONED BY names columns of simple types, each once and with no type");
      }
      keys.add(column);
    }
    List<Column> data = all.stream().filter(column -> !keys.contains(column)).toList();
    if (data.isEmpty()) {
      throw Syntax.error(
          create.qualifiedName(),
          ErrorCode.INVALID_OBJECT,
          "A table needs at least one column that is not a partition key");
    }
    Map<String, String> properties = clauses.properties();
    if (properties.keySet().stream()
        .anyMatch(key -> key.equalsIgnoreCase("EXTERNAL") || SparkTables.isDefining(key))) {
      throw Syntax.error(
          create.qualifiedName(),
          ErrorCode.INVALID_ARGUMENT,
          "A dataset's properties cannot say where or how it is stored");
    }
    clauses
        .find(CommentClauseContext.class)
        .ifPresent(each -> properties.put(Clauses.COMMENT, Syntax.string(each.comment().string())));
    properties.put(Dataset.Kind.PROPERTY, kind(create.datasetKind()).name());
    Table table =
        Table.managed(name, Layout.of(data, clauses.format(StorageFormat.PARQUET, null)), keys)
            .withParameters(properties);
    return new DatasetClauses(
        PolicyClauses.declare(compilation, table, create),
        Stream.concat(data.stream(), keys.stream()).map(all::indexOf).toList());
  }

  /** The table's columns, partition keys last. */
  public List<Field> fields() {
    return Stream.concat(table.layout().columns().stream(), table.partitionKeys().stream())
        .map(column -> new Field(column.name(), column.type()))
        .toList();
  }

  /**
   * The query's columns as they are declared. A list that names only columns of the query goes by
   * name, and may leave some out; any other renames them all in order.
   */
  private static List<Column> columns(List<DatasetColumnContext> declared, List<Column> fields) {
    List<String> names = fields.stream().map(Column::name).toList();
    boolean byName =
        declared.stream().allMatch(column -> names.contains(Syntax.lowerName(column.word())));
    if (!byName && declared.size() != fields.size()) {
      throw Syntax.error(
          declared.get(0),
          ErrorCode.INVALID_QUERY,
          "%d columns are declared, but the query gives %d: %s"
              .formatted(declared.size(), fields.size(), String.join(", ", names)));
    }
    Map<Integer, DatasetColumnContext> byPosition = new HashMap<>();
    for (DatasetColumnContext column : declared) {
      if (byPosition.put(
              byName ? names.indexOf(Syntax.lowerName(column.word())) : byPosition.size(), column)
          != null) {
        throw Syntax.error(column, ErrorCode.INVALID_OBJECT, "This column is declared twice");
      }
    }
    List<Column> columns = new ArrayList<>();
    for (Column field : fields) {
      DatasetColumnContext given = byPosition.get(columns.size());
      DataType type = given == null || given.type() == null ? field.type() : Types.of(given.type());
      String name = given == null ? field.name() : Syntax.lowerName(given.word());
      StoreAssignment.requireAssignable(field.type(), new Field(name, type));
      columns.add(
          new Column(
              name, type.toString(), given == null ? null : Clauses.comment(given.comment())));
    }
    return columns;
  }
}
