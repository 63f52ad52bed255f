package io.forager.sql.internal.command;

import static java.util.Objects.requireNonNull;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.CommittedWrites;
import io.forager.catalog.Constraint;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.sql.internal.grammar.SqlParser.BucketsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.CommentClauseContext;
import io.forager.sql.internal.grammar.SqlParser.CreateTableContext;
import io.forager.sql.internal.grammar.SqlParser.DelimitedClauseContext;
import io.forager.sql.internal.grammar.SqlParser.LocationClauseContext;
import io.forager.sql.internal.grammar.SqlParser.OptionsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionColumnContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionedClauseContext;
import io.forager.sql.internal.grammar.SqlParser.PropertiesClauseContext;
import io.forager.sql.internal.grammar.SqlParser.SerdeClauseContext;
import io.forager.sql.internal.grammar.SqlParser.SkewClauseContext;
import io.forager.sql.internal.grammar.SqlParser.StoredAsClauseContext;
import io.forager.sql.internal.grammar.SqlParser.StoredByClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableClauseContext;
import io.forager.sql.internal.grammar.SqlParser.TableElementContext;
import io.forager.sql.internal.grammar.SqlParser.TableShapeContext;
import io.forager.sql.internal.grammar.SqlParser.UsingClauseContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out one CREATE TABLE, in Hive's form or Spark's. */
final class CreateTable {
  private static final String TRANSACTIONAL = "transactional";

  private final Compilation compilation;
  private final CreateTableContext create;
  private final Map<String, String> properties = new LinkedHashMap<>();
  private final List<Column> columns = new ArrayList<>();
  private final List<Column> keys = new ArrayList<>();
  private final List<Constraint> constraints = new ArrayList<>();

  /** What holds unless a clause says otherwise. */
  private Layout model = Layout.of(List.of(), StorageFormat.PARQUET);

  CreateTable(Compilation compilation, CreateTableContext create) {
    this.compilation = compilation;
    this.create = create;
  }

  void run() {
    checkClauses();
    TableName name = compilation.session().tableName(create.qualifiedName());
    if (create.TRANSACTIONAL() != null) {
      properties.put(TRANSACTIONAL, "true");
      model = model.withFormat(StorageFormat.ORC);
    }
    String location = location();
    boolean discovered = false;
    if (create.tableShape() != null) {
      shape(create.tableShape(), new Constraints(name));
      // A foreign key may refer to a key of its own table.
      constraints.sort(Comparator.comparing(Constraint::kind));
    } else if (provider() != null && location != null) {
      discovered = inferColumns(requireNonNull(provider()), location);
    }
    clause(PartitionedClauseContext.class).ifPresent(this::partitionBy);
    clause(CommentClauseContext.class)
        .ifPresent(each -> properties.put(Clauses.COMMENT, Syntax.string(each.comment().string())));
    clause(PropertiesClauseContext.class)
        .ifPresent(each -> properties.putAll(Clauses.properties(each.properties())));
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
    Table table =
        new Table(
            name,
            kind,
            layout,
            location,
            keys,
            properties,
            Clauses.currentUser(compilation.session()),
            0,
            null);
    boolean repair = discovered;
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> {
          compilation
              .session()
              .catalog()
              .createTable(PolicyClauses.declare(compilation, table, create), constraints);
          if (repair) {
            new Repair(compilation, compilation.session().table(name)).run(true, false);
          }
        });
  }

  private void checkClauses() {
    if (create.query() != null) {
      throw Syntax.unsupported(create.query(), "CREATE TABLE AS");
    }
    if (create.TEMPORARY() != null) {
      throw Syntax.unsupported(create, "A temporary table");
    }
    Set<String> seen = new HashSet<>();
    for (TableClauseContext clause : create.tableClause()) {
      if (clause instanceof StoredByClauseContext) {
        throw Syntax.unsupported(clause, "A storage handler (STORED BY)");
      }
      if (!seen.add(Syntax.lower(clause.start.getText()))) {
        throw Syntax.error(clause, ErrorCode.SYNTAX_ERROR, "This clause is given twice");
      }
    }
    if (provider() != null && (seen.contains("row") || seen.contains("stored"))) {
      throw Syntax.error(
          create, ErrorCode.SYNTAX_ERROR, "USING cannot go with ROW FORMAT or STORED AS");
    }
  }

  private <T extends TableClauseContext> Optional<T> clause(Class<T> kind) {
    return Optional.ofNullable(create.getRuleContext(kind, 0));
  }

  /** What USING names, unless that is Hive. */
  private @Nullable String provider() {
    return clause(UsingClauseContext.class)
        .map(using -> Syntax.lower(String.join(".", Syntax.parts(using.qualifiedName()))))
        .filter(name -> !name.equals("hive"))
        .orElse(null);
  }

  private Map<String, String> options() {
    return Clauses.properties(
        clause(OptionsClauseContext.class).map(OptionsClauseContext::properties).orElse(null));
  }

  private @Nullable String location() {
    String path = options().get("path");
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
    if (provider() == null && clause(StoredAsClauseContext.class).isEmpty()) {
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
    StorageFormat format = provider() == null ? hiveFormat() : sparkFormat(location);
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

  private StorageFormat hiveFormat() {
    if (!options().isEmpty()) {
      throw Syntax.unsupported(create, "OPTIONS without USING and a file format");
    }
    Optional<SerdeClauseContext> serde = clause(SerdeClauseContext.class);
    Optional<DelimitedClauseContext> delimited = clause(DelimitedClauseContext.class);
    StorageFormat format =
        clause(StoredAsClauseContext.class)
            .map(each -> Formats.of(each.fileFormat()))
            .orElse(
                serde.isPresent() || delimited.isPresent() ? StorageFormat.TEXT : model.format());
    if (serde.isPresent()) {
      return Formats.withSerde(format, Syntax.string(serde.get().string()))
          .withSerdeParameters(Clauses.properties(serde.get().properties()));
    }
    return delimited.map(Formats::delimiters).map(format::withSerdeParameters).orElse(format);
  }

  private StorageFormat sparkFormat(@Nullable String location) {
    String provider = requireNonNull(provider());
    Map<String, String> options = options();
    options.remove("path");
    if (!Set.of("csv", "json", "text").contains(provider)) {
      return Formats.named(clause(UsingClauseContext.class).orElseThrow(), provider)
          .withSerdeParameters(options);
    }
    // No SerDe of Hive's reads these as Spark does.
    properties.putAll(SparkTables.properties(provider, columns, keys));
    if (location != null) {
      options.put("path", location);
    }
    return Formats.SEQUENCE_FILE.withSerdeParameters(options);
  }
}
