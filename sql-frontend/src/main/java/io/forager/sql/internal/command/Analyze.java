package io.forager.sql.internal.command;

import io.forager.catalog.Catalog;
import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Partition;
import io.forager.catalog.Statistics;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.table.FileSource;
import io.forager.scan.internal.table.FileSplit;
import io.forager.scan.internal.table.PartitionValues;
import io.forager.sql.internal.grammar.SqlParser.AnalyzeTableContext;
import io.forager.sql.internal.grammar.SqlParser.AnalyzeTablesContext;
import io.forager.sql.internal.grammar.SqlParser.PartitionSpecContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Carries out ANALYZE: counts each partition's files, rows and values, all in one scan. */
final class Analyze {
  private final Compilation compilation;
  private final Table table;
  private final FileSource source;

  private Analyze(Compilation compilation, Table table) {
    if (table.view() != null) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION, table.name() + " is a view, which has no statistics");
    }
    if (Policies.protect(table)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          table.name() + " has a row filter or mask, so it shows no statistics");
    }
    this.compilation = compilation;
    this.table = table;
    this.source = compilation.query().table(table);
  }

  static void table(Compilation compilation, AnalyzeTableContext statement) {
    Analyze analyze =
        new Analyze(compilation, compilation.session().table(statement.qualifiedName()));
    analyze.run(
        statement.partitionSpec(),
        statement.NOSCAN() == null,
        statement.FOR() == null ? List.of() : analyze.columns(statement.word()));
  }

  static void tables(Compilation compilation, AnalyzeTablesContext statement) {
    SessionState session = compilation.session();
    DatabaseName database =
        statement.qualifiedName() == null
            ? session.database()
            : session.databaseName(statement.qualifiedName());
    for (String name : session.catalog().tableNames(database)) {
      Table table = session.table(database.table(name));
      if (table.view() == null && !Policies.protect(table)) {
        new Analyze(compilation, table).run(null, statement.NOSCAN() == null, List.of());
      }
    }
  }

  /** The positions of the named columns, or of all that can have statistics. */
  private List<Integer> columns(List<WordContext> names) {
    List<Column> all =
        source.columns().stream().map(field -> Column.of(field.name(), field.type())).toList();
    // Spark may give the metastore a placeholder for the columns, and then it takes no others.
    Set<String> listed =
        table.layout().columns().stream()
            .map(column -> Syntax.lower(column.name()))
            .collect(Collectors.toSet());
    IntPredicate counts =
        position ->
            position < source.dataColumns()
                && ColumnSurvey.supports(source.columns().get(position).type())
                && (listed.isEmpty() || listed.contains(Syntax.lower(all.get(position).name())));
    if (names.isEmpty()) {
      return IntStream.range(0, all.size()).filter(counts).boxed().toList();
    }
    Set<Integer> positions = new LinkedHashSet<>();
    for (WordContext name : names) {
      int position = Clauses.position(all, name);
      if (counts.test(position)) {
        positions.add(position);
      } else if (position < source.dataColumns()) {
        throw Syntax.error(
            name,
            ErrorCode.UNSUPPORTED,
            "The metastore keeps no statistics of column %s, of type %s"
                .formatted(all.get(position).name(), all.get(position).typeName()));
      }
    }
    return List.copyOf(positions);
  }

  private void run(@Nullable PartitionSpecContext spec, boolean readsRows, List<Integer> columns) {
    Catalog catalog = compilation.session().catalog();
    Map<String, List<@Nullable Object>> targets = new LinkedHashMap<>();
    if (spec == null && table.partitionKeys().isEmpty()) {
      targets.put(Statistics.TABLE, List.of());
    } else {
      List<Partition> partitions =
          spec == null
              ? catalog.partitions(table, Map.of())
              : new Partitions(compilation, table).selected(spec);
      partitions.forEach(each -> targets.put(PartitionNames.of(table, each.values()), typed(each)));
    }
    if (Set.copyOf(targets.values()).size() < targets.size()) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED,
          "Two partitions of "
              + table.name()
              + " spell the same values differently, so their rows cannot be told apart");
    }
    if (targets.isEmpty()) {
      return;
    }
    List<Expr> filters = spec == null ? List.of() : covering(targets.values());
    Map<List<@Nullable Object>, List<FileSplit>> files =
        source.files(filters).stream()
            .collect(Collectors.groupingBy(split -> split.folder().partitionValues()));
    ColumnSurvey survey = new ColumnSurvey(compilation, source, columns);
    if (readsRows) {
      survey.scan(filters);
    }
    Map<String, Statistics> statistics = new LinkedHashMap<>();
    targets.forEach(
        (name, values) -> {
          List<FileSplit> own = files.getOrDefault(values, List.of());
          statistics.put(
              name,
              new Statistics(
                  own.size(),
                  own.stream().mapToLong(FileSplit::bytes).sum(),
                  readsRows ? OptionalLong.of(survey.rows(values)) : OptionalLong.empty(),
                  survey.summaries(values)));
        });
    catalog.setStatistics(table.name(), statistics);
  }

  private List<@Nullable Object> typed(Partition partition) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : partition.values()) {
      DataType type = source.columns().get(source.dataColumns() + values.size()).type();
      values.add(PartitionValues.parse(text, type, compilation.exprs().zone()));
    }
    return values;
  }

  /** Conditions that at least these partitions pass. */
  private List<Expr> covering(Collection<List<@Nullable Object>> partitions) {
    List<Expr> filters = new ArrayList<>();
    for (int position = source.dataColumns(); position < source.columns().size(); position++) {
      int key = position - source.dataColumns();
      Expr column = new Expr.Column(position, source.columns().get(position).type());
      Set<Object> values = new LinkedHashSet<>();
      partitions.forEach(each -> values.add(each.get(key)));
      boolean hasNull = values.remove(null);
      Expr listed = new Expr.In(column, List.copyOf(values));
      filters.add(hasNull ? new Expr.Or(List.of(new Expr.IsNull(column), listed)) : listed);
    }
    return filters;
  }
}
