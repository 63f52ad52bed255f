package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.Table;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.vector.RowStore;
import io.forager.sql.internal.algebra.Columns;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.algebra.StoredRows;
import io.forager.sql.internal.grammar.SqlParser.NamesContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's steps, and its columns with their names. */
public record BoundQuery(Node node, List<Column> columns, List<String> names) {
  /** Binds a statement's query. */
  public static BoundQuery of(Compilation compilation, QueryContext query) {
    return of(compilation, query, (name, table) -> {});
  }

  /** Also reports each table and view that the query names, or a view of it does. */
  public static BoundQuery of(
      Compilation compilation,
      QueryContext query,
      BiConsumer<QualifiedNameContext, Table> tablesRead) {
    return QueryBinder.bind(new Context(compilation, null, null, null, tablesRead), query);
  }

  public Relation relation() {
    return new Relation(node, columns);
  }

  public List<Field> fields() {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Field(names.get(i), columns.get(i).type()))
        .toList();
  }

  BoundQuery withNode(Node other) {
    return new BoundQuery(other, columns, names);
  }

  /** Stored rows, in new columns of these names and types. */
  BoundQuery withRows(Columns all, RowStore rows) {
    List<Column> copies = columns.stream().map(all::copy).toList();
    return new BoundQuery(new Node.Constants(copies, new StoredRows(rows)), copies, names);
  }

  BoundQuery renamed(@Nullable NamesContext given) {
    if (given == null) {
      return this;
    }
    if (given.word().size() != columns.size()) {
      throw Syntax.error(
          given,
          ErrorCode.INVALID_QUERY,
          given.word().size() + " names are given for " + columns.size() + " columns");
    }
    return new BoundQuery(node, columns, Syntax.names(given.word()));
  }

  List<Scope.Entry> entries(List<String> qualifier) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> new Scope.Entry(qualifier, names.get(i), columns.get(i), false))
        .toList();
  }
}
