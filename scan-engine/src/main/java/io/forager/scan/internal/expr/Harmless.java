package io.forager.scan.internal.expr;

import io.forager.catalog.DataType;
import io.forager.scan.internal.function.ScalarFunction;
import io.forager.scan.internal.function.StructField;
import java.util.Set;

/**
 * Tells the expressions that give away nothing about a row but their result: whatever the row
 * holds, they raise no error, take little memory, and call no code from outside the engine.
 */
public final class Harmless {
  private static final Set<String> FUNCTIONS =
      Set.of(
          "contains",
          "startswith",
          "endswith",
          "substring",
          "upper",
          "lower",
          "length",
          "trim",
          "ltrim",
          "rtrim",
          "year",
          "month",
          "day",
          "isnan");

  /** A longer constant, copied for each row, could exhaust the memory on just the rows it picks. */
  private static final int LONGEST_CONSTANT = 1024;

  private Harmless() {}

  public static boolean is(Expr expr) {
    return isStep(expr) && expr.children().stream().allMatch(Harmless::is);
  }

  private static boolean isStep(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      Object value = literal.value();
      int length =
          value instanceof String text
              ? text.length()
              : value instanceof byte[] bytes ? bytes.length : 0;
      return length <= LONGEST_CONSTANT && (value == null || !literal.type().isNested());
    }
    if (expr instanceof Expr.Cast cast) {
      return isTotal(cast.input().type(), cast.type());
    }
    if (expr instanceof Expr.Call call) {
      ScalarFunction function = call.function();
      return function.isHint()
          || function instanceof StructField
          || FUNCTIONS.contains(function.name())
          || (function.name().equals("like") && hasPlainPattern(call));
    }
    return true;
  }

  private static boolean isTotal(DataType from, DataType to) {
    return (from.isNumeric() && to.isNumeric() && TypeRules.widens(from, to))
        || (from.isText() && to.kind() == DataType.Kind.STRING)
        || (from.kind() == DataType.Kind.TIMESTAMP && to.kind() == DataType.Kind.DATE);
  }

  /** A misplaced escape is an error only once a row meets it. */
  private static boolean hasPlainPattern(Expr.Call like) {
    return like.children().size() == 2
        && like.children().get(1) instanceof Expr.Literal pattern
        && pattern.value() instanceof String text
        && text.indexOf('\\') < 0;
  }
}
