package io.forager.sql.internal.remote;

import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.sql.internal.syntax.Syntax;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes the filters that the other database can try. It may keep too many rows, as a collation
 * that ignores case does, but never too few.
 */
record RemoteFilters(Vendor vendor, List<RemoteColumn> columns) {
  private static final int MAX_LISTED_VALUES = 1000;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

  /** Empty if nothing of the filter can be sent. */
  Optional<String> text(Expr filter) {
    if (filter instanceof Expr.And || filter instanceof Expr.Or) {
      List<String> parts =
          filter.children().stream().flatMap(child -> text(child).stream()).toList();
      boolean isAnd = filter instanceof Expr.And;
      return parts.isEmpty() || (!isAnd && parts.size() < filter.children().size())
          ? Optional.empty()
          : Optional.of("(" + String.join(isAnd ? " AND " : " OR ", parts) + ")");
    }
    if (filter instanceof Expr.Compare compare
        && compare.right() instanceof Expr.Literal constant) {
      Comparison comparison = compare.comparison();
      // Only equality of texts holds in every collation.
      boolean holdsThere =
          constant.type().isText()
              ? comparison == Comparison.EQUAL
              : comparison != Comparison.NOT_DISTINCT;
      return column(compare.left())
          .filter(name -> holdsThere)
          .flatMap(
              name ->
                  literal(constant.value())
                      .map(value -> name + " " + Syntax.symbol(comparison) + " " + value));
    }
    if (filter instanceof Expr.In in && in.values().size() <= MAX_LISTED_VALUES) {
      List<String> values = in.values().stream().flatMap(value -> literal(value).stream()).toList();
      return column(in.input())
          .filter(name -> values.size() == in.values().size())
          .map(name -> name + " IN (" + String.join(", ", values) + ")");
    }
    // MySQL's zero dates are read as NULL.
    if (filter instanceof Expr.IsNull test && !test.input().type().isTemporal()) {
      return column(test.input()).map(name -> name + " IS NULL");
    }
    if (filter instanceof Expr.Not not && not.input() instanceof Expr.IsNull test) {
      return column(test.input()).map(name -> name + " IS NOT NULL");
    }
    return column(filter);
  }

  private Optional<String> column(Expr value) {
    return value instanceof Expr.Column column && columns.get(column.index()).isExact()
        ? Optional.of(vendor.quote(columns.get(column.index()).field().name()))
        : Optional.empty();
  }

  /** Only what reads the same under all settings, and fits every character set. */
  private static Optional<String> literal(@Nullable Object value) {
    if (value instanceof String text) {
      return Optional.of("'" + text.replace("'", "''") + "'")
          .filter(quoted -> text.matches("[ -\\[\\]-~]+"));
    }
    if (value instanceof BigDecimal number) {
      return Optional.of(number.toPlainString());
    }
    if (value instanceof LocalDate date) {
      return Optional.of("DATE '" + date + "'").filter(text -> hasFourDigits(date.getYear()));
    }
    if (value instanceof LocalDateTime time) {
      return Optional.of("TIMESTAMP '" + TIME.format(time) + "'")
          .filter(text -> hasFourDigits(time.getYear()));
    }
    return Optional.ofNullable(value).map(Object::toString);
  }

  private static boolean hasFourDigits(int year) {
    return year >= 1000 && year <= 9999;
  }
}
