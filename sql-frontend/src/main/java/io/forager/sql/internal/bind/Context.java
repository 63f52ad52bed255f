package io.forager.sql.internal.bind;

import io.forager.catalog.Catalog;
import io.forager.catalog.DatabaseName;
import io.forager.catalog.Table;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.algebra.Columns;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.subquery.NodeBuilder;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where in a statement a query stands.
 *
 * @param view the innermost view whose text this is
 * @param withClause the innermost query that a WITH clause names
 * @param outer the query that this one is a subquery of
 * @param tablesRead receives each table and view that is named, also by a view
 */
record Context(
    Compilation compilation,
    @Nullable View view,
    @Nullable NamedQuery withClause,
    @Nullable Correlation outer,
    BiConsumer<QualifiedNameContext, Table> tablesRead) {

  /**
   * A view that is being read, within {@code parent}.
   *
   * @param definer whose rights its text has; null for the session's, even within another's view
   */
  record View(
      ViewDefinition definition,
      boolean temporary,
      @Nullable String definer,
      @Nullable View parent) {}

  /** At the top of a statement. */
  static Context of(Compilation compilation) {
    return new Context(compilation, null, null, null, (name, table) -> {});
  }

  Exprs exprs() {
    return compilation.exprs();
  }

  Columns columns() {
    return compilation.columns();
  }

  NodeBuilder builder(Node node) {
    return new NodeBuilder(compilation, node);
  }

  /** The catalog, with the rights that hold here. */
  Catalog catalog() {
    return compilation.catalog(definer());
  }

  @Nullable String definer() {
    return view == null ? null : view.definer();
  }

  /** Whether a view or function of this definer has other rights than the text that uses it. */
  boolean isAnother(@Nullable String definer) {
    return definer != null
        && !definer.equalsIgnoreCase(
            Objects.requireNonNullElseGet(definer(), () -> compilation.identity().name()));
  }

  DatabaseName database() {
    return view == null ? compilation.session().database() : view.definition().database();
  }

  /** A stored view means the same in every session, so it sees nothing temporary. */
  boolean inStoredView() {
    return view != null && !view.temporary();
  }

  HiveRules rules() {
    return new HiveRules(exprs(), view != null && view.definition().lenient());
  }

  Context naming(NamedQuery named) {
    return new Context(compilation, view, named, outer, tablesRead);
  }

  Context within(@Nullable Correlation correlation) {
    return new Context(compilation, view, withClause, correlation, tablesRead);
  }

  @Nullable NamedQuery namedQuery(String name) {
    NamedQuery named = withClause;
    while (named != null && !named.name.equals(name)) {
      named = named.context.withClause();
    }
    return named;
  }
}
