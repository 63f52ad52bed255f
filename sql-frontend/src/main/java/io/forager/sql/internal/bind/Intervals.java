package io.forager.sql.internal.bind;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.expr.IntervalText;
import io.forager.scan.internal.function.IntervalFunctions;
import io.forager.scan.internal.vector.Values;
import io.forager.sql.internal.grammar.SqlParser.IntervalContext;
import io.forager.sql.internal.grammar.SqlParser.IntervalPartContext;
import io.forager.sql.internal.grammar.SqlParser.UnitContext;
import io.forager.sql.internal.syntax.Syntax;
import io.forager.sql.internal.syntax.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Reads an interval literal. Its type spans the fields that it names. */
final class Intervals {
  /** A unit of time: the field that it counts in, and its months or microseconds. */
  private record Unit(String field, long size) {}

  private static final Pattern AMOUNT =
      Pattern.compile("[+-]?(\\d{1,19}(\\.\\d{0,9})?|\\.\\d{1,9})");

  private final SortedSet<Integer> fields = new TreeSet<>();
  private BigInteger total = BigInteger.ZERO;

  private Intervals() {}

  static Expr literal(ExpressionBinder binder, IntervalContext literal) {
    if (literal.STRING() != null) {
      return ofWords(Syntax.string(literal.STRING().getSymbol()));
    }
    Intervals sum = new Intervals();
    for (IntervalPartContext part : literal.intervalPart()) {
      if (part.to == null && part.expression() == null) {
        sum.add(joinSigns(amount(part)), part.from.getText(), isNegative(part));
      } else if (literal.intervalPart().size() > 1) {
        throw Syntax.error(part, ErrorCode.SYNTAX_ERROR, "This must be the interval's only part");
      } else {
        return part.expression() != null ? computed(binder, part) : ofFields(part);
      }
    }
    return sum.value();
  }

  /** Reads a text such as {@code 1 day 2 hours}. */
  static Expr ofWords(String text) {
    Intervals sum = new Intervals();
    String bare = Syntax.lower(text).strip().replaceFirst("^interval\\s+", "");
    String[] words = joinSigns(bare).split("\\s+", -1);
    for (int i = 0; i < words.length; i += 2) {
      sum.add(words[i], i + 1 < words.length ? words[i + 1] : "", false);
    }
    return sum.value();
  }

  /** Hive's {@code INTERVAL (n + 1) DAY}. */
  private static Expr computed(ExpressionBinder binder, IntervalPartContext part) {
    if (part.to != null) {
      throw Syntax.unsupported(part, "A computed interval of several fields");
    }
    Exprs exprs = binder.context().exprs();
    Expr interval = of(exprs, binder.bind(part.expression()), part.from);
    return isNegative(part) ? exprs.call("negative", interval) : interval;
  }

  /** So many of a unit, as in Hive's {@code 30 days}. */
  static Expr of(Exprs exprs, Expr amount, UnitContext name) {
    Unit unit = unit(name.getText());
    DataType type = DataType.interval(unit.field(), unit.field());
    if (unit.size() == Values.MICROS_PER_SECOND && !amount.type().isIntegral()) {
      return exprs.cast(amount, type, false);
    }
    if (amount.type().isDecimal() ? amount.type().scale() > 0 : amount.type().isFloating()) {
      throw invalid(amount.type().toString(), "whole number of " + unit.field() + "s");
    }
    Expr count = exprs.call("*", exprs.coerce(amount, DataType.BIGINT), exprs.literal(unit.size()));
    return exprs.fold(IntervalFunctions.ofCount(count, type, false));
  }

  private static Expr ofFields(IntervalPartContext part) {
    DataType type = Types.interval(part.from, part.to);
    Long count = IntervalText.parse(type, amount(part), isNegative(part));
    if (count == null) {
      throw invalid(amount(part), type);
    }
    return new Expr.Literal(Values.interval(type, count), type);
  }

  private void add(String amount, String unitName, boolean negative) {
    Unit unit = unit(unitName);
    if (!AMOUNT.matcher(amount).matches()
        || (amount.contains(".") && unit.size() != Values.MICROS_PER_SECOND)) {
      throw invalid(amount, "number of " + Types.singular(unitName) + "s");
    }
    fields.add(DataType.INTERVAL_FIELDS.indexOf(unit.field()));
    BigInteger count =
        new BigDecimal(amount).multiply(BigDecimal.valueOf(unit.size())).toBigInteger();
    total = negative ? total.subtract(count) : total.add(count);
  }

  private Expr value() {
    DataType type =
        DataType.interval(
            DataType.INTERVAL_FIELDS.get(fields.first()),
            DataType.INTERVAL_FIELDS.get(fields.last()));
    if (!IntervalText.fits(type, total)) {
      throw new ForagerException(ErrorCode.NUMERIC_OVERFLOW, "This is too long for an " + type);
    }
    return new Expr.Literal(Values.interval(type, total.longValue()), type);
  }

  private static Unit unit(String text) {
    String name = Types.singular(text);
    int field = DataType.INTERVAL_FIELDS.indexOf(name);
    return switch (name) {
      case "week" -> new Unit("day", 7 * Values.MICROS_PER_DAY);
      case "millisecond" -> new Unit("second", 1000);
      case "microsecond" -> new Unit("second", 1);
      default -> {
        if (field < 0) {
          throw invalid(text, "unit of an interval, such as DAY");
        }
        yield new Unit(name, IntervalText.size(field));
      }
    };
  }

  private static String amount(IntervalPartContext part) {
    return part.STRING() != null ? Syntax.string(part.amount).strip() : part.amount.getText();
  }

  private static boolean isNegative(IntervalPartContext part) {
    return part.sign != null && part.sign.getText().equals("-");
  }

  private static String joinSigns(String text) {
    return text.replaceAll("([+-])\\s+", "$1");
  }

  private static ForagerException invalid(String text, Object expected) {
    return new ForagerException(ErrorCode.INVALID_ARGUMENT, "'" + text + "' is no " + expected);
  }
}
