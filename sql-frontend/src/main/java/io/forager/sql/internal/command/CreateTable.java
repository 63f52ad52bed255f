package io.forager.sql.internal.command;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.SparkPath;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.grammar.SqlParser.BucketsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.CommentClauseContext;
import io.forager.sql.internal.grammar.SqlParser.CreateTableContext;
import io.forager.sql.internal.grammar.SqlParser.LocationClauseContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionColumnContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionedClauseContext;
import io.forager.sql.internal.grammar.SqlParser.SkewClauseContext;
import io.forager.sql.internal.grammar.SqlParser.StoredAsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableElementContext;
import io.forager.sql.internal.grammar.SqlParser.TableShapeContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out one CREATE TABLE, in Hive's form or Spark's. */
final class CreateTable {
  private static final String TRANSACTIONAL = "transactional";

  private final Compilation compilation;
  private final CreateTableContext create;
  private final TableClauses clauses;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> keys = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();

  /** The columns in the order of the query, before the partition keys move to the end. */
  private List<String> queryNames = List.of();

  /** Whether the table's folder already has partitions. */
  private boolean discovered;

  /** What holds unless a clause says otherwise. */
  private Layout model = Layout.of(List.of(), StorageFormat.PARQUET);

  CreateTable(Compilation compilation, CreateTableContext create) {
    this.compilation = compilation;
    this.create = create;
    clauses = new TableClauses(create, create.tableClause());
  }

  /** Returns the count of rows written. */
  long run() {
    checkClauses();
    TableFromQuery source =
        create.query() == null ? null : new TableFromQuery(compilation, create.query());
    Table table = define(source);
    if (source != null || create.REPLACE() != null) {
      return write(PolicyClauses.declare(compilation, table, create), source);
    }
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> {
          compilation
              .session()
              .catalog()
              .createTable(PolicyClauses.declare(compilation, table, create), constraints);
          SparkPath.mend(compilation.session().catalog(), table);
          if (discovered) {
            new Repair(compilation, compilation.session().table(table.name())).run(true, false);
          }
        });
    return 0;
  }

  /** The table of a statement that has no query. Nothing is made. */
  NewTable declare() {
    checkClauses();
    return new NewTable(PolicyClauses.declare(compilation, define(null), create), constraints);
  }

  private Table define(@Nullable TableFromQuery source) {
    TableName name = compilation.session().tableName(create.qualifiedName());
    if (create.TRANSACTIONAL() != null) {
      properties.put(TRANSACTIONAL, "true");
      model = model.withFormat(StorageFormat.ORC);
    }
    String location = location();

    if (create.tableShape() != null) {
      shape(create.tableShape(), new Constraints(name));
      // A foreign key may refer to a key of its own table.
      constraints.sort(Comparator.comparing(Constraint::kind));
    } else if (source != null) {
      columns.addAll(source.columns());
    } else if (clauses.provider() != null && location != null) {
      discovered = inferColumns(requireNonNull(clauses.provider()), location);
    }
    queryNames = columns.stream().map(Column::name).toList();
    clause(PartitionedClauseContext.class).ifPresent(this::partitionBy);
    clause(CommentClauseContext.class)
        .ifPresent(each -> properties.put(Clauses.COMMENT, Syntax.string(each.comment().string())));
    properties.putAll(clauses.properties());
    Layout layout = layout(location);
    Clauses.checkDistinct(name, Stream.concat(columns.stream(), keys.stream()));

    // As in Spark, a table that names its folder does not own it. A transactional one must.
    boolean external =
        create.EXTERNAL() != null
            || Boolean.parseBoolean(properties.get("EXTERNAL"))
            || (location != null && !Boolean.parseBoolean(properties.get(TRANSACTIONAL)));
    if (external) {
      properties.put("EXTERNAL", "TRUE");
    }
    if (location != null && Boolean.parseBoolean(properties.get(TRANSACTIONAL))) {
      properties.putIfAbsent(CommittedWrites.PARAMETER, CommittedWrites.EVERY_WRITE);
    }
    Table.Kind kind = external ? Table.Kind.EXTERNAL_TABLE : Table.Kind.MANAGED_TABLE;
    return new Table(
        name,
        kind,
        layout,
        location,
        keys,
        properties,
        Clauses.currentUser(compilation.session()),
        0,
        null);
  }

  /** The table appears, or takes the place of another, only with all of its rows. */
  private long write(Table table, @Nullable TableFromQuery source) {
    if (source == null && (discovered || table.location() != null)) {
      throw Syntax.unsupported(create, "Replacing a table by one over an existing folder");
    }
    if (create.CREATE() == null) {
      compilation.session().table(create.qualifiedName());
    }
    try (RowsWrite write =
        RowsWrite.creating(compilation.query(), table, constraints, create.REPLACE() != null)) {
      write.enforce(
          constraints, check -> InsertBinder.check(compilation, check, write.layout().columns()));
      long rows = source == null ? 0 : source.write(write, queryNames);
      write.commit(false);
      return rows;
    } catch (ForagerException e) {
      if (create.ifNotExists() == null || e.code() != ErrorCode.ALREADY_EXISTS) {
        throw e;
      }
      return 0;
    }
  }

  private void checkClauses() {
    if (create.TEMPORARY() != null) {
      throw Syntax.unsupported(create, "A temporary table");
    }
    if (create.REPLACE() != null && create.ifNotExists() != null) {
      throw Syntax.error(
          create.ifNotExists(), ErrorCode.SYNTAX_ERROR, "IF NOT EXISTS cannot go with REPLACE");
    }
  }

  private <T extends TableClauseContext> Optional<T> clause(Class<T> kind) {
    return clauses.find(kind);
  }

  private @Nullable String location() {
    String path = clauses.options().get("path");
    Optional<LocationClauseContext> clause = clause(LocationClauseContext.class);
    if (clause.isPresent() && path != null) {
      throw Syntax.error(
          clause.get(), ErrorCode.INVALID_ARGUMENT, "LOCATION cannot go with the option 'path'");
    }
    return path != null
        ? Clauses.location(path, Path.of("").toAbsolutePath().toString(), create)
        : clause.map(each -> Clauses.location(each.location().string())).orElse(null);
  }

  private void shape(TableShapeContext shape, Constraints parser) {
    if (shape.FILE() != null) {
      String format = Syntax.lowerName(shape.format);
      model = model.withFormat(Formats.named(shape.format, format.replace("json", "jsonfile")));
      columns.addAll(columnsOf(format, Clauses.location(shape.path)));
    } else if (shape.qualifiedName() != null) {
      copy(compilation.session().table(shape.qualifiedName()));
    }
    for (TableElementContext element : shape.tableElement()) {
      if (element.tableConstraint() != null) {
        constraints.addAll(parser.of(element.tableConstraint()));
      } else {
        columns.add(Clauses.column(element.columnDefinition()));
        parser.of(element.columnDefinition()).forEach(constraints::addAll);
      }
    }
  }

  private void copy(Table other) {
    columns.addAll(SparkTables.columns(compilation, other));
    keys.addAll(other.partitionKeys());
    if (other.kind() == Table.Kind.VIRTUAL_VIEW) {
      return;
    }
    // The copy has its own folder, so it must not keep Spark's pointer to the other's.
    Map<String, String> serde = new LinkedHashMap<>(other.layout().format().serdeParameters());
    serde.remove("path");
    model = other.layout().withFormat(other.layout().format().withSerdeParameters(serde));
    if (clauses.provider() == null && clause(StoredAsClauseContext.class).isEmpty()) {
      properties.putAll(other.parameters());
      properties.keySet().removeIf(key -> !SparkTables.isDefining(key));
    }
  }

  /** Takes the columns from a folder's files, and returns whether it has partitions. */
  private boolean inferColumns(String format, String location) {
    if (format.equals("csv")) {
      return false;
    }
    if (format.equals("text")) {
      columns.add(Column.of("value", DataType.STRING));
      Repair.keysInFolders(compilation, location)
          .forEach(key -> columns.add(Column.of(key, DataType.STRING)));
    } else {
      columns.addAll(columnsOf(format, location));
    }
    if (clause(PartitionedClauseContext.class).isEmpty()) {
      for (String key : Repair.keysInFolders(compilation, location)) {
        columns.stream().filter(column -> column.name().equals(key)).forEach(keys::add);
      }
      columns.removeAll(keys);
    }
    return !keys.isEmpty();
  }

  private List<Column> columnsOf(String format, String location) {
    return compilation.query().path(format, location).columns().stream()
        .map(field -> Column.of(Syntax.lower(field.name()), field.type()))
        .toList();
  }

  /** Hive declares the keys here; Spark picks them from the columns. */
  private void partitionBy(PartitionedClauseContext clause) {
    for (PartitionColumnContext key : clause.partitionColumn()) {
      if (key.type() != null && create.query() != null && create.tableShape() == null) {
        columns.remove(Clauses.position(columns, key.word()));
      }
      keys.add(
          key.type() != null
              ? Clauses.column(key.word(), key.type(), key.comment())
              : columns.remove(Clauses.position(columns, key.word())));
      if (keys.get(keys.size() - 1).type().isNested()) {
        throw Syntax.error(
            key, ErrorCode.INVALID_OBJECT, "A partition key cannot be an array, map or struct");
      }
    }
  }

  private Layout layout(@Nullable String location) {
    StorageFormat format = clauses.format(model.format(), location);
    if (clauses.needsSparkProperties()) {
      properties.putAll(SparkTables.properties(requireNonNull(clauses.provider()), columns, keys));
    }
    if (columns.isEmpty() && !declaresAvroSchema(format)) {
      throw Syntax.error(
          create.qualifiedName(),
          ErrorCode.INVALID_OBJECT,
          "A table needs at least one column that is not a partition key");
    }
    Bucketing bucketing =
        clause(BucketsClauseContext.class)
            .map(each -> Clauses.bucketing(each.buckets(), columns))
            .orElse(model.bucketing());
    Layout layout = model.withColumns(columns).withFormat(format).withBucketing(bucketing);
    return clause(SkewClauseContext.class)
        .map(each -> LayoutChanges.skewed(compilation, layout, each.skew()))
        .orElse(layout);
  }

  private boolean declaresAvroSchema(StorageFormat format) {
    return Stream.concat(properties.keySet().stream(), format.serdeParameters().keySet().stream())
        .anyMatch(key -> key.startsWith("avro.schema."));
  }
}
