package io.forager.sql.internal.syntax;

import static java.util.stream.Collectors.joining;

import io.forager.catalog.ErrorCode;
import io.forager.catalog.ForagerException;
import io.forager.catalog.internal.Cancellation;
import io.forager.scan.internal.expr.Comparison;
import io.forager.sql.internal.grammar.SqlLexer;
import io.forager.sql.internal.grammar.SqlParser.OperatorContext;
import io.forager.sql.internal.grammar.SqlParser.QualifiedNameContext;
import io.forager.sql.internal.grammar.SqlParser.StringContext;
import io.forager.sql.internal.grammar.SqlParser.WordContext;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Reads names and literals from a parse tree, and spells them again. */
public final class Syntax {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "\\\\(?:u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|([01][0-7]{2})|(.))|''|\"\"", Pattern.DOTALL);

  private Syntax() {}

  /** The source from one token to another, as it was typed. */
  public static String text(Token first, Token last) {
    return first.getInputStream().getText(Interval.of(first.getStartIndex(), last.getStopIndex()));
  }

  public static String text(ParserRuleContext context) {
    return text(context.start, context.stop);
  }

  /** The name that a rule of one token spells. */
  public static String name(ParserRuleContext word) {
    String text = word.start.getText();
    return word.start.getType() == SqlLexer.QUOTED_NAME
        ? text.substring(1, text.length() - 1).replace("``", "`")
        : text;
  }

  public static String lowerName(ParserRuleContext word) {
    return lower(name(word));
  }

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  public static List<String> names(List<WordContext> words) {
    return words.stream().map(Syntax::name).toList();
  }

  public static List<String> parts(QualifiedNameContext name) {
    List<String> parts = new ArrayList<>();
    parts.add(name(name.identifier()));
    parts.addAll(names(name.word()));
    return parts;
  }

  /** The value of adjacent string literals. */
  public static String string(StringContext string) {
    return string.STRING().stream().map(part -> string(part.getSymbol())).collect(joining());
  }

  public static String string(Token literal) {
    String text = literal.getText();
    char quote = text.charAt(text.length() - 1);
    if (text.charAt(0) != quote) {
      return text.substring(2, text.length() - 1);
    }
    return at(
        literal,
        () ->
            ESCAPE
                .matcher(text.substring(1, text.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(unescape(escape, quote))));
  }

  public static int integer(Token literal) {
    try {
      return Integer.parseInt(literal.getText());
    } catch (NumberFormatException e) {
      throw new PlacedException(
          literal, ErrorCode.INVALID_ARGUMENT, "Expected a whole number below 2^31", e);
    }
  }

  /** Null for an operator that is no comparison. */
  public static @Nullable Comparison comparison(OperatorContext operator) {
    return switch (operator.getText()) {
      case "=", "==" -> Comparison.EQUAL;
      case "<>", "!=" -> Comparison.NOT_EQUAL;
      case "<" -> Comparison.LESS;
      case "<=" -> Comparison.LESS_OR_EQUAL;
      case ">" -> Comparison.GREATER;
      case ">=" -> Comparison.GREATER_OR_EQUAL;
      case "<=>" -> Comparison.NOT_DISTINCT;
      default -> null;
    };
  }

  public static String symbol(Comparison comparison) {
    return switch (comparison) {
      case EQUAL -> "=";
      case NOT_EQUAL -> "<>";
      case LESS -> "<";
      case LESS_OR_EQUAL -> "<=";
      case GREATER -> ">";
      case GREATER_OR_EQUAL -> ">=";
      case NOT_DISTINCT -> "<=>";
    };
  }

  public static String quoteName(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String quoteString(String value) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      switch (c) {
        case '\'', '\\' -> quoted.append('\\').append(c);
        case '\n' -> quoted.append("\\n");
        case '\t' -> quoted.append("\\t");
        default -> quoted.append(c < ' ' ? "\\%03o".formatted((int) c) : c);
      }
    }
    return quoted.append('\'').toString();
  }

  public static ForagerException error(ParserRuleContext place, ErrorCode code, String message) {
    return new PlacedException(place.start, code, message, null);
  }

  /** An error that says that {@code what} is not supported. */
  public static ForagerException unsupported(ParserRuleContext place, String what) {
    return error(place, ErrorCode.UNSUPPORTED, what + " is not supported");
  }

  /** Runs {@code step}, and gives a place to a failure that has none. */
  public static <T> T at(Token place, Supplier<T> step) {
    Cancellation.check();
    try {
      return step.get();
    } catch (PlacedException e) {
      throw e;
    } catch (ForagerException e) {
      throw e.code() == ErrorCode.CANCELLED
          ? e
          : new PlacedException(place, e.code(), e.getMessage(), e);
    }
  }

  private static String unescape(MatchResult escape, char quote) {
    String hex = escape.group(1) != null ? escape.group(1) : escape.group(2);
    if (hex != null) {
      int codePoint = HexFormat.fromHexDigits(hex);
      if (!Character.isValidCodePoint(codePoint)) {
        throw new ForagerException(ErrorCode.SYNTAX_ERROR, escape.group() + " is no character");
      }
      return Character.toString(codePoint);
    }
    if (escape.group(3) != null) {
      return Character.toString(Integer.parseInt(escape.group(3), 8));
    }
    if (escape.group(4) == null) {
      return escape.group().charAt(0) == quote ? String.valueOf(quote) : escape.group();
    }
    return switch (escape.group(4)) {
      case "0" -> "\0";
      case "b" -> "\b";
      case "n" -> "\n";
      case "r" -> "\r";
      case "t" -> "\t";
      case "Z" -> "\032";
      // LIKE needs to see these two still escaped.
      case "%", "_" -> escape.group();
      default -> escape.group(4);
    };
  }
}
