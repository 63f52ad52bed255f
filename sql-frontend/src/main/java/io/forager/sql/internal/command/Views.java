package io.forager.sql.internal.command;

import io.forager.catalog.Column;
import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.Layout;
import io.forager.catalog.StorageFormat;
import io.forager.catalog.Table;
import io.forager.catalog.TableName;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.bind.ViewDefinition;
import io.forager.sql.internal.grammar.SqlParser.CacheContext;
import io.forager.sql.internal.grammar.SqlParser.CreateViewContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.ViewColumnContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.session.SessionState;
import io.forager.sql.internal.session.SparkTables;
import io.forager.sql.internal.syntax.KeywordLexer;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.misc.Interval;

/** Creates and replaces views. */
final class Views {
  private Views() {}

  static void checkKind(Table table, boolean view, String verb) {
    if (view != (table.kind() == Table.Kind.VIRTUAL_VIEW)) {
      throw new ForagerException(
          ErrorCode.INVALID_OPERATION,
          "%s is a %s, which %s %s cannot change"
              .formatted(table.name(), view ? "table" : "view", verb, view ? "VIEW" : "TABLE"));
    }
  }

  static void create(Compilation compilation, CreateViewContext create) {
    SessionState session = compilation.session();
    boolean temporary = create.TEMPORARY() != null;
    Map<String, String> properties = Clauses.properties(create.properties());
    if (create.comment() != null) {
      properties.put(Clauses.COMMENT, Syntax.string(create.comment().string()));
    }
    Table blank = blank(session, create.qualifiedName(), properties, temporary);
    QueryContext query = create.query() != null ? create.query() : ofFiles(create, temporary);
    Table view = define(compilation, blank, query, create.viewColumn(), temporary);
    Clauses.tolerating(
        create.ifNotExists() != null,
        Clauses.EXISTING,
        () -> store(session, view, temporary, create.REPLACE() != null));
  }

  /** No rows are kept between statements, so this only checks a name or gives one to a query. */
  static void cache(Compilation compilation, CacheContext cache) {
    SessionState session = compilation.session();
    if (cache.query() == null) {
      session.table(cache.qualifiedName());
    } else {
      Table blank = blank(session, cache.qualifiedName(), Map.of(), true);
      store(session, define(compilation, blank, cache.query(), List.of(), true), true, false);
    }
  }

  private static Table blank(
      SessionState session,
      QualifiedNameContext name,
      Map<String, String> properties,
      boolean temporary) {
    if (temporary && !name.word().isEmpty()) {
      throw Syntax.error(name, ErrorCode.SYNTAX_ERROR, "A temporary view has no database");
    }
    return new Table(
        session.tableName(name),
        Table.Kind.VIRTUAL_VIEW,
        Layout.of(List.of(), StorageFormat.NONE),
        null,
        List.of(),
        properties,
        Clauses.currentUser(session),
        0,
        null);
  }

  /** Spark's {@code USING parquet OPTIONS (path '/dir')}, as the query that it means. */
  private static QueryContext ofFiles(CreateViewContext create, boolean temporary) {
    Map<String, String> options = Clauses.properties(create.viewFiles().properties());
    String path = options.remove("path");
    if (!temporary || path == null || !options.isEmpty()) {
      throw Syntax.unsupported(
          create.viewFiles(), "USING, but in a temporary view whose one option is its path,");
    }
    String format = Syntax.quoteName(Syntax.name(create.viewFiles().word()));
    return Parsing.query("SELECT * FROM " + format + "." + Syntax.quoteName(path), "the view");
  }

  /** A stored view with another query. */
  static Table withQuery(Compilation compilation, Table view, QueryContext query) {
    return define(compilation, view, query, List.of(), false);
  }

  private static void store(SessionState session, Table view, boolean temporary, boolean replace) {
    String name = view.name().name();
    if (!temporary) {
      try {
        session.catalog().createTable(view);
      } catch (ForagerException e) {
        if (!replace || e.code() != ErrorCode.ALREADY_EXISTS) {
          throw e;
        }
        Table old = session.table(view.name());
        checkKind(old, true, "CREATE OR REPLACE");
        session.catalog().alterTable(view.name(), view.withOwner(old.owner()), false);
      }
    } else if (replace || !session.temporaryViews().containsKey(name)) {
      session.temporaryViews().put(name, view);
    } else {
      throw new ForagerException(
          ErrorCode.ALREADY_EXISTS, "Temporary view " + name + " already exists");
    }
  }

  private static Table define(
      Compilation compilation,
      Table view,
      QueryContext query,
      List<ViewColumnContext> names,
      boolean temporary) {
    String text = Syntax.text(query);
    if (!KeywordLexer.parameterOffsets(text).isEmpty()) {
      throw Syntax.error(query, ErrorCode.INVALID_QUERY, "A view cannot hold a parameter (?)");
    }
    compilation.deferSubqueries();
    Map<QualifiedNameContext, TableName> stored =
        new TreeMap<>(Comparator.comparingInt(name -> name.start.getStartIndex()));
    BoundQuery rows =
        BoundQuery.of(
            compilation,
            query,
            (name, read) -> {
              boolean readsTemporary = read == compilation.session().temporaryView(name);
              checkUse(view, temporary, read, readsTemporary);
              if (!readsTemporary && name.start.getInputStream() == query.start.getInputStream()) {
                stored.put(name, read.name());
              }
            });
    if (!temporary && !compilation.calledFunctions().isEmpty()) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "A stored view cannot use a temporary function");
    }
    List<Column> columns = columns(rows, names, text);
    Clauses.checkDistinct(view.name(), columns.stream());
    Map<String, String> properties = new LinkedHashMap<>(view.parameters());
    properties
        .keySet()
        .removeIf(key -> ViewDefinition.isOwnProperty(key) || SparkTables.isDefining(key));
    properties.putAll(ViewDefinition.properties(compilation.session().database(), rows.names()));
    return new Table(
        view.name(),
        view.kind(),
        view.layout().withColumns(columns),
        null,
        List.of(),
        properties,
        view.owner(),
        view.createTime(),
        new Table.ViewText(text, qualify(query, stored)));
  }

  private static void checkUse(Table view, boolean temporary, Table read, boolean readsTemporary) {
    if (readsTemporary && !temporary) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "A stored view cannot use a temporary one");
    }
    if (temporary
        ? readsTemporary && read.name().name().equals(view.name().name())
        : read.name().equals(view.name()) && read.kind() == view.kind()) {
      throw new ForagerException(
          ErrorCode.INVALID_OBJECT, "View " + view.name() + " would be defined in terms of itself");
    }
  }

  private static List<Column> columns(BoundQuery rows, List<ViewColumnContext> names, String text) {
    List<Field> fields = rows.fields();
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw Syntax.error(
          names.get(0),
          ErrorCode.INVALID_QUERY,
          names.size() + " names are given for " + fields.size() + " columns");
    }
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      int i = columns.size();
      ViewColumnContext given = names.isEmpty() ? null : names.get(i);
      // An expression's text is no name for a stored column, so it gets the one that Hive gives.
      boolean named =
          field.name().matches("[\\p{L}\\w ]+") || text.contains(Syntax.quoteName(field.name()));
      String own = named ? field.name() : "_c" + i;
      columns.add(
          new Column(
              Syntax.lower(given == null ? own : Syntax.name(given.word())),
              hiveName(field.type()),
              given == null ? null : Clauses.comment(given.comment())));
    }
    return columns;
  }

  /** The query with its tables' databases written out, for Hive, which knows no current one. */
  private static String qualify(QueryContext query, Map<QualifiedNameContext, TableName> tables) {
    CharStream source = query.start.getInputStream();
    StringBuilder text = new StringBuilder();
    int next = query.start.getStartIndex();
    for (Map.Entry<QualifiedNameContext, TableName> table : tables.entrySet()) {
      text.append(source.getText(Interval.of(next, table.getKey().start.getStartIndex() - 1)));
      text.append(CreateStatements.quote(table.getValue()));
      next = table.getKey().stop.getStopIndex() + 1;
    }
    return text.append(source.getText(Interval.of(next, query.stop.getStopIndex()))).toString();
  }

  /** Hive has one name for each kind of interval. */
  private static String hiveName(DataType type) {
    return type.toString()
        .replaceAll("interval (year|month)( to month)?\\b", "interval_year_month")
        .replaceAll("interval (day|hour|minute|second)( to \\w+)?\\b", "interval_day_time");
  }
}
