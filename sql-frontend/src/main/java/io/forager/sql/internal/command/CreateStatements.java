package io.forager.sql.internal.command;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.Constraint;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.policy.Policy;
import io.forager.catalog.pipeline.Dataset;
import io.forager.sql.internal.bind.ViewDefinition;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the statement that would create a table or view again. */
final class CreateStatements {
  static final String LAST_CHANGE = "transient_lastDdlTime";

  /** Properties that other clauses spell, or that the metastore keeps up. */
  private static final Set<String> UNLISTED =
      Set.of(
          Clauses.COMMENT,
          LAST_CHANGE,
          Dataset.Kind.PROPERTY,
          "EXTERNAL",
          "COLUMN_STATS_ACCURATE",
          "numFiles",
          "numFilesErasureCoded",
          "numPartitions",
          "numRows",
          "rawDataSize",
          "totalSize");

  private final Table table;
  private final List<Constraint> constraints;
  private final StringJoiner lines = new StringJoiner("\n");

  private CreateStatements(Table table, List<Constraint> constraints) {
    this.constraints = constraints;
    this.table = table;
  }

  static Answer answer(Table table, List<Constraint> constraints) {
    CreateStatements statement = new CreateStatements(table, constraints);
    if (table.kind() == Table.Kind.VIRTUAL_VIEW) {
      statement.view();
    } else {
      statement.table();
    }
    return answer(statement.lines.toString());
  }

  static Answer answer(String statement) {
    return Answer.lines("createtab_stmt", Stream.of(statement));
  }

  static String quote(TableName name) {
    DatabaseName database = name.database();
    return Stream.of(database.catalog(), database.name(), name.name())
        .skip(database.catalog().equals(DatabaseName.DEFAULT_CATALOG) ? 1 : 0)
        .map(Syntax::quoteName)
        .collect(joining("."));
  }

  /** With the catalog even if it is Hive's, for a session that may be in another. */
  static String quoteInFull(TableName name) {
    boolean isHives = name.database().catalog().equals(DatabaseName.DEFAULT_CATALOG);
    return (isHives ? DatabaseName.DEFAULT_CATALOG + "." : "") + quote(name);
  }

  private void view() {
    Stream<String> columns =
        table.layout().columns().stream()
            .map(column -> Syntax.quoteName(column.name()) + comment(column));
    lines.add("CREATE VIEW " + quote(table.name()) + " " + block(columns));
    addText("COMMENT", table.parameters().get(Clauses.COMMENT));
    addProperties();
    lines.add("AS " + ViewDefinition.of(table).text());
  }

  private void table() {
    Layout layout = table.layout();
    String create = table.kind() == Table.Kind.EXTERNAL_TABLE ? "CREATE EXTERNAL" : "CREATE";
    lines.add(
        create
            + " TABLE "
            + quote(table.name())
            + definitions(layout.columns(), Constraints.clauses(constraints, null)));
    addText("COMMENT", table.parameters().get(Clauses.COMMENT));
    if (!table.partitionKeys().isEmpty()) {
      lines.add("PARTITIONED BY" + definitions(table.partitionKeys(), List.of()));
    }
    addBuckets(layout.bucketing());
    addSkew(layout.details());
    StorageFormat format = layout.format();
    addText("ROW FORMAT SERDE", format.serde());
    Map<String, String> serde = new LinkedHashMap<>(format.serdeParameters());
    // A copy of a managed table gets its own folder, and must not point Spark at this one.
    if (table.kind() == Table.Kind.MANAGED_TABLE && SparkTables.isDataSource(table)) {
      serde.remove("path");
    }
    addProperties("WITH SERDEPROPERTIES", serde);
    addText("STORED AS INPUTFORMAT", format.inputFormat());
    addText("OUTPUTFORMAT", format.outputFormat());
    // With a LOCATION, the new table would not own its folder.
    if (table.kind() == Table.Kind.EXTERNAL_TABLE) {
      addText("LOCATION", table.location());
    }
    addProperties();
    Policy filter = Policies.of(table).filter();
    if (filter != null) {
      lines.add("WITH ROW FILTER " + PolicyClauses.filterText(filter));
    }
  }

  private void addBuckets(Bucketing buckets) {
    if (buckets.count() <= 0 || buckets.columns().isEmpty()) {
      return;
    }
    lines.add("CLUSTERED BY " + list(buckets.columns().stream().map(Syntax::quoteName)));
    if (!buckets.sortedBy().isEmpty()) {
      lines.add(
          "SORTED BY "
              + list(
                  buckets.sortedBy().stream()
                      .map(c -> Syntax.quoteName(c.name()) + (c.ascending() ? " ASC" : " DESC"))));
    }
    lines.add("INTO " + buckets.count() + " BUCKETS");
  }

  private void addSkew(Layout.Details details) {
    if (!details.skewedColumns().isEmpty()) {
      Stream<String> values =
          details.skewedValues().stream().map(row -> list(row.stream().map(Syntax::quoteString)));
      lines.add(
          "SKEWED BY %s ON %s%s"
              .formatted(
                  list(details.skewedColumns().stream().map(Syntax::quoteName)),
                  list(values),
                  details.storedAsSubDirectories() ? " STORED AS DIRECTORIES" : ""));
    }
  }

  private void addText(String clause, @Nullable String value) {
    if (value != null) {
      lines.add(clause + " " + Syntax.quoteString(value));
    }
  }

  private void addProperties() {
    Map<String, String> listed = new HashMap<>(Policies.NONE.on(table).parameters());
    listed.keySet().removeIf(key -> UNLISTED.contains(key) || ViewDefinition.isOwnProperty(key));
    addProperties("TBLPROPERTIES", listed);
  }

  private void addProperties(String clause, Map<String, String> properties) {
    if (!properties.isEmpty()) {
      Stream<String> pairs =
          new TreeMap<>(properties)
              .entrySet().stream()
                  .map(
                      e -> Syntax.quoteString(e.getKey()) + "=" + Syntax.quoteString(e.getValue()));
      lines.add(clause + " " + block(pairs));
    }
  }

  private String definitions(List<Column> columns, List<String> more) {
    return columns.isEmpty()
        ? ""
        : " " + block(Stream.concat(columns.stream().map(this::definition), more.stream()));
  }

  private String definition(Column column) {
    StringJoiner words =
        new StringJoiner(" ").add(Syntax.quoteName(column.name())).add(column.typeName());
    Constraints.clauses(constraints, column.name()).forEach(words::add);
    Policy mask = Policies.of(table).masks().get(Syntax.lower(column.name()));
    return words + comment(column) + (mask == null ? "" : " MASK " + PolicyClauses.maskText(mask));
  }

  private static String comment(Column column) {
    return column.comment() == null ? "" : " COMMENT " + Syntax.quoteString(column.comment());
  }

  private static String block(Stream<String> items) {
    return items.collect(joining(",\n  ", "(\n  ", ")"));
  }

  private static String list(Stream<String> items) {
    return items.collect(joining(", ", "(", ")"));
  }
}
