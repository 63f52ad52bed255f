package io.forager.sql.internal.command;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.secret.Redaction;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.syntax.Syntax;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Writes an expression for people, given the names of its columns. */
final class ExpressionText {
  private static final int MAX_LISTED_VALUES = 10;

  private ExpressionText() {}

  static String of(Expr value, List<String> names) {
    if (value instanceof Expr.Column column) {
      return names.get(column.index());
    }
    if (value instanceof Expr.Literal literal) {
      return text(literal.value());
    }
    if (value instanceof Expr.Call call && call.function().isConcealed()) {
      return Redaction.REDACTED;
    }
    List<String> parts = value.children().stream().map(child -> of(child, names)).toList();
    if (value instanceof Expr.Compare compare) {
      return parts.get(0) + " " + Syntax.symbol(compare.comparison()) + " " + parts.get(1);
    }
    if (value instanceof Expr.In in) {
      String rest = in.values().size() > MAX_LISTED_VALUES ? ", ...)" : ")";
      return in.values().stream()
          .limit(MAX_LISTED_VALUES)
          .map(ExpressionText::text)
          .collect(joining(", ", parts.get(0) + " IN (", rest));
    }
    if (value instanceof Expr.IsNull) {
      return parts.get(0) + " IS NULL";
    }
    if (value instanceof Expr.Cast cast) {
      return (cast.lenient() ? "try_cast(" : "cast(") + parts.get(0) + " AS " + cast.type() + ")";
    }
    String name =
        value instanceof Expr.Call call
            ? call.function().name()
            : value.getClass().getSimpleName().toUpperCase(Locale.ROOT);
    boolean infix =
        value instanceof Expr.And || value instanceof Expr.Or || name.matches("[-+*/%&|^]");
    return infix
        ? "(" + String.join(" " + name + " ", parts) + ")"
        : name + "(" + String.join(", ", parts) + ")";
  }

  private static String text(@Nullable Object value) {
    if (value instanceof String text) {
      return Syntax.quoteString(text);
    }
    if (value instanceof byte[] bytes) {
      return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }
    return value == null ? "NULL" : value.toString();
  }
}
