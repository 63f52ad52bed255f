package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BINARY;
import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.scan.internal.function.Declaration.ANY_NUMBER;

import io.forager.catalog.DataType;
import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that format, compare and mask text. */
final class TextFunctions {
  private static final List<DataType> TEXT = List.of(STRING);
  private static final String SOUNDEX_CODES = "0123012-02245501262301-202";
  private static final Pattern HUGE_WIDTH = Pattern.compile("%[^%a-zA-Z]{0,20}\\d{7}");
  private static final int MOST_PLACES = 340;
  private static final long MOST_EDIT_STEPS = 1_000_000_000;

  private TextFunctions() {}

  static void declare(Functions functions) {
    functions
        .declare(
            "format_string printf",
            "format, x, ...",
            "The arguments in a format of java.util.Formatter.")
        .mode(Mode.SEES_NULLS)
        .generic(1, ANY_NUMBER, call -> call.coerce(0, STRING), TextFunctions::format);
    functions
        .declare(
            "format_number",
            "x, places | pattern",
            "x with commas between thousands, or in a pattern of java.text.DecimalFormat.")
        .generic(
            2,
            2,
            call -> {
              call.number(0);
              if (!call.type(1).isText()) {
                call.coerce(1, INT);
              }
              return STRING;
            },
            TextFunctions::formatNumber);
    functions
        .declare("elt", "n, s, ...", "The nth of the strings, counted from 1.")
        .mode(Mode.SEES_NULLS)
        .generic(
            2,
            ANY_NUMBER,
            call -> {
              call.coerce(0, INT);
              return call.coerceFrom(
                  1,
                  call.list().stream().skip(1).allMatch(each -> each.type().equals(BINARY))
                      ? BINARY
                      : STRING);
            },
            row -> {
              if (!row.isNull(0) && (row.getInt(0) < 1 || row.getInt(0) >= row.argumentCount())) {
                throw new IllegalArgumentException("there is no string " + row.getInt(0));
              }
              row.setElement(row.isNull(0) ? Element.NULL : row.element(row.getInt(0)));
            });
    functions
        .declare(
            "field",
            "x, candidate, ...",
            "The position of the first candidate that equals x, or 0.")
        .binder(
            2,
            ANY_NUMBER,
            (exprs, given) ->
                exprs.caseWhen(
                    given.stream()
                        .skip(1)
                        .map(each -> exprs.compare(Comparison.EQUAL, given.get(0), each))
                        .toList(),
                    IntStream.range(1, given.size()).<Expr>mapToObj(exprs::literal).toList(),
                    exprs.literal(0)));
    functions
        .declare("find_in_set", "s, list", "The position of s in a list separated by commas, or 0.")
        .overload(
            INT,
            List.of(STRING, STRING),
            row ->
                row.setInt(
                    Arrays.asList(row.getString(1).split(",", -1)).indexOf(row.getString(0)) + 1));
    functions
        .declare("levenshtein", "a, b[, most]", "The edit distance, or -1 if it is more than most.")
        .defaults(Integer.MAX_VALUE)
        .overload(INT, List.of(STRING, STRING, INT), TextFunctions::editDistance);
    functions
        .declare("soundex", "s", "The Soundex code.")
        .overload(STRING, TEXT, row -> row.setString(soundex(row.getString(0))));
    functions
        .declare("luhn_check", "digits", "Whether the digits pass Luhn's check.")
        .overload(BOOLEAN, TEXT, row -> row.setBoolean(passesLuhn(row.getString(0))));
    functions
        .declare("quote", "s", "s in single quotes, with a backslash before each of its own.")
        .overload(
            STRING, TEXT, row -> row.setString("'" + row.getString(0).replace("'", "\\'") + "'"));
    functions
        .declare(
            "mask",
            "s[, upper[, lower[, digit[, other]]]]",
            "s with each kind of character replaced, by default with X, x and n. NULL keeps a kind.")
        .mode(Mode.SEES_NULLS)
        .generic(1, 5, TextFunctions::typeMask, TextFunctions::mask);
  }

  private static void format(Row row) {
    if (row.isNull(0)) {
      row.setNull();
      return;
    }
    String format = row.getString(0);
    if (HUGE_WIDTH.matcher(format).find()) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED, "A format's widths must be below a million");
    }
    @Nullable Object[] values = new Object[row.argumentCount() - 1];
    for (int i = 1; i < row.argumentCount(); i++) {
      boolean plain = row.isNull(i) || row.type(i).isNumeric() || row.type(i).equals(BOOLEAN);
      values[i - 1] = plain ? row.get(i) : row.element(i).text(row.type(i));
    }
    String text = String.format(Locale.US, format, values);
    row.checkRoom(text.length());
    row.setString(text);
  }

  private static void formatNumber(Row row) {
    if (row.type(1).isText()) {
      row.setString(
          row.derive(1, DecimalFormat.class, TextFunctions::numberFormat).format(row.get(0)));
    } else if (row.getInt(1) < 0) {
      row.setNull();
    } else {
      DecimalFormat format = numberFormat("");
      format.setMinimumFractionDigits(Math.min(row.getInt(1), MOST_PLACES));
      row.setString(format.format(row.get(0)));
    }
  }

  private static DecimalFormat numberFormat(String pattern) {
    return new DecimalFormat(
        pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US));
  }

  private static void editDistance(Row row) {
    int[] first = row.getString(0).codePoints().toArray();
    int[] second = row.getString(1).codePoints().toArray();
    if ((long) first.length * second.length > MOST_EDIT_STEPS) {
      throw new ForagerException(
          ErrorCode.LIMIT_EXCEEDED,
          "levenshtein takes strings whose lengths multiply to at most " + MOST_EDIT_STEPS);
    }
    int[] distances = IntStream.rangeClosed(0, second.length).toArray();
    for (int character : first) {
      if (second.length > 100) {
        Cancellation.check();
      }
      int diagonal = distances[0]++;
      for (int i = 1; i <= second.length; i++) {
        int replacing = diagonal + (character == second[i - 1] ? 0 : 1);
        diagonal = distances[i];
        distances[i] = Math.min(replacing, Math.min(diagonal, distances[i - 1]) + 1);
      }
    }
    row.setInt(distances[second.length] > row.getInt(2) ? -1 : distances[second.length]);
  }

  /** 0 for a vowel or what is no letter, and - for H and W, which do not part equal codes. */
  private static char soundexCode(char character) {
    return isAsciiLetter(character) ? SOUNDEX_CODES.charAt((character | 0x20) - 'a') : '0';
  }

  private static boolean isAsciiLetter(char character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
  }

  private static String soundex(String text) {
    if (text.isEmpty() || !isAsciiLetter(text.charAt(0))) {
      return text;
    }
    StringBuilder codes = new StringBuilder().append(Character.toUpperCase(text.charAt(0)));
    char last = soundexCode(text.charAt(0));
    for (int i = 1; i < text.length(); i++) {
      char code = soundexCode(text.charAt(i));
      if (code > '0' && code != last) {
        codes.append(code);
      }
      last = code == '-' ? last : code;
    }
    return codes.append("000").substring(0, 4);
  }

  private static boolean passesLuhn(String digits) {
    long sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = Character.digit(digits.charAt(digits.length() - 1 - i), 10);
      if (digit < 0) {
        return false;
      }
      sum += i % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
    }
    return !digits.isEmpty() && sum % 10 == 0;
  }

  private static DataType typeMask(Arguments call) {
    call.optional(1, "X");
    call.optional(2, "x");
    call.optional(3, "n");
    call.optional(4, null);
    for (int i = 1; i < call.count(); i++) {
      call.require(
          !(call.constant(i, STRING) instanceof String replacement) || replacement.length() == 1);
    }
    return call.coerce(0, STRING);
  }

  private static void mask(Row row) {
    if (row.isNull(0)) {
      row.setNull();
      return;
    }
    StringBuilder masked = new StringBuilder();
    row.getString(0)
        .codePoints()
        .forEach(
            character -> {
              int kind =
                  switch (Character.getType(character)) {
                    case Character.UPPERCASE_LETTER -> 1;
                    case Character.LOWERCASE_LETTER -> 2;
                    case Character.DECIMAL_DIGIT_NUMBER -> 3;
                    default -> 4;
                  };
              masked.appendCodePoint(
                  row.isNull(kind)
                      ? character
                      : row.derive(kind, Character.class, text -> text.charAt(0)));
            });
    row.setString(masked.toString());
  }
}
