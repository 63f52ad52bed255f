package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.Field;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.sql.internal.grammar.SqlParser.OperandContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.SelectItemContext;
import io.forager.sql.internal.grammar.SqlParser.StarContext;
import io.forager.sql.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Finds the columns that one item of a SELECT stands for, where that may be several. */
final class Stars {
  private Stars() {}

  /** What {@code *}, {@code table.*} or {@code struct.*} stands for, less what EXCEPT names. */
  static List<Scope.Entry> expand(ExpressionBinder binder, StarContext star) {
    List<String> parts = star.table == null ? List.of() : Syntax.parts(star.table);
    List<Scope.Entry> columns = Syntax.at(star.start, () -> all(binder, parts));
    for (QualifiedNameContext excepted : star.excepted) {
      List<Scope.Entry> before = columns;
      columns = Syntax.at(excepted.start, () -> without(binder, before, Syntax.parts(excepted)));
    }
    return columns;
  }

  /** The columns that a regular expression in backquotes matches; null for any other item. */
  static @Nullable List<Scope.Entry> matching(ExpressionBinder binder, SelectItemContext item) {
    OperandContext operand = Shapes.sole(item, OperandContext.class);
    if (operand == null
        || !binder.context().compilation().session().variables().quotesPatterns()
        || binder.context().view() != null) {
      return null;
    }
    List<String> parts = Shapes.dottedName(operand);
    if (parts.size() != operand.getChildCount() || parts.get(parts.size() - 1).matches("\\w+")) {
      return null;
    }
    String regex = parts.get(parts.size() - 1);
    Pattern pattern;
    try {
      pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    } catch (PatternSyntaxException e) {
      throw Syntax.error(item, ErrorCode.INVALID_ARGUMENT, "Bad pattern: " + e.getDescription());
    }
    List<Scope.Entry> found =
        Syntax.at(item.start, () -> all(binder, parts.subList(0, parts.size() - 1))).stream()
            .filter(entry -> pattern.matcher(entry.name()).matches())
            .toList();
    if (found.isEmpty()) {
      throw Syntax.error(item, ErrorCode.COLUMN_NOT_FOUND, "No column matches " + regex);
    }
    return found;
  }

  private static List<Scope.Entry> all(ExpressionBinder binder, List<String> parts) {
    List<String> table = parts.stream().map(Syntax::lower).toList();
    List<Scope.Entry> columns = binder.scope().all(table);
    if (!columns.isEmpty()) {
      return columns;
    }
    Expr struct = parts.isEmpty() ? null : binder.find(parts);
    if (struct != null && struct.type().kind() == DataType.Kind.STRUCT) {
      return fields(binder, struct);
    }
    Correlation outer = binder.context().outer();
    columns = outer == null || parts.isEmpty() ? columns : outer.all(table);
    if (columns.isEmpty()) {
      throw new ForagerException(
          ErrorCode.COLUMN_NOT_FOUND,
          parts.isEmpty()
              ? "* needs a FROM clause"
              : "There is no table or struct called " + String.join(".", parts));
    }
    return columns;
  }

  /** Leaves out a column, or a field of a struct at any depth. */
  private static List<Scope.Entry> without(
      ExpressionBinder binder, List<Scope.Entry> columns, List<String> typed) {
    Scope scope = new Scope(columns);
    Scope.Match match = scope.find(typed.stream().map(Syntax::lower).toList());
    if (match == null
        || (match.length() < typed.size() && match.value().type().kind() != DataType.Kind.STRUCT)) {
      throw scope.notFound(typed);
    }
    List<String> path = typed.subList(match.length(), typed.size());
    List<Scope.Entry> kept = new ArrayList<>();
    for (Scope.Entry column : columns) {
      if (!column.value().equals(match.value())
          || !column.name().equalsIgnoreCase(typed.get(match.length() - 1))) {
        kept.add(column);
      } else if (!path.isEmpty()) {
        Exprs exprs = binder.context().exprs();
        Expr rest = Calls.struct(exprs, without(binder, fields(binder, column.value()), path));
        Expr value =
            exprs.caseWhen(
                List.of(exprs.isNull(column.value())), List.of(exprs.literal(null)), rest);
        kept.add(new Scope.Entry(column.qualifier(), column.name(), value, false));
      }
    }
    return kept;
  }

  private static List<Scope.Entry> fields(ExpressionBinder binder, Expr struct) {
    return struct.type().fields().stream()
        .map(Field::name)
        .map(name -> Scope.Entry.of(name, binder.context().exprs().field(struct, name)))
        .toList();
  }
}
