package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Expr.Column;
import io.forager.scan.internal.function.MapKeys;
import io.forager.scan.internal.plan.JoinKind;
import io.forager.sql.internal.algebra.Expressions;
import io.forager.sql.internal.algebra.Node;
import io.forager.sql.internal.algebra.Relation;
import io.forager.sql.internal.grammar.SqlParser.QueryContext;
import io.forager.sql.internal.grammar.SqlParser.QueryTermContext;
import io.forager.sql.internal.grammar.SqlParser.SetOperatorContext;
import io.forager.sql.internal.subquery.NodeBuilder;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds UNION, INTERSECT and EXCEPT. */
final class SetOperations {
  private final Context context;
  private final List<QueryTermContext> terms;
  private final List<SetOperatorContext> operators;
  private int next;

  private SetOperations(Context context, QueryContext query, int count) {
    this.context = context;
    this.terms = query.queryTerm();
    this.operators = query.setOperator().subList(0, count - 1);
  }

  /** Binds the first {@code count} branches of a query. */
  static BoundQuery bind(Context context, QueryContext query, int count) {
    return new SetOperations(context, query, count).bind();
  }

  /** The rows of all branches, in their common types, under the first one's names. */
  static BoundQuery unionAll(Context context, List<BoundQuery> branches) {
    if (branches.size() == 1) {
      return branches.get(0);
    }
    List<BoundQuery> aligned = align(context, branches);
    List<Column> outputs = aligned.get(0).columns().stream().map(context.columns()::copy).toList();
    Node union = new Node.Union(aligned.stream().map(BoundQuery::relation).toList(), outputs);
    return new BoundQuery(union, outputs, branches.get(0).names());
  }

  static BoundQuery distinct(Context context, BoundQuery rows) {
    NodeBuilder input = context.builder(rows.node());
    List<Column> keys = input.columns(rows.columns().stream().map(MapKeys::toKey).toList());
    NodeBuilder groups =
        context.builder(
            new Node.Aggregate(input.node(), keys.stream().distinct().toList(), List.of()));
    List<Column> columns =
        IntStream.range(0, keys.size())
            .mapToObj(
                i -> groups.column(MapKeys.fromKey(keys.get(i), rows.columns().get(i).type())))
            .toList();
    return new BoundQuery(groups.node(), columns, rows.names());
  }

  private BoundQuery bind() {
    BoundQuery result = intersections();
    while (next < operators.size()) {
      SetOperatorContext operator = operators.get(next);
      List<BoundQuery> branches = new ArrayList<>(List.of(result));
      do {
        next++;
        branches.add(intersections());
      } while (operator.UNION() != null
          && next < operators.size()
          && operators.get(next).UNION() != null
          && isAll(operators.get(next)) == isAll(operator));
      result = Syntax.at(operator.start, () -> apply(operator, branches));
    }
    return result;
  }

  /** INTERSECT binds more tightly than the others. */
  private BoundQuery intersections() {
    BoundQuery result = QueryBinder.term(context, terms.get(next));
    while (next < operators.size() && operators.get(next).INTERSECT() != null) {
      SetOperatorContext operator = operators.get(next++);
      List<BoundQuery> sides = List.of(result, QueryBinder.term(context, terms.get(next)));
      result = Syntax.at(operator.start, () -> apply(operator, sides));
    }
    return result;
  }

  private BoundQuery apply(SetOperatorContext operator, List<BoundQuery> branches) {
    if (operator.UNION() != null) {
      BoundQuery all = unionAll(context, branches);
      return isAll(operator) ? all : distinct(context, all);
    }
    List<BoundQuery> sides = align(context, branches);
    BoundQuery first = isAll(operator) ? sides.get(0) : distinct(context, sides.get(0));
    Relation left = isAll(operator) ? numbered(first) : first.relation();
    Relation right = isAll(operator) ? numbered(sides.get(1)) : sides.get(1).relation();
    JoinKind kind = operator.INTERSECT() != null ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    return first.withNode(matching(kind, left, right));
  }

  /** The rows that a query of the same types lacks. */
  static BoundQuery except(BoundQuery left, BoundQuery right) {
    return left.withNode(matching(JoinKind.LEFT_ANTI, left.relation(), right.relation()));
  }

  private static Node matching(JoinKind kind, Relation left, Relation right) {
    List<Expr> same =
        IntStream.range(0, left.columns().size())
            .mapToObj(i -> Expressions.same(left.columns().get(i), right.columns().get(i)))
            .toList();
    return new Node.Join(kind, left.node(), right.node(), same);
  }

  /** Numbers the repeats of each row, so that the second on one side meets the other's second. */
  private Relation numbered(BoundQuery rows) {
    Column number = context.columns().create(DataType.INT);
    return new Relation(
        Node.Window.numbering(rows.node(), rows.columns(), List.of(), number),
        Stream.concat(rows.columns().stream(), Stream.of(number)).toList());
  }

  private static boolean isAll(SetOperatorContext operator) {
    return operator.ALL() != null;
  }

  private static List<BoundQuery> align(Context context, List<BoundQuery> branches) {
    int width = branches.get(0).columns().size();
    for (BoundQuery branch : branches) {
      if (branch.columns().size() != width) {
        throw new ForagerException(
            ErrorCode.INVALID_QUERY,
            "These queries have " + width + " and " + branch.columns().size() + " columns");
      }
    }
    List<DataType> types =
        IntStream.range(0, width)
            .mapToObj(i -> branches.stream().map(each -> each.columns().get(i).type()).toList())
            .map(context.rules()::commonType)
            .toList();
    return branches.stream().map(branch -> cast(context, branch, types)).toList();
  }

  static BoundQuery cast(Context context, BoundQuery branch, List<DataType> types) {
    NodeBuilder rows = context.builder(branch.node());
    List<Column> columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> context.exprs().cast(branch.columns().get(i), types.get(i), false))
            .map(rows::column)
            .toList();
    return new BoundQuery(rows.node(), columns, branch.names());
  }
}
