package io.forager.sql.internal.command;

import io.forager.catalog.Bucketing;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.Database;
import io.forager.catalog.Field;
import io.forager.catalog.Layout;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.catalog.internal.service.ServiceSource;
import io.forager.catalog.pipeline.Dataset;
import io.forager.catalog.pipeline.Lineage;
import io.forager.catalog.pipeline.Pipelines;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeDatabaseContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeFunctionContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeQueryContext;
import io.forager.sql.internal.grammar.SqlParser.DescribeTableContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionSpecContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Answers one DESCRIBE, with Spark's columns and headings. */
final class Describe {
  private static final List<String> COLUMNS = List.of("col_name", "data_type", "comment");
  private static final List<String> FACTS = List.of("info_name", "info_value");

  private final Compilation compilation;
  private final SessionState session;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  Describe(Compilation compilation) {
    this.compilation = compilation;
    this.session = compilation.session();
  }

  Answer run(CommandContext command) {
    if (command instanceof DescribeDatabaseContext describe) {
      database(session.database(session.databaseName(describe.qualifiedName())));
      return facts();
    }
    if (command instanceof DescribeQueryContext describe) {
      compilation.deferSubqueries();
      for (Field field : BoundQuery.of(compilation, describe.query()).fields()) {
        column(Column.of(field.name(), field.type()));
      }
      return Answer.texts(COLUMNS, rows);
    }
    if (command instanceof DescribeTableContext describe) {
      return table(describe);
    }
    return FunctionCommands.describe(session, (DescribeFunctionContext) command);
  }

  /** A line for each detail of a table or partition, and then for each column. */
  String information(Table table, @Nullable PartitionSpecContext spec) {
    if (spec == null) {
      details(table);
    } else {
      details(table, partition(table, spec));
    }
    StringBuilder text = new StringBuilder();
    rows.forEach(row -> text.append(row.get(0)).append(": ").append(row.get(1)).append('\n'));
    text.append("Schema: root\n");
    columns(table)
        .forEach(each -> text.append(" |-- %s: %s\n".formatted(each.name(), each.typeName())));
    return text.toString();
  }

  private Partition partition(Table table, PartitionSpecContext spec) {
    PolicyClauses.requireManager(session, table);
    Partition partition = new Partitions(compilation, table).one(spec);
    return Policies.protect(table) ? partition.withParameters(Map.of()) : partition;
  }

  private List<Column> columns(Table table) {
    List<Column> columns = new ArrayList<>(SparkTables.columns(compilation, table));
    columns.addAll(table.partitionKeys());
    return columns;
  }

  /** The parameters that hold the statistics of a partition, or of all of a table, by name. */
  private Map<String, Map<String, String>> statistics(Table table, @Nullable Partition partition) {
    if (table.partitionKeys().isEmpty() || table.view() != null || Policies.protect(table)) {
      return Map.of(Statistics.TABLE, table.parameters());
    }
    Map<String, Map<String, String>> parameters = new HashMap<>();
    for (Partition each :
        partition != null ? List.of(partition) : session.catalog().partitions(table, Map.of())) {
      parameters.put(PartitionNames.of(table, each.values()), each.parameters());
    }
    return parameters;
  }

  private void database(Database database) {
    fact("Catalog Name", database.name().catalog());
    fact("Namespace Name", database.name().name());
    fact("Comment", database.comment());
    fact("Location", database.location());
    fact("Managed Location", database.managedLocation());
    fact("Owner", database.owner() == null ? null : database.owner().name());
    fact("Properties", database.parameters());
  }

  private Answer table(DescribeTableContext describe) {
    Table table = session.shownTable(describe.table);
    Partition partition =
        describe.partitionSpec() == null ? null : partition(table, describe.partitionSpec());
    List<Column> columns = columns(table);
    if (describe.column != null) {
      Column column = columns.get(Clauses.position(columns, describe.column.identifier()));
      for (String field : Syntax.names(describe.column.word())) {
        DataType type = compilation.exprs().field(new Expr.Column(0, column.type()), field).type();
        column = Column.of(column.name() + "." + field, type);
      }
      fact("col_name", column.name());
      fact("data_type", column.typeName());
      fact("comment", column.comment());
      if (describe.detail != null) {
        StatisticsText.column(session.catalog(), table, column, statistics(table, partition))
            .forEach(this::fact);
      }
      return facts();
    }
    columns.forEach(this::column);
    if (!table.partitionKeys().isEmpty()) {
      rows.add(Answer.row("# Partition Information", "", ""));
      rows.add(Answer.row("# col_name", "data_type", "comment"));
      table.partitionKeys().forEach(this::column);
    }
    if (describe.detail != null && partition != null) {
      heading("# Detailed Partition Information");
      details(table, partition);
    } else if (describe.detail != null) {
      heading("# Detailed Table Information");
      details(table);
    }
    return Answer.texts(COLUMNS, rows);
  }

  private void details(Table table) {
    name(table);
    fact("Owner", table.owner() == null ? null : table.owner().name());
    fact("Created Time", Instant.ofEpochSecond(table.createTime()).toString());
    Dataset.Kind dataset =
        ServiceSource.isForager(session.catalog()) ? Dataset.Kind.of(table) : null;
    fact("Type", dataset == null ? kind(table.kind()) : dataset.name());
    if (dataset != null) {
      fact(
          "Pipeline",
          Objects.requireNonNullElse(
              Pipelines.of(session.catalog()).lineage(table.name()).pipelineId(),
              Lineage.NOT_AVAILABLE));
    }
    fact("Comment", table.parameters().get(Clauses.COMMENT));
    if (table.view() != null) {
      fact("View Text", table.view().expanded());
      fact("View Original Text", table.view().original());
    }
    Policies policies = Policies.of(table);
    fact(
        "Row Filter",
        policies.filter() == null ? null : PolicyClauses.filterText(policies.filter()));
    policies
        .masks()
        .forEach((column, mask) -> fact("Mask of " + column, PolicyClauses.maskText(mask)));
    fact("Table Properties", Policies.NONE.on(table).parameters());
    fact("Statistics", StatisticsText.size(List.copyOf(statistics(table, null).values())));
    storage(table.location(), table.layout());
  }

  private void details(Table table, Partition partition) {
    name(table);
    fact("Partition Values", PartitionNames.of(table, partition.values()));
    fact("Created Time", Instant.ofEpochSecond(partition.createTime()).toString());
    fact("Partition Parameters", partition.parameters());
    fact("Partition Statistics", StatisticsText.size(List.of(partition.parameters())));
    storage(partition.location(), partition.layout());
  }

  private void heading(String title) {
    rows.add(Answer.row("", "", ""));
    rows.add(Answer.row(title, "", ""));
  }

  private void name(Table table) {
    fact("Catalog", table.name().database().catalog());
    fact("Database", table.name().database().name());
    fact("Table", table.name().name());
  }

  private void storage(@Nullable String location, Layout layout) {
    Bucketing buckets = layout.bucketing();
    if (buckets.count() > 0) {
      fact("Num Buckets", Integer.toString(buckets.count()));
      fact("Bucket Columns", buckets.columns().toString());
      fact(
          "Sort Columns",
          buckets.sortedBy().stream().map(Bucketing.SortColumn::name).toList().toString());
    }
    fact("Location", location);
    fact("Serde Library", layout.format().serde());
    fact("InputFormat", layout.format().inputFormat());
    fact("OutputFormat", layout.format().outputFormat());
    fact("Storage Properties", layout.format().serdeParameters());
  }

  private void column(Column column) {
    rows.add(Answer.row(column.name(), column.typeName(), column.comment()));
  }

  private void fact(String name, @Nullable String value) {
    if (value != null) {
      rows.add(Answer.row(name, value, ""));
    }
  }

  private void fact(String name, Map<String, String> properties) {
    fact(name, properties.isEmpty() ? null : new TreeMap<>(properties).entrySet().toString());
  }

  private Answer facts() {
    return Answer.texts(FACTS, rows.stream().map(row -> row.subList(0, 2)).toList());
  }

  static String kind(Table.Kind kind) {
    return kind.name().replaceAll("_TABLE|VIRTUAL_", "");
  }
}
