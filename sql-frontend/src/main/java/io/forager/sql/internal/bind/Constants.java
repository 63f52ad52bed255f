package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.session.Compilation;
import java.util.List;

/** Evaluates the constants in statements other than queries. */
public final class Constants {
  private Constants() {}

  public static Expr.Literal value(Compilation compilation, OperandContext operand) {
    return ExpressionBinder.requireConstant(operand, binder(compilation).operand(operand));
  }

  static Expr.Literal value(Context context, ExpressionContext tree) {
    return ExpressionBinder.requireConstant(
        tree, new ExpressionBinder(context, Scope.EMPTY).scalar(tree, "an argument"));
  }

  /** A value, or the values in parentheses, as text. */
  public static List<String> texts(Compilation compilation, ExpressionContext row) {
    return binder(compilation).bindAll(Shapes.row(row)).stream()
        .map(value -> text(compilation.exprs(), ExpressionBinder.requireConstant(row, value)))
        .toList();
  }

  public static String text(Exprs exprs, Expr.Literal value) {
    return String.valueOf(((Expr.Literal) exprs.cast(value, DataType.STRING, false)).value());
  }

  private static ExpressionBinder binder(Compilation compilation) {
    return new ExpressionBinder(Context.of(compilation), Scope.EMPTY);
  }
}
