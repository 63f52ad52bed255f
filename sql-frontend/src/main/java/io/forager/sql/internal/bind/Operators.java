package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.OperatorContext;
import io.forager.sql.internal.grammar.SqlParser.QuantifiedContext;
import io.forager.sql.internal.grammar.SqlParser.ValueContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;

/** Applies a chain of binary operators in the order of their precedence. */
final class Operators {
  private static final int MAX_CHAIN = 1000;
  private static final Map<String, String> SPELLED =
      Map.of("||", "concat", "<<", "shiftleft", ">>", "shiftright", ">>>", "shiftrightunsigned");

  private final ExpressionBinder binder;
  private final List<OperandContext> operands;
  private final List<OperatorContext> operators;
  private int next;

  private Operators(ExpressionBinder binder, ValueContext value) {
    this.binder = binder;
    this.operands = value.operand();
    this.operators = value.operator();
  }

  static Expr bind(ExpressionBinder binder, ValueContext value) {
    Operators chain = new Operators(binder, value);
    if (chain.operators.size() > MAX_CHAIN) {
      throw Syntax.error(
          value,
          ErrorCode.LIMIT_EXCEEDED,
          "An expression chains at most " + MAX_CHAIN + " operators without parentheses");
    }
    return chain.bindAbove(0);
  }

  /** Reads on while operators bind more tightly than {@code floor}. */
  private Expr bindAbove(int floor) {
    Expr result = binder.operand(operands.get(next));
    while (next < operators.size() && precedence(operators.get(next)) > floor) {
      OperatorContext operator = operators.get(next++);
      Expr left = result;
      Comparison comparison = Syntax.comparison(operator);
      QuantifiedContext rows = Shapes.sole(operands.get(next), QuantifiedContext.class);
      if (rows != null && comparison != null && comparison != Comparison.NOT_DISTINCT) {
        result =
            Syntax.at(
                operator.start, () -> new Predicates(binder).quantified(left, comparison, rows));
        continue;
      }
      Expr right = bindAbove(precedence(operator));
      result = Syntax.at(operator.start, () -> apply(operator, left, right));
    }
    return result;
  }

  private Expr apply(OperatorContext tree, Expr left, Expr right) {
    String operator = symbol(tree);
    Comparison comparison = Syntax.comparison(tree);
    return comparison != null
        ? binder.context().rules().compare(comparison, left, right)
        : binder.call(SPELLED.getOrDefault(operator, operator), List.of(left, right));
  }

  private static int precedence(OperatorContext operator) {
    return switch (symbol(operator)) {
      case "*", "/", "%", "div" -> 7;
      case "+", "-", "||" -> 6;
      case "<<", ">>", ">>>" -> 5;
      case "&" -> 4;
      case "^" -> 3;
      case "|" -> 2;
      default -> 1;
    };
  }

  private static String symbol(OperatorContext operator) {
    return Syntax.lower(operator.getText());
  }
}
