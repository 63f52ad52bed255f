package io.forager.sql.internal.command;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.catalog.internal.PartitionNames;
import io.forager.catalog.internal.policy.Policies;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.PatternContext;
import io.forager.sql.internal.grammar.SqlParser.ShowCatalogsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowColumnsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowDatabasesContext;
import io.forager.sql.internal.grammar.SqlParser.ShowFunctionsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowPartitionsContext;
import io.forager.sql.internal.grammar.SqlParser.ShowPropertiesContext;
import io.forager.sql.internal.grammar.SqlParser.ShowTableExtendedContext;
import io.forager.sql.internal.grammar.SqlParser.ShowTablesContext;
import io.forager.sql.internal.remote.ForeignCatalog;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers SHOW, with Spark's columns. */
final class Show {
  private final Compilation compilation;
  private final SessionState session;

  Show(Compilation compilation) {
    this.compilation = compilation;
    this.session = compilation.session();
  }

  Answer run(CommandContext command) {
    if (command instanceof ShowCatalogsContext show) {
      return Answer.lines(
          "catalog", session.catalog().catalogNames().stream().filter(matcher(show.pattern())));
    }
    if (command instanceof ShowTableExtendedContext show) {
      return extended(show);
    }
    if (command instanceof ShowDatabasesContext show) {
      List<String> names =
          session.databaseNames(
              show.word() == null ? session.database().catalog() : Syntax.lowerName(show.word()));
      return Answer.lines("namespace", names.stream().filter(matcher(show.pattern())));
    }
    if (command instanceof ShowTablesContext show) {
      return tables(show);
    }
    if (command instanceof ShowColumnsContext show) {
      return columns(show);
    }
    if (command instanceof ShowPartitionsContext show) {
      return partitions(show);
    }
    if (command instanceof ShowPropertiesContext show) {
      return properties(show);
    }
    ShowFunctionsContext show = (ShowFunctionsContext) command;
    return FunctionCommands.show(session, show, matcher(show.pattern()));
  }

  private Answer extended(ShowTableExtendedContext show) {
    DatabaseName database =
        show.qualifiedName() == null
            ? session.database()
            : session.databaseName(show.qualifiedName());
    Predicate<String> wanted = matcher(show.pattern());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (String name : session.catalog().tableNames(session.database(database).name())) {
      if (wanted.test(name)) {
        String information =
            new Describe(compilation)
                .information(session.table(database.table(name)), show.partitionSpec());
        rows.add(Answer.row(database.name(), name, false, information));
      }
    }
    for (Table view : session.temporaryViews().values()) {
      if (wanted.test(view.name().name())) {
        rows.add(
            Answer.row(
                "",
                view.name().name(),
                true,
                new Describe(compilation).information(view, show.partitionSpec())));
      }
    }
    return Answer.of(
        List.of(
            new Field("namespace", DataType.STRING),
            new Field("tableName", DataType.STRING),
            new Field("isTemporary", DataType.BOOLEAN),
            new Field("information", DataType.STRING)),
        rows);
  }

  private Answer tables(ShowTablesContext show) {
    DatabaseName database =
        show.qualifiedName() == null
            ? session.database()
            : session.databaseName(show.qualifiedName());
    Predicate<String> wanted = matcher(show.pattern());
    boolean views = show.VIEWS() != null;
    List<List<@Nullable Object>> rows = new ArrayList<>();
    ForeignCatalog foreign = ForeignCatalog.find(session.catalog(), database.catalog());
    for (String name :
        foreign != null
            ? foreign.tableNames(database)
            : session.catalog().tableNames(session.database(database).name())) {
      if (wanted.test(name)
          && (!views
              || (foreign == null
                  && session.table(database.table(name)).kind() == Table.Kind.VIRTUAL_VIEW))) {
        rows.add(Answer.row(database.name(), name, false));
      }
    }
    session.temporaryViews().keySet().stream()
        .filter(wanted)
        .forEach(name -> rows.add(Answer.row("", name, true)));
    return Answer.of(
        List.of(
            new Field("namespace", DataType.STRING),
            new Field(views ? "viewName" : "tableName", DataType.STRING),
            new Field("isTemporary", DataType.BOOLEAN)),
        rows);
  }

  private Answer columns(ShowColumnsContext show) {
    Table table =
        show.database == null
            ? session.shownTable(show.table)
            : session.table(
                SessionState.tableName(
                    show.table,
                    new DatabaseName(session.database().catalog(), Syntax.name(show.database))));
    return Answer.lines(
        "col_name",
        Stream.concat(
                SparkTables.columns(compilation, table).stream(), table.partitionKeys().stream())
            .map(Column::name));
  }

  private Answer partitions(ShowPartitionsContext show) {
    Table table = session.table(show.qualifiedName());
    Partitions partitions = new Partitions(compilation, table);
    partitions.requirePartitioned();
    return Answer.lines(
        "partition",
        show.partitionSpec() == null && !Policies.protect(table)
            ? session.catalog().partitionNames(table.name()).stream()
            : partitions.visible(show.partitionSpec()).stream()
                .map(partition -> PartitionNames.of(table, partition.values())));
  }

  private Answer properties(ShowPropertiesContext show) {
    Map<String, String> properties = session.table(show.qualifiedName()).parameters();
    Set<String> keys =
        show.propertyKey() == null
            ? new TreeSet<>(properties.keySet())
            : Set.of(Clauses.key(show.propertyKey()));
    return Answer.texts(
        List.of("key", "value"),
        keys.stream().map(key -> Answer.row(key, properties.get(key))).toList());
  }

  /** Takes Spark's {@code *} and {@code |}, and Hive's {@code %} and {@code _}. */
  static Predicate<String> matcher(@Nullable PatternContext pattern) {
    if (pattern == null) {
      return name -> true;
    }
    List<Pattern> choices = new ArrayList<>();
    for (String choice : Syntax.string(pattern.string()).strip().split("\\|", -1)) {
      String regex =
          Stream.of(choice.split("[*%]+", -1))
              .map(part -> Pattern.quote(part).replace("_", "\\E.\\Q"))
              .collect(joining(".*"));
      choices.add(Pattern.compile(regex, Pattern.CASE_INSENSITIVE));
    }
    return name -> choices.stream().anyMatch(choice -> choice.matcher(name).matches());
  }
}
