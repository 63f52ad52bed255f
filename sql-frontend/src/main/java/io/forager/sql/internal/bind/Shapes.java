package io.forager.sql.internal.bind;

import io.forager.catalog.ErrorCode;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.grammar.SqlParser.CallContext;
import io.forager.sql.internal.grammar.SqlParser.CastContext;
import io.forager.sql.internal.grammar.SqlParser.ConstantContext;
import io.forager.sql.internal.grammar.SqlParser.NameContext;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.ParenthesizedContext;
import io.forager.sql.internal.grammar.SqlParser.SuffixContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Recognizes the expressions that mean more than their value: a name, a position, a row. */
final class Shapes {
  private Shapes() {}

  /** The one part of the given kind that makes up all of {@code tree}, if any. */
  static <T extends ParserRuleContext> @Nullable T sole(ParseTree tree, Class<T> kind) {
    ParseTree part = tree;
    while (!kind.isInstance(part) && part.getChildCount() == 1) {
      part = part.getChild(0);
    }
    return kind.isInstance(part) ? kind.cast(part) : null;
  }

  /** The leading parts of an operand that is a name, perhaps with dots; otherwise none. */
  static List<String> dottedName(OperandContext operand) {
    List<String> parts = new ArrayList<>();
    if (operand.primary() instanceof NameContext name) {
      parts.add(Syntax.name(name));
      for (SuffixContext suffix : operand.suffix()) {
        if (suffix.word() == null) {
          break;
        }
        parts.add(Syntax.name(suffix.word()));
      }
    }
    return parts;
  }

  /** The name that a column takes from an expression that names a column or field, if it does. */
  static @Nullable String impliedName(ParseTree expression) {
    OperandContext operand = sole(expression, OperandContext.class);
    if (operand == null || !operand.signs.isEmpty() || operand.unit() != null) {
      return null;
    }
    List<SuffixContext> suffixes = operand.suffix();
    if (!suffixes.isEmpty()) {
      WordContext field = suffixes.get(suffixes.size() - 1).word();
      return field == null ? null : Syntax.name(field);
    }
    if (operand.primary() instanceof CastContext cast) {
      return impliedName(cast.expression());
    }
    if (operand.primary() instanceof CallContext call && TimeWindows.isCall(call)) {
      return TimeWindows.NAME;
    }
    if (operand.primary() instanceof ParenthesizedContext inner) {
      return impliedName(inner.expressions());
    }
    return operand.primary() instanceof NameContext name ? Syntax.name(name) : null;
  }

  /** The members of {@code (a, b)}, or else the expression itself. */
  static List<? extends ParserRuleContext> row(ParserRuleContext expression) {
    ParenthesizedContext row = sole(expression, ParenthesizedContext.class);
    return row == null ? List.of(expression) : row.expressions().expression();
  }

  /** The item of the SELECT list that a bare number stands for; null for other expressions. */
  static @Nullable Expr ordinal(ParserRuleContext expression, List<Scope.Entry> items) {
    ConstantContext constant = sole(expression, ConstantContext.class);
    if (constant == null || constant.INTEGER() == null) {
      return null;
    }
    int position = Syntax.integer(constant.start);
    if (position < 1 || position > items.size()) {
      throw Syntax.error(
          expression,
          ErrorCode.INVALID_QUERY,
          "Position " + position + " is not in the SELECT list, which has 1 to " + items.size());
    }
    return items.get(position - 1).value();
  }
}
