package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.vector.RowStore;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.NamedQueryContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.syntax.Syntax;
import java.util.BitSet;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * A query that WITH names. Each use writes it out, unless that would repeat a recursion or draw
 * other random values: then it runs once, and all uses read its stored rows.
 */
final class NamedQuery {
  final String name;
  final NamedQueryContext definition;

  /** Where the WITH clause stands, with the queries that it names before this one. */
  final Context context;

  private @Nullable BoundQuery stored;
  private @Nullable Recursion running;

  NamedQuery(NamedQueryContext definition, Context context) {
    this.name = Syntax.lowerName(definition.identifier());
    this.definition = definition;
    this.context = context;
  }

  BoundQuery use(Context user) {
    Compilation compilation = context.compilation();
    if (running != null) {
      return running.lastStep(user);
    }
    if (stored != null) {
      List<Column> copies = stored.columns().stream().map(context.columns()::copy).toList();
      return new BoundQuery(
          new Node.Constants(copies, ((Node.Constants) stored.node()).rows()),
          copies,
          stored.names());
    }
    // An outer query's columns are in reach only from the subquery that WITH belongs to.
    Context inner = context.outer() == user.outer() ? context : context.within(null);
    ParserRuleContext owner = definition.getParent();
    compilation.countExpansion();
    BoundQuery rows;
    if (owner.getToken(SqlParser.RECURSIVE, 0) != null && mentions(definition.query()) > 0) {
      running = new Recursion(inner.within(null).naming(this), definition);
      rows = running.bind();
      running = null;
    } else {
      if (definition.levels != null) {
        throw Syntax.error(
            definition, ErrorCode.INVALID_QUERY, "Only a recursive query has a RECURSION LEVEL");
      }
      rows = QueryBinder.bind(inner, definition.query()).renamed(definition.names());
      if (compilation.isDescribing() || !drawsAlone(rows.node(), inner) || mentions(owner) < 2) {
        return rows;
      }
      rows = rows.withRows(context.columns(), store(compilation, rows));
    }
    if (compilation.isDescribing()) {
      return rows;
    }
    stored = rows;
    return use(user);
  }

  static RowStore store(Compilation compilation, BoundQuery rows) {
    return compilation.query().store(compilation.plan(rows.relation()), "the rows of a WITH query");
  }

  /** Whether rows depend on chance, and not on an outer query or a running recursion. */
  private static boolean drawsAlone(Node node, Context context) {
    BitSet parameters =
        Expressions.columns(context.outer() == null ? List.of() : context.outer().parameters());
    return node.anyExpression(each -> !each.isDeterministic())
        && !node.anyExpression(each -> Expressions.readsAny(each, parameters))
        && !Recursion.isReadBy(node);
  }

  private int mentions(ParserRuleContext tree) {
    if (tree instanceof QualifiedNameContext table) {
      return table.word().isEmpty() && Syntax.lowerName(table.identifier()).equals(name) ? 1 : 0;
    }
    return tree.getRuleContexts(ParserRuleContext.class).stream().mapToInt(this::mentions).sum();
  }
}
