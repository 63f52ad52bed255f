package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.plan.Plan;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.FunctionSourceContext;
import io.forager.sql.internal.grammar.SqlParser.InlineTableContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the tables that a query spells out: VALUES and {@code range}. */
final class InlineTables {
  private InlineTables() {}

  static BoundQuery bind(Context context, InlineTableContext table) {
    ExpressionBinder binder = new ExpressionBinder(context, Scope.EMPTY);
    List<List<Expr>> rows = new ArrayList<>();
    for (ExpressionContext tree : table.expressions().expression()) {
      List<Expr> row =
          Shapes.row(tree).stream().map(each -> binder.scalar(each, "VALUES")).toList();
      if (!rows.isEmpty() && row.size() != rows.get(0).size()) {
        throw Syntax.error(
            tree,
            ErrorCode.INVALID_QUERY,
            "This row has " + row.size() + " values, and the first has " + rows.get(0).size());
      }
      rows.add(row);
    }
    BoundQuery bound = Syntax.at(table.start, () -> of(context, rows));
    return table.tableAlias() == null ? bound : bound.renamed(table.tableAlias().names());
  }

  /** {@code range(end)} or {@code range(start, end[, step[, partitions]])}. */
  static BoundQuery range(Context context, FunctionSourceContext call) {
    ExpressionBinder binder = new ExpressionBinder(context, Scope.EMPTY);
    List<BigInteger> given = new ArrayList<>();
    for (ExpressionContext tree :
        call.expressions() == null
            ? List.<ExpressionContext>of()
            : call.expressions().expression()) {
      Expr value = context.exprs().coerce(binder.bind(tree), DataType.BIGINT);
      if (!(ExpressionBinder.requireConstant(tree, value).value() instanceof Long number)) {
        throw Syntax.error(tree, ErrorCode.INVALID_ARGUMENT, "range cannot take NULL");
      }
      given.add(BigInteger.valueOf(number));
    }
    BigInteger step = given.size() > 2 ? given.get(2) : BigInteger.ONE;
    if (given.isEmpty() || given.size() > 4 || step.signum() == 0) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "Expected range([start,] end[, step]), with a step that is not 0");
    }
    BigInteger start = given.size() > 1 ? given.remove(0) : BigInteger.ZERO;
    BigInteger distance = given.get(0).subtract(start).multiply(BigInteger.valueOf(step.signum()));
    BigInteger count = distance.add(step.abs()).subtract(BigInteger.ONE).divide(step.abs());
    long rows = count.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    List<Column> id = List.of(context.columns().create("id", DataType.BIGINT));
    Plan.Range range = new Plan.Range(start.longValue(), step.longValue(), rows);
    return new BoundQuery(new Node.Numbers(id, range), id, List.of("id"));
  }

  static BoundQuery of(Context context, List<List<Expr>> rows) {
    List<String> names =
        IntStream.rangeClosed(1, rows.get(0).size()).mapToObj(i -> "col" + i).toList();
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      int position = columns.size();
      List<DataType> types = rows.stream().map(row -> row.get(position).type()).distinct().toList();
      columns.add(context.columns().create(name, context.exprs().commonType(types)));
    }
    List<List<@Nullable Object>> constants = new ArrayList<>();
    for (List<Expr> row : rows) {
      List<@Nullable Object> values = new ArrayList<>();
      for (Column column : columns) {
        if (!(context.exprs().cast(row.get(values.size()), column.type(), false)
            instanceof Expr.Literal literal)) {
          return computed(context, rows, names);
        }
        values.add(literal.value());
      }
      constants.add(values);
    }
    return new BoundQuery(new Node.Constants(columns, constants), columns, names);
  }

  private static BoundQuery computed(Context context, List<List<Expr>> rows, List<String> names) {
    List<BoundQuery> branches = new ArrayList<>();
    for (List<Expr> row : rows) {
      NodeBuilder builder = context.builder(Node.oneRow());
      List<Column> columns = builder.columns(row);
      branches.add(new BoundQuery(builder.node(), columns, names));
    }
    return SetOperations.unionAll(context, branches);
  }
}
