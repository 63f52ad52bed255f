package io.forager.sql.internal.command;

import io.forager.catalog.Column;
import io.forager.catalog.Field;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.write.RowsWrite;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.bind.BoundQuery;
import io.forager.sql.internal.bind.InsertBinder;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The rows of CREATE TABLE AS. */
record TableFromQuery(Compilation compilation, QueryContext text, BoundQuery rows) {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  TableFromQuery(Compilation compilation, QueryContext text) {
    this(compilation, text, BoundQuery.of(compilation, text));
  }

  /** As in Hive, an expression with no alias is called _c and its position. */
  List<Column> columns() {
    String source = Syntax.text(text);
    List<Column> columns = new ArrayList<>();
    for (Field field : rows.fields()) {
      String name = field.name();
      boolean isName =
          PLAIN_NAME.matcher(name).matches()
              || source.contains(Syntax.quoteName(name))
              || !looksComputed(name);
      columns.add(Column.of(isName ? Syntax.lower(name) : "_c" + columns.size(), field.type()));
    }
    return columns;
  }

  /** Fills a new table. The query's columns go to the table's of these names. */
  long write(RowsWrite write, List<String> names) {
    List<Field> targets = write.layout().columns();
    if (rows.columns().size() != targets.size()) {
      throw InsertBinder.wrongCount(text, "The query", rows.columns().size(), targets);
    }
    List<Expr.Column> ordered = new ArrayList<>();
    for (Field target : targets) {
      int position = names.indexOf(Syntax.lower(target.name()));
      Expr.Column column = rows.columns().get(position < 0 ? ordered.size() : position);
      ordered.add(column);
    }
    return write.write(compilation.plan(new Relation(rows.node(), ordered)));
  }

  /** A name that came from a file's header may hold spaces and dashes. */
  private boolean looksComputed(String name) {
    return name.contains("(") || Syntax.text(text).contains(name);
  }
}
