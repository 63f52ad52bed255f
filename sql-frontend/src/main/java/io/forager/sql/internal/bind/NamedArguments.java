package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.grammar.SqlParser.ExpressionContext;
import io.forager.sql.internal.grammar.SqlParser.FileOptionContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the constant arguments of a function in FROM, most of them as {@code name => value}. */
final class NamedArguments {
  private NamedArguments() {}

  /** A map that ignores case, and may be changed. */
  static Map<String, String> of(Context context, String function, List<FileOptionContext> given) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (FileOptionContext option : given) {
      if (options.put(Syntax.name(option.word()), text(context, function, option.expression()))
          != null) {
        throw Syntax.error(option, ErrorCode.INVALID_ARGUMENT, "This option is given twice");
      }
    }
    return options;
  }

  static String text(Context context, String function, ExpressionContext argument) {
    Expr.Literal value = Constants.value(context, argument);
    if (value.value() == null) {
      throw Syntax.error(
          argument, ErrorCode.INVALID_ARGUMENT, "No argument of " + function + " may be NULL");
    }
    return Constants.text(context.exprs(), value);
  }
}
