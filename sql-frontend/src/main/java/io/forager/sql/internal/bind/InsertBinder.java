package io.forager.sql.internal.bind;

import io.forager.catalog.Constraint;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.catalog.TableName;
import io.forager.scan.internal.eval.Evaluators;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.write.StoreAssignment;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Placeholder;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.grammar.SqlParser;
import io.forager.sql.internal.grammar.SqlParser.CommandContext;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.InlineTableContext;
import io.forager.sql.internal.grammar.SqlParser.InsertContext;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.RelationContext;
import io.forager.sql.internal.grammar.SqlParser.SelectionContext;
import io.forager.sql.internal.session.Compilation;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Parsing;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/** Binds the rows that a statement writes, and the expressions that a table stores for them. */
public final class InsertBinder {
  private final Context context;
  private final List<RelationContext> sharedFrom;

  /** For the queries of one statement, which share its WITH clause and perhaps a FROM. */
  public InsertBinder(Compilation compilation, InsertContext statement) {
    context = QueryBinder.withNamedQueries(Context.of(compilation), statement);
    sharedFrom = statement.relation();
  }

  public BoundQuery query(QueryContext query) {
    if (sharedFrom.isEmpty()) {
      return QueryBinder.bind(context, query);
    }
    SelectionContext selection = query.queryTerm(0).selection();
    if (selection == null
        || !selection.relation().isEmpty()
        || !query.setOperator().isEmpty()
        || query.WITH() != null) {
      throw Syntax.error(
          query,
          ErrorCode.SYNTAX_ERROR,
          "After FROM ... INSERT comes a SELECT with no FROM of its own");
    }
    BoundQuery rows = new SelectBinder(context, selection, sharedFrom, query.ordering()).bind();
    return rows.withNode(Ordering.limit(context, rows.node(), query.ordering()));
  }

  /**
   * Like {@link #query}, but each value of a bare VALUES takes its column's type, or its DEFAULT.
   */
  public BoundQuery rows(QueryContext query, List<Field> targets, Function<Field, Expr> defaults) {
    InlineTableContext values = bareValues(query);
    if (values == null || !sharedFrom.isEmpty()) {
      return query(query);
    }
    ExpressionBinder binder = new ExpressionBinder(context, Scope.EMPTY);
    List<ExpressionContext> trees = values.expressions().expression();
    List<List<Expr>> rows = new ArrayList<>();
    context
        .compilation()
        .forEachParameterSet(
            () -> trees.forEach(tree -> rows.add(row(binder, tree, targets, defaults))));
    return InlineTables.of(context, rows);
  }

  /** Whether running a statement many times adds the same rows as one VALUES of them all. */
  public static boolean takesBatch(CommandContext command) {
    if (!(command instanceof InsertContext statement)
        || statement.getChildCount() > 1
        || statement.insertion(0).INTO() == null
        || statement.insertion(0).ifNotExists() != null
        || statement.insertion(0).BY() != null) {
      return false;
    }
    InlineTableContext values = bareValues(statement.insertion(0).query());
    return values != null
        && Trees.findAllRuleNodes(values, SqlParser.RULE_query).isEmpty()
        && Trees.findAllTokenNodes(values, SqlParser.PARAMETER).size()
            == Trees.findAllTokenNodes(statement, SqlParser.PARAMETER).size();
  }

  private static @Nullable InlineTableContext bareValues(QueryContext query) {
    return query.getChildCount() > 2 || query.ordering().getChildCount() > 0
        ? null
        : query.queryTerm(0).inlineTable();
  }

  private List<Expr> row(
      ExpressionBinder binder,
      ExpressionContext tree,
      List<Field> targets,
      Function<Field, Expr> defaults) {
    List<? extends ParserRuleContext> cells = Shapes.row(tree);
    if (cells.size() != targets.size()) {
      throw wrongCount(tree, "This row", cells.size(), targets);
    }
    List<Expr> row = new ArrayList<>(cells.size());
    for (ParserRuleContext cell : cells) {
      Field target = targets.get(row.size());
      Expr value = isDefault(cell) ? defaults.apply(target) : binder.scalar(cell, "VALUES");
      row.add(Syntax.at(cell.start, () -> convert(value, target)));
    }
    return row;
  }

  public static ForagerException wrongCount(
      ParserRuleContext place, String what, int count, List<Field> targets) {
    return Syntax.error(
        place,
        ErrorCode.INVALID_QUERY,
        "%s has %d %s, but %d %s expected: %s"
            .formatted(
                what,
                count,
                count == 1 ? "column" : "columns",
                targets.size(),
                targets.size() == 1 ? "is" : "are",
                targets.stream().map(Field::name).collect(Collectors.joining(", "))));
  }

  /** Values on the rows of a query. */
  public Relation select(BoundQuery rows, List<Expr> values) {
    NodeBuilder builder = context.builder(rows.node());
    List<Expr.Column> columns = builder.columns(values);
    return new Relation(builder.node(), columns);
  }

  /** A DEFAULT constraint's value. */
  public static Expr defaultValue(Compilation compilation, Constraint constraint) {
    return bind(compilation, stored(constraint), Scope.EMPTY);
  }

  /** A CHECK constraint's condition, on the table's columns by their position. */
  public static Expr check(Compilation compilation, Constraint constraint, List<Field> columns) {
    return condition(
        compilation, constraint.name(), stored(constraint), constraint.table(), columns);
  }

  /** A named condition on a table's columns by their position. */
  public static Expr condition(
      Compilation compilation,
      String name,
      ExpressionContext tree,
      TableName table,
      List<Field> columns) {
    Scope scope = new Scope(List.of());
    for (int i = 0; i < columns.size(); i++) {
      Expr column = new Expr.Column(i, columns.get(i).type());
      scope.add(new Scope.Entry(List.of(table.name()), columns.get(i).name(), column, false));
    }
    Expr condition = bind(compilation, tree, scope);
    if (Expressions.calls(condition, Placeholder.class)) {
      throw new ForagerException(
          ErrorCode.UNSUPPORTED, "Constraint " + name + " has a subquery or a random value");
    }
    return compilation.exprs().and(List.of(condition));
  }

  private static ExpressionContext stored(Constraint constraint) {
    return Parsing.expression(
        Objects.requireNonNull(constraint.expression()), "constraint " + constraint.name());
  }

  private static Expr bind(Compilation compilation, ExpressionContext tree, Scope scope) {
    return new ExpressionBinder(Context.of(compilation), scope).scalar(tree, "a constraint");
  }

  private Expr convert(Expr value, Field target) {
    StoreAssignment.requireAssignable(value.type(), target);
    Expr converted = context.exprs().cast(value, target.type(), false);
    if (value instanceof Expr.Literal && !(converted instanceof Expr.Literal)) {
      // It was not folded because it fails; here the error can show the value's place.
      Evaluators.constant(StoreAssignment.of(value, target), context.exprs().zone());
    }
    return converted;
  }

  private static boolean isDefault(ParserRuleContext cell) {
    return cell.start == cell.stop && cell.start.getType() == SqlParser.DEFAULT;
  }
}
