package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.STRING;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.TypeRules;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern of to_number and to_char, such as {@code S$9,999.99}. */
final class NumberPattern {
  private static final Pattern SHAPE =
      Pattern.compile("(MI|S)?(\\$)?((?:[09]++(?:,[09]++)*+)?)(\\.[09]*)?(PR|MI|S)?");

  private final String pattern;
  private final String before;
  private final String currency;
  private final String whole;
  private final String fraction;
  private final String after;
  private final int wholeDigits;
  private final DataType type;
  private final Pattern number;

  private NumberPattern(String pattern) {
    this.pattern = pattern;
    Matcher parts =
        SHAPE.matcher(pattern.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
    if (!parts.matches()
        || !pattern.matches(".*[09].*")
        || (parts.group(1) != null && parts.group(1).equals(parts.group(5)))) {
      throw new ForagerException(
          ErrorCode.INVALID_ARGUMENT,
          "'" + pattern + "' is no pattern of a number: [S|MI][$]9,990[.99][S|MI|PR]");
    }
    before = Objects.toString(parts.group(1), "");
    currency = Objects.toString(parts.group(2), "");
    whole = parts.group(3);
    fraction = Objects.toString(parts.group(4), "");
    after = Objects.toString(parts.group(5), "");
    wholeDigits = whole.replace(",", "").length();
    int scale = Math.max(0, fraction.length() - 1);
    type = DataType.decimal(wholeDigits + scale, scale);
    number =
        Pattern.compile(
            (after.equals("PR") ? "(<)?" : "()")
                + sign(before)
                + Pattern.quote(currency)
                + (whole.isEmpty() ? "()" : "([\\d,\\s]*+)")
                + (fraction.isEmpty() ? "()" : "(?:\\.([\\d\\s]*+))?")
                + (after.equals("PR") ? "(>)?" : sign(after)));
  }

  static void declare(Functions functions) {
    String parameters = "s, pattern";
    parser(
        functions.declare(
            "to_number",
            parameters,
            "The decimal that s spells in a pattern of 9 or 0 for digits, '.', ',', '$', and S, MI or PR for the sign."),
        Mode.STRICT);
    parser(
        functions.declare("try_to_number", parameters, "As to_number, but NULL where that fails."),
        Mode.LENIENT);
  }

  private static void parser(Declaration function, Mode mode) {
    function.built(
        2,
        2,
        call -> {
          call.coerce(0, STRING);
          NumberPattern pattern = new NumberPattern(call.constantText(1));
          return Builtin.of(function.name(), mode, pattern::parse).call(pattern.type, call.list());
        });
  }

  /** A call of to_char on a number. */
  static Expr formatter(Arguments call) {
    DataType given = call.type(0);
    call.coerce(
        0,
        given.isIntegral() || given.isDecimal()
            ? TypeRules.asDecimal(given)
            : DataType.decimal(30, 15));
    NumberPattern pattern = new NumberPattern(call.constantText(1));
    return Builtin.of(
            "to_char", Mode.STRICT, row -> row.setString(pattern.format(row.getDecimal(0))))
        .call(STRING, call.list());
  }

  private static String sign(String token) {
    return token.equals("S") ? "([+-])?" : token.equals("MI") ? "(-)?" : "()";
  }

  private void parse(Row row) {
    Matcher parts = number.matcher(row.getString(0));
    if (parts.matches()) {
      String digits = parts.group(3).replaceAll("\\s", "");
      String decimals = Objects.toString(parts.group(4), "").replaceAll("\\s", "");
      boolean bracketed = "<".equals(parts.group(1));
      if (fitsGroups(digits)
          && decimals.length() <= type.scale()
          && !(digits + decimals).isEmpty()
          && bracketed == ">".equals(parts.group(5))) {
        BigDecimal value = new BigDecimal("0" + digits.replace(",", "") + "." + decimals);
        boolean negative = bracketed ^ "-".equals(parts.group(2)) ^ "-".equals(parts.group(5));
        row.setDecimal(negative ? value.negate() : value);
        return;
      }
    }
    row.reject(
        ErrorCode.INVALID_ARGUMENT,
        "'%.100s' does not fit the pattern '%s'".formatted(row.getString(0), pattern));
  }

  /** Groups count from the right. One that starts with 0 needs all its digits. */
  private boolean fitsGroups(String digits) {
    String[] wanted = whole.split(",", -1);
    String[] given = digits.split(",", -1);
    for (int i = 1; i <= wanted.length; i++) {
      String group = wanted[wanted.length - i];
      int length = i <= given.length ? given[given.length - i].length() : 0;
      if (length > group.length() || (group.startsWith("0") && length < group.length())) {
        return false;
      }
    }
    return given.length <= wanted.length;
  }

  /** A part that has too many digits is all #. */
  private String format(BigDecimal value) {
    String[] parts = (value.abs().stripTrailingZeros().toPlainString() + ".").split("\\.", -1);
    String digits = parts[0].equals("0") ? "" : parts[0];
    String decimals = parts[1];
    if (digits.length() > wholeDigits || decimals.length() > type.scale()) {
      digits = "#".repeat(wholeDigits);
      decimals = "#".repeat(type.scale());
    }
    boolean negative = value.signum() < 0;
    StringBuilder text = new StringBuilder(negative && after.equals("PR") ? "<" : "");
    appendSign(text, before, negative);
    text.append(currency);
    appendWhole(text, " ".repeat(wholeDigits - digits.length()) + digits);
    if (!fraction.isEmpty()) {
      if (text.toString().endsWith(" ")) {
        text.setCharAt(text.length() - 1, '0');
      }
      text.append(type.scale() == 0 ? ' ' : '.')
          .append(decimals)
          .append("0".repeat(type.scale() - decimals.length()));
    }
    appendSign(text, after, negative);
    return text.toString();
  }

  private void appendWhole(StringBuilder text, String digits) {
    int next = 0;
    for (String group : whole.isEmpty() ? new String[0] : whole.split(",", -1)) {
      if (next > 0) {
        append(text, Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
      }
      String part = digits.substring(next, next + group.length());
      (group.startsWith("0") ? part.replace(' ', '0') : part)
          .chars()
          .forEach(c -> append(text, (char) c));
      next += group.length();
    }
  }

  /** Padding goes before a sign, which stays next to the digits. */
  private static void append(StringBuilder text, char next) {
    int at = text.length();
    while (next == ' ' && at > 0 && "+-<".indexOf(text.charAt(at - 1)) >= 0) {
      at--;
    }
    text.insert(at, next);
  }

  private static void appendSign(StringBuilder text, String token, boolean negative) {
    if (token.equals("S") || (negative && !token.isEmpty())) {
      int end = text.toString().stripTrailing().length();
      text.insert(end, token.equals("PR") ? '>' : negative ? '-' : '+');
    } else if (!token.isEmpty()) {
      text.append(token.equals("PR") ? "  " : " ");
    }
  }
}
